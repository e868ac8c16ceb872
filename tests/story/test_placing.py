import pytest

from continuity_ls.story import chronology
from continuity_ls.story.placing import era, year_anchor
from tests.stories import read

PLAIN = "Odo shut the gate and walked home. The lane was wet, and the dogs barked."
BREAK = "\n\n* * *\n\n"


def scenes(story):
    return [setting for setting in story.settings if not setting.in_bible]


def placed(*texts, **files):
    """A letter for each scene: "-" on the main line, and one letter for each era."""
    story = read(*texts, **files).story
    eras = [era(story, setting) for setting in scenes(story)]
    known = [*dict.fromkeys(filter(None, eras))]
    return "".join("abcdef"[known.index(found)] if found else "-" for found in eras)


def in_story_order(*texts, **files):
    story = read(*texts, **files).story
    words = [setting.passages[-1].tokens[0] for setting in scenes(story)]
    return sorted(range(len(words)), key=lambda at: chronology.position(story, words[at]))


def headed(*headings):
    return [f"# {heading}\n\n{PLAIN}" for heading in headings]


def script(*slugs):
    return "\n\n".join(slug if slug.endswith((".", ":")) else f"{slug}\n\nOdo waits." for slug in slugs)


@pytest.mark.parametrize(
    "opening",
    [
        "<!-- when: before the flood -->",
        "<!-- mode: flashback -->",
        "# Ten Years Earlier",
        "# Chapter 2: Six months ago",
        "# Chapter 2\n\n*Three weeks before*",
        "# Chapter 2\n\nCork, nine years earlier",
        "# Flashback",
        "# 2. Then",
        "Twelve years earlier, Odo stood on the quay.",
        "Eight winters before, Odo had been a deckhand.",
    ],
)
def test_a_chapter_that_says_it_is_earlier(opening):
    assert placed(PLAIN, f"{opening}\n\n{PLAIN}", PLAIN) == "-a-"


@pytest.mark.parametrize(
    "opening",
    [
        "# Ten Years Later",
        "# Before the Storm",
        "# And Then There Was Rain",
        "# The Birthday Present",
        "# Room 1204",
        "“Ten years ago, I was rich,” said Odo.",
        "Odo retired six years ago.",
        "Two hours earlier, Odo had fed the dogs.",
        "Three years ago, Odo had sold the boat. Now he wanted it back.",
    ],
)
def test_a_chapter_that_only_mentions_the_past(opening):
    assert placed(*headed("2019"), f"{opening}\n\n{PLAIN}", PLAIN) == "---"


def test_a_heading_speaks_for_its_whole_chapter():
    assert placed(PLAIN, f"# Ten years earlier\n\n{PLAIN}{BREAK}{PLAIN}", PLAIN) == "-aa-"


def test_a_dateline_after_a_break_speaks_for_its_scene():
    assert placed(f"{PLAIN}{BREAK}Ten years earlier\n\n{PLAIN}{BREAK}{PLAIN}") == "-a-"


def test_a_chapter_can_return_to_the_present():
    assert placed(PLAIN, f"# Ten years earlier\n\n{PLAIN}{BREAK}Present day\n\n{PLAIN}") == "-a-"


def test_a_part_speaks_for_its_chapters():
    book = headed("Part One: Now\n\n# Chapter 1", "Part Two: Then\n\n# Chapter 2", "Chapter 3", "Part Three")
    assert placed(*book) == "-aa-"


def test_then_and_now_are_two_strands():
    assert placed(*headed("Then", "Now", "Chapter 3: Then", "Chapter 4: Now")) == "a-a-"


def test_file_names_stand_in_for_headings():
    assert placed(files={f"manuscript/{name}.md": PLAIN for name in ("01-now", "02-then", "03-now")}) == "-a-"


