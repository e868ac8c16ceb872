"""A particular retold with another value, in a book too long for every sentence to be compared."""

import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired

BETWEEN = "The weeks went by. Nobody wrote. It rained a good deal.\n\n" * 700
SLIPS = [
    ("Hedda tied her pink apron and went out.", "Hedda folded her «yellow apron» and sighed."),
    (
        "The two chimneys of Harrow Grange rose over the elms.",
        "There were the «three chimneys» of Harrow Grange.",
    ),
    ("Osric set his brass telescope on the sill.", "Osric lifted his «ivory telescope» from the sill."),
    (
        "The smuggler with the black whiskers rowed them over.",
        "They paid the smuggler with the «red whiskers».",
    ),
]


@pytest.mark.parametrize(("first", "later"), SLIPS)
def test_a_value_that_changes_among_the_same_words(first, later):
    (alarm,) = check(first, BETWEEN, later)
    assert alarm.evidence[0].file == "manuscript/01.md"


@pytest.mark.parametrize(
    "chapters",
    [
        ("Hedda tied her pink apron and went out.", "Marit folded her yellow apron and sighed."),
        ("Hedda tied her pink apron and went out.", "Hedda bought a yellow apron to go with the pink apron."),
        ("Hedda tied her red apron and went out.", "Hedda folded her scarlet apron and sighed."),
        ("Hedda tied her pink apron and went out.", "Hedda dreamed that she folded her yellow apron."),
        ("Two gulls sat on the wall.", "At the harbour a boy was throwing crusts to five gulls."),
        ("Hedda came in with red cheeks.", "Hedda sat down with white cheeks."),
    ],
)
def test_what_is_another_thing_or_no_change(chapters):
    check(chapters[0], BETWEEN, chapters[1])


def test_either_side_can_be_put_right():
    first, later = SLIPS[1]
    assert repaired(first, BETWEEN, later) == "There were the two chimneys of Harrow Grange."
    assert repaired(first, BETWEEN, later, keep=Keep.PROSE).startswith("The three chimneys")
