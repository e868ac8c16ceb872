import pytest

from continuity_ls.reading.things import sameness, thing
from tests.stories import read


def fit(first, later):
    story = read(f"Odile found {first}.\n\nOdile dropped {later}.").story
    one, other = (thing(verb.child("dobj")) for verb in story.words({"find", "drop"}))
    return sameness(one, other)


@pytest.mark.parametrize(
    ("first", "later"),
    [("a gold ring", "the ring"), ("her pickup", "the truck"), ("a pair of gloves", "the gloves")],
)
def test_one_thing_in_other_words(first, later):
    assert fit(first, later) > 0.5


@pytest.mark.parametrize(
    "later",
    ["the earring", "the silver ring", "a ring", "the second ring", "the engagement ring", "the rings"],
)
def test_another_thing(later):
    assert fit("a gold wedding ring", later) == 0


def test_a_shared_owner_makes_it_surer():
    assert fit("her ring", "her ring") > fit("her ring", "the ring")
