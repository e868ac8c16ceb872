import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired

RIDE = "Vell is three days' ride from Arden."


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("The morgue was in the basement.", "They hurried to the «morgue on the fifth floor»."),
        ("Ida's office was on the sixth floor.", "Ida's «second-floor office» was cold."),
        ("The nursery was upstairs.", "The «nursery was in the cellar»."),
        ("Ida's studio was over a bakery.", "Ida's «studio was over a pub»."),
        ("The bakery was on Hill Street.", "Ida hurried to the «bakery on Market Street»."),
        ("The mill stood north of the village.", "The «mill stood south of the village»."),
        ("The chapel was on the east bank.", "They passed the «chapel on the west bank»."),
        ("The mill was two miles from the village.", "The «mill was nine miles from the village»."),
        ("The forge was next door to the inn.", "The «forge was two miles from the inn»."),
        ("Ida took her lamp and went upstairs to bed.", "Tom waited in Ida's «room on the ground floor»."),
        (
            "Ida's cottage stood halfway up the hill.",
            "They came to Ida's «cottage on the summit of the hill».",
        ),
        ("The inn was on the outskirts of the town.", "The «inn was in the heart of the town»."),
        ("The mill was upstream from the village.", "The «mill was downstream from the village»."),
        ("Ida's office was on the ground floor.", "Tom climbed the «four flights to Ida's office»."),
        ("Tessick lies north of Marby.", "«Marby lay north of Tessick», over the hills."),
    ],
)
def test_a_place_stays_where_it_is(first, later):
    check(first, later, code="place")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Ida's office was on the third floor.", "Tom's office was on the ninth floor."),
        ("Ida's office was on the third floor.", "After the move Ida's office was on the ninth floor."),
        ("The nursery was upstairs.", "The nursery was on the second floor."),
        ("The mill stood north of the village.", "The mill stood south of the river."),
        ("The mill was ten miles from the village.", "The mill was twelve miles from the village."),
        ("The trunk was in the attic.", "The trunk was in the cellar."),
        ("The morgue was in the basement.", "Was the morgue on the fifth floor?"),
    ],
)
def test_another_place_a_move_or_a_rough_figure_is_left_alone(first, later):
    check(first, later)


def test_a_home_is_known_by_whose_it_is():
    [alarm] = check(
        "Ida walked back to her «house on Vine Street».", bible="# Ida Marsh\n\nShe lives on Cable Street."
    )
    assert alarm.message == "Ida Marsh's home is on Vine Street here, but on Cable Street in the bible."


def test_a_floor_is_repaired_either_way():
    story = {"bible": "The lab is on the fourth floor.", "chapters": ["The lab was on the ninth floor."]}
    assert repaired(**story) == "The lab was on the fourth floor."
    assert repaired(**story, keep=Keep.PROSE) == "The lab is on the ninth floor."


@pytest.mark.parametrize(
    "trip",
    [
        "They left Vell at dawn and «reached Arden by noon».",
        "Ida left Arden at nine. She «rode into Vell at eleven o'clock».",
        "Ida «rode from Vell to Arden in an afternoon».",
    ],
)
def test_a_journey_is_made_too_fast(trip):
    check(trip, bible=RIDE, code="place")


@pytest.mark.parametrize(
    "trip",
    [
        "They left Vell at dawn and reached Arden three days later.",
        "They left Vell on Monday and reached Arden on Thursday by noon.",
        "They flew from Vell to Arden in two hours.",
        "They hoped to leave Vell at dawn and reach Arden by noon.",
    ],
)
def test_a_journey_of_the_usual_length_or_by_faster_means_is_left_alone(trip):
    check(trip, bible=RIDE)


def test_weekdays_measure_a_journey():
    bible = "Vell is a week's sail from Arden."
    check("Ida left Vell on Monday and «reached Arden on Tuesday».", bible=bible, code="place")


def test_one_way_has_two_lengths():
    [alarm] = check(
        "The school was a ten-minute walk from the cottage.",
        "The «school was an hour's walk from the cottage».",
    )
    assert "takes an hour here, but ten minutes" in alarm.message


def test_a_building_has_no_more_floors_than_it_has():
    check("Ida climbed to «the fourth floor» of the house.", bible="The house has two storeys.")
    check("Ida climbed to the second floor of the house.", bible="The house has two storeys.")
    check("The cottage had one storey.", "In the cottage Ida went «upstairs».")
    check("The cottage had one storey.", "At the hotel Ida went upstairs.")


def test_someone_is_in_two_places_at_once_unless_it_is_an_alibi():
    first = "On the night of the fire Tom was in Glasgow."
    check(first, "On the night of the fire Tom had «been in Dover».", code="place")
    check(first, "“On the night of the fire I was in Dover,” said Tom.")


def test_a_street_has_many_houses():
    check("Ida knocked at 12 Larch Road.", "A light came on in 21 Larch Road.")
