import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Ida broke the vase.", "«Tom had broken the vase»."),
        ("Ida told the police.", "It was «Tom who had told the police»."),
        ("Ida found the key under the mat.", "«Ida had found the key in the flowerpot»."),
        ("Tom killed the boar with a spear.", "«Tom had killed the boar with a knife»."),
        ("Tom got in through the window.", "«Tom had got in through the chimney»."),
        ("The fire killed three people.", "«The fire had killed twelve people»."),
        ("The fire began in the kitchen.", "«The blaze had started in the barn»."),
        ("Ida won the race.", "«Ida had lost the race»."),
        ("Tom gave Ida the locket.", "Ida touched the locket «that Bea had given her»."),
    ],
)
def test_a_deed_is_retold_another_way(first, later):
    check(first, later, code="event")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Ida opened the gate.", "Tom had opened the gate that morning."),
        ("Ida broke the kitchen window.", "Tom had broken the attic window."),
        ("Ida broke the vase.", "Tom had broken a vase."),
        ("Ida broke the vase.", "Perhaps Tom had broken the vase."),
        ("Ida broke the vase.", "Tom had not broken the vase."),
        ("Ida won the race.", "Tom had lost the race."),
        ("Ida found the key under the mat.", "Ida had found the key in the cottage."),
        ("Tom killed the boar with a spear.", "Tom had killed the boar with that weapon."),
        ("The fire killed three people.", "The flood had killed twelve people."),
    ],
)
def test_another_occasion_a_guess_or_a_looser_word_is_left_alone(first, later):
    check(first, later)


def test_the_message_names_both_doers():
    [alarm] = check("Ida broke the vase.", "«Tom had broken the vase».")
    assert alarm.message.startswith("Tom had broken the vase here, but it was Ida")


def test_a_detail_is_repaired_either_way():
    story = "Tom killed the boar with a spear.", "Tom had killed the boar with a knife."
    assert repaired(*story) == "Tom had killed the boar with a spear."
    assert repaired(*story, keep=Keep.PROSE) == "Tom killed the boar with a knife."


@pytest.mark.parametrize("note", ["He drowned in 1990.", "- Cause of death: poison", "The cholera took him."])
def test_a_death_has_one_cause(note):
    check("«Tom had been killed in a fire».", bible=f"# Tom Hale\n\nHe was a baker.\n\n{note}", code="event")


def test_a_death_has_one_place():
    check("Tom died in his own bed.", "«Tom had died in the hospital».", code="event")


def test_causes_of_one_kind_agree():
    check("Tom died of pneumonia.", "Tom had died of a fever.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Ida Marsh spent a week in Paris.", "«Ida had never been to Paris»."),
        ("Ida Marsh had never been to France.", "«Ida had lived in Rouen» as a girl."),
        ("“I have never been on a plane,” said Ida.", "“«I have flown» a dozen times,” said Ida."),
    ],
)
def test_what_someone_has_never_done_they_have_not_done_before(first, later):
    check(first, later, code="event")


def test_there_is_a_first_time_for_everything():
    check("Ida Marsh had never been to France.", "In the spring Ida sailed to Calais.")
