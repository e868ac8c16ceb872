import textwrap

import pytest

from tests.workspace.reading import document, source_of, texts

LONG = (
    "The tide had gone out by the time Brisa reached the steps, and the boats lay on their sides in the mud. "
    "She counted them twice. One was missing, and she knew at once whose it was and where it had gone."
)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('"Row," she said. "Don\'t stop."', "“Row,” she said. “Don't stop.”"),
        ("“Row,” she said. “Don’t stop.”", "“Row,” she said. “Don't stop.”"),
        ("'Row,' she said. 'Don't stop.'", "“Row,” she said. “Don't stop.”"),
        ("‘The boys’ boat is goin’ down,’ she said.", "“The boys' boat is goin' down,” she said."),
        ("« Row », she said.", "“Row”, she said."),
        ("\"He said 'never' to me.\"", "“He said ‘never’ to me.”"),
        ("‘He said “never” to me.’", "“He said ‘never’ to me.”"),
        ('"It began in the spring.', "“It began in the spring."),
        ("'It began at my parents' house.", "“It began at my parents' house."),
        ("She told 'em of the '80s and the twins' dog.", "She told 'em of the '80s and the twins' dog."),
        ("'Tis a long way.", "'Tis a long way."),
        ("He was 6'2\" at least.", "He was 6'2\" at least."),
        ('"Wait--" she said--too late.', "“Wait—” she said—too late."),
        ("A *very* **old** _boat_, snake_case, 2 * 3.", "A very old boat, snake_case, 2 * 3."),
        ("[[Brisa Holt|Her mum]] met [[Osk]] at [the quay](<The Quay>).", "Her mum met Osk at the quay."),
        (
            "It was {--red--}{++blue++}, {~~wet~>dry~~} and {==old==}{>>is it?<<}.",
            "It was blue, dry and old.",
        ),
        ("One %% not this %% two <!-- nor\n\nthis --> three.", "One two three."),
        ("Zoe\u0308\u00a0rowed  on.[^1]", "Zoë rowed on."),
    ],
)
def test_words_are_the_same_however_they_were_typed(typed, read):
    assert texts(typed) == [read]


@pytest.mark.parametrize(
    ("typed", "words", "source"),
    [
        ("Her *grey* eyes shut.", "grey", "grey"),
        ("Her *grey* eyes shut.", "Her grey eyes", "Her *grey* eyes"),
        ("**Bold** Rene\u0301 left.", "René", "Rene\u0301"),
        ("Stop--now.", "Stop—", "Stop--"),
        ("> She had the palest of all the grey\r\n> eyes in town.", "grey eyes", "grey\r\n> eyes"),
    ],
)
def test_words_lead_back_to_their_source(typed, words, source):
    assert source_of(document(typed), words) == source


@pytest.mark.parametrize("width", [40, 72, 100])
@pytest.mark.parametrize(("gap", "indent"), [("\n\n", ""), ("\r\n\r\n", ""), ("\n", "    ")])
def test_hard_wrapping_is_undone(width, gap, indent):
    wrapped = textwrap.fill(LONG, width, initial_indent=indent).replace("\n", gap[: len(gap) // 2] or gap)
    assert texts(gap.join([wrapped] * 3), "book.txt") == [LONG] * 3


def test_unwrapped_lines_are_paragraphs():
    assert texts(f'{LONG}\n"Whose?"\n"Mine."\n') == [LONG, "“Whose?”", "“Mine.”"]


@pytest.mark.parametrize(
    ("heading", "number"),
    [
        ("# Chapter Three: The Weir", 3),
        ("## Chapter 16 -- Slack Water", 16),
        ("CHAPTER XIV.", 14),
        ("chapter twenty-one", 21),
        ("IV. THE WEIR", 4),
        ("7", 7),
        ("LETTER III. To Osk", 3),
        ("Prologue", None),
        ("The Weir\n========", None),
    ],
)
def test_a_heading_opens_a_chapter(heading, number):
    scene = document(f"It was over.\n\n{heading}\n\nIt began again.\n", "book.txt").scenes[1]
    assert (scene.opens_chapter, scene.chapter) == (True, number)


@pytest.mark.parametrize(
    "line",
    [
        "Chapter two was the worst.",
        "One.",
        "I did.",
        "Eight. Nine. Ten.",
        "L. Holt",
        "Part one of the plan failed",
    ],
)
def test_a_sentence_is_no_heading(line):
    assert len(document(f"It was over.\n\n{line}\n\nIt began again.\n").scenes) == 1


@pytest.mark.parametrize("ornament", ["---", "***", "* * *  ", "-----", "#", "⁂", "### Later"])
def test_a_break_starts_a_scene_in_the_same_chapter(ornament):
    scenes = document(f"# Chapter 2\n\nIt was over.\n\n{ornament}\n\nIt began again.\n").scenes
    assert [(scene.chapter, scene.opens_chapter) for scene in scenes] == [(2, True), (2, False)]


def test_what_is_not_story_is_left_out():
    text = (
        "Licence.\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\nSLACK WATER\n\nby Anon Ymous\n\n"
        "A/N: thanks for reading!\n\n```\ncode\n\nmore\n```\n\nShe rowed.\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nMore licence.\n"
    )
    assert texts(text, "book.txt") == ["She rowed."]


def test_markers_hold_to_the_end_of_the_scene():
    read = document(
        "---\npov: Brisa\n---\nNow.\n\n<!-- when: before the flood -->\nThen.\n\n"
        "%% mode: dream %%\n\nOdd.\n\n***\n\nNow."
    )
    assert [(marker.key, marker.value) for marker in read.markers] == [("pov", "Brisa")]
    assert [[marker.key for marker in scene.markers] for scene in read.scenes] == [
        [],
        ["when"],
        ["when", "mode"],
        [],
    ]
    marker, start = read.scenes[1].markers[0], read.starts[1]
    assert read.text[start + marker.start : start + marker.end] == "when: before the flood"


def test_a_remark_is_no_marker():
    assert document("<!-- ask myself when: she leaves -->\nShe left.").scenes[0].markers == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<!-- oops\n\nShe rowed.", "never closed"),
        ("---\ntitle: [oops\n---\nShe rowed.", "not valid"),
        ("---\ntitle: Weir\n\nShe rowed.", "no closing"),
        ("word " * 30_000 + "\n\nShe rowed.", "longer than"),
    ],
    ids=["comment", "yaml", "front matter", "paragraph"],
)
def test_a_fault_is_named_and_the_rest_is_read(text, cause):
    assert [cause in problem.message for problem in document(text).problems] == [True]
    assert texts(text)[-1] == "She rowed."