@pytest.mark.parametrize(
    ("headings", "order"),
    [
        (("2019", "1987", "2019", "1988"), [1, 3, 0, 2]),
        (("1987", "2019", "1987", "2019"), [0, 2, 1, 3]),
        (("1930", "1991", "1960", "1945"), [0, 3, 2, 1]),
        (("Prologue: 2020", "Chapter 1: 1990", "Chapter 2: 1995", "Chapter 3"), [1, 2, 3, 0]),
        (("Prologue", "Chapter 1: Six weeks earlier", "Chapter 2"), [1, 2, 0]),
    ],
)
def test_headings_give_the_order(headings, order):
    assert in_story_order(*headed(*headings)) == order


def test_a_first_sentence_can_give_the_year():
    assert placed(f"It was 1962. {PLAIN}", f"It was the spring of 1948. {PLAIN}", PLAIN) == "-a-"


def test_a_diary_may_step_back_but_new_year_is_no_step_back():
    assert placed(*headed("8 December", "3 December", "30 December", "2 January")) == "-a--"


@pytest.mark.parametrize(
    ("slugs", "expected"),
    [
        (["INT. BARN - DAY (FLASHBACK)", "EXT. LANE - DAY"], "-a-"),
        (["FLASHBACK - INT. BARN - DAY", "EXT. YARD - CONTINUOUS", "EXT. LANE - DAY"], "-aa-"),
        (
            ["BEGIN FLASHBACK:", "INT. BARN - DAY", "EXT. YARD - DAY", "END FLASHBACK.", "EXT. LANE - DAY"],
            "-aa-",
        ),
        (["INT. BARN - DAY - FLASHBACK", "EXT. YARD - DAY", "BACK TO SCENE"], "-aa-"),
        (["INT. BARN - FLASHBACK", "EXT. LANE - DAY", "INT. MILL - FLASHBACK", "BACK TO PRESENT"], "-a-b-"),
        (["INT. BARN - FLASHBACK", "END FLASHBACK.", "INT. MILL - FLASHBACK", "EXT. LANE - DAY"], "-ab-"),
        (
            ["INT. BARN - DAY\n\nSUPER: TEN YEARS EARLIER", "EXT. YARD - DAY", "EXT. LANE - PRESENT DAY"],
            "-aa-",
        ),
        (["INT. BARN - DAY\n\nSUPER: TWO DAYS EARLIER", "EXT. YARD - DAY"], "a--"),
        (["INT. BARN - DAY\n\nYOUNG ODO\nMine!", "EXT. YARD - DAY\n\nODO\nIt was."], "-a-"),
        (["INT. BARN - DAY\n\nYOUNG MAN\nMine!", "EXT. YARD - LATER"], "---"),
    ],
)
def test_flashbacks_in_a_script(slugs, expected):
    assert placed(script=script("INT. HALL - DAY", *slugs)) == expected


def test_a_scene_in_the_present_tense_among_past_ones():
    told = "Odo shuts the gate and walks home. The lane is wet, and the dogs are loud."
    assert placed(BREAK.join([PLAIN, told, PLAIN])) == "-a-"
    assert placed(BREAK.join([told, told, told])) == "---"


def test_a_scene_that_someone_drifts_into_or_out_of():
    assert placed(BREAK.join(["Odo closed his eyes and remembered.", PLAIN, PLAIN])) == "-a-"
    assert placed(BREAK.join([PLAIN, PLAIN, "The memory faded."])) == "-a-"
    assert placed(BREAK.join(["Odo could not remember.", PLAIN, PLAIN])) == "---"


def test_a_scene_in_which_a_grown_up_is_a_child():
    told = BREAK.join([PLAIN, f"{PLAIN} Odo Lund was seven years old.", PLAIN])
    assert placed(told, bible="Odo Lund is 40.") == "-a-"
    assert placed(told, bible="Odo Lund is 8.") == "---"


def test_a_year_in_the_bible_falls_among_the_dated_chapters():
    story = read(*headed("1930", "1960", "1991")).story
    first, second, third = (chronology.position(story, s.passages[-1].tokens[0]) for s in scenes(story))
    assert year_anchor(story, 1925) < first < year_anchor(story, 1945) < second
    assert third < year_anchor(story, 2000)
