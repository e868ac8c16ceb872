import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (
            "The doctor lived in Marby, nine miles away.",
            "Ida had gone to «Marby, thirty miles off», for the day.",
        ),
        ("Marby was ten or twelve miles to the east.", "They sent to «Marby, a bare two miles away»."),
        ("It was six miles from the mill to Marby.", "«Marby was twenty miles from the mill»."),
        ("Marby, two hours away, had the only bank.", "They went to «Marby, ten minutes away»."),
        ("Marby lay four miles from Tessick.", "«Tessick lay nineteen miles from Marby»."),
        ("Ida walked five miles across the moor.", "They drove the «fifteen miles over the moor»."),
        ("The mill was half a mile from the village.", "The «mill was three miles from the village»."),
    ],
)
def test_one_way_has_one_length(first, later):
    check(first, later, code="place")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Marby was thirty miles from the coast.", "Marby was nine miles from the border."),
        ("Marby was thirty miles away.", "Marby was more than twenty miles away."),
        ("Marby was thirty miles away. They rode on. Marby was nine miles away.", "They slept."),
    ],
)
def test_another_way_or_a_part_of_it_is_left_alone(first, later):
    check(first, later)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Marby is a small and sleepy village in the county of Kent.", "They drove to «Marby in Suffolk»."),
        ("Ida knocked at a door in Larch Lane, Soho.", "She went back to Larch «Lane in Lambeth»."),
        ("Ida rang her Leeds office.", "Ida sat in her «office in Bristol»."),
        ("The card read 48 Larch Road.", "The cab stopped at «48 Alder Road»."),
        ("“I am a Norfolk man,” said Tom.", "“When I was a boy in «Cornwall» we ate eels,” said Tom."),
        ("“I am a Texan,” said Tom.", "Tom had been brought up in «Ohio»."),
        ("“I was married at Whitby,” said Ida.", "Ida went back to «Leeds», where she had been married."),
        ("We sat in our rooms in Cable Street.", "I walked back to our «rooms in Vine Street»."),
        ("Ida was born in Toledo.", "Ida flew to «Denver», where she was born."),
    ],
)
def test_a_place_or_a_person_belongs_to_one_place(first, later):
    check(first, later)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Larch Lane was in London.", "She went back to Larch Lane in Lambeth."),
        ("They drove to Marby in Devon.", "They drove to Marby in Devonshire."),
        ("They drove to Marby in Kent.", "They drove to Marby in England."),
        ("Ida lived in Leeds.", "Ida now lived in Bristol."),
        ("Ida had a flat in Leeds.", "Ida had a cottage in Whitby."),
    ],
)
def test_a_wider_place_a_move_or_a_second_home_is_left_alone(first, later):
    check(first, later)


def test_an_address_given_once_is_weighed_against_the_usual_one():
    usual = "Ida Marsh went home to Cable Street.\n\nIda left the house and crossed Cable Street."
    check(usual, "They dined at Ida's «house in Vine Street».", code="place")


def test_a_distance_is_repaired():
    story = {
        "bible": "Marby is nine miles from Tessick.",
        "chapters": ["Marby was forty miles from Tessick."],
    }
    assert repaired(**story) == "Marby was nine miles from Tessick."
    assert repaired(**story, keep=Keep.PROSE) == "Marby is forty miles from Tessick."


def test_a_visit_gives_an_address():
    usual = "Ida Marsh went home to Cable Street.\n\nIda left the house and crossed Cable Street."
    check(usual, "Tom drove to «Vine Street», and rang at the door of Ida's house.", code="place")


IN_DEVON = "They had come to Devon in May.\n\nIda liked Devon.\n\nAll Devon was at the fair."


def test_the_scenery_is_of_the_county_that_the_story_is_in():
    check(IN_DEVON, "Mist lay on the «Suffolk hills».", code="place")


@pytest.mark.parametrize(
    "later",
    [
        "Tom wore the Norfolk jacket.",
        "Mist lay on the Tuscan hills.",
        "They took the train to Suffolk.\n\nMist lay on the Suffolk hills.",
        "Far from Devon, mist lay on the Suffolk hills.",
    ],
)
def test_a_county_that_is_meant_is_left_alone(later):
    check(IN_DEVON, later)


def test_a_common_noun_is_not_the_place_that_is_named_by_it():
    check("There was a gaming house on Cable Street.", "They slept at the House, on Vine Street.")


def test_a_length_from_a_place_is_not_the_way_to_it():
    check(
        "The road crossed sixty miles of plain to Marby.",
        "“Two miles from Marby,” said Tom, “there is a hill.”",
    )
