"""Words are followed from the engine that Claude read to another, which holds a later draft."""

import pytest

from continuity_ls.reading.passages import Span
from continuity_ls.story.bookmarks import Bookmark
from continuity_ls.story.opinion import Time
from tests.stories import read

LINE = "Maren poured the brandy and sat down."


def followed(before, after):
    """Whether "the brandy" of the last paragraph is found in the later draft at the ^, or else nowhere."""
    passage = read(before).story.settings[-1].passages[-1]
    start = passage.paragraph.text.rindex("the brandy")
    span = Bookmark.of(Span(passage, start, start + 10)).find(read(after.replace("^", "")).story.reader)
    return (span.place.start if span else -1) == after.find("^")


@pytest.mark.parametrize(
    "after",
    [
        "It rained.\n\nMaren poured ^the brandy and sat down.",
        "Maren slowly poured ^the brandy and sat down.",
        "Nobody knew where the brandy had come from, or who had paid. Maren poured ^the brandy and sat down.",
        "Maren poured the tea and sat down.",
        "Tobias hid the brandy under some nets.",
        f"<!-- when: before the flood -->\n{LINE}",
    ],
)
def test_words_are_followed_while_they_stand(after):
    assert followed(LINE, after)


def test_a_mended_paragraph_does_not_hand_its_bookmark_to_a_lookalike():
    other = "Maren poured the brandy and stood."
    assert followed(f"{other}\n\n{LINE}", f"{other}\n\nMaren poured the tea and sat down.")


def test_paragraphs_that_read_alike_are_told_apart():
    twice = f"{LINE}\n\n{LINE}"
    assert followed(twice, f"Night fell.\n\n{LINE}\n\nMaren poured ^the brandy and sat down.")
    assert followed(twice, f"{LINE}\n\nMaren poured the tea and sat down.")


def test_a_time_moves_with_its_scene():
    time = Time.of(read("It rained.", LINE).story.reader, (0, 1, 5))
    assert time.find(read("It rained.\n\n* * *\n\nIt hailed.", LINE).story.reader) == (0, 2, 5)
    assert time.find(read("It rained.").story.reader) is None
