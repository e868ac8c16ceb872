"""Names that are used once or twice, with no bible to go by."""

import pytest

from tests.stories import check, repaired

FARM = (
    "Uncle Rupert kept bees behind the barn. He was slow of speech.\n\n"
    "In June Uncle Rupert took the honey to market.\n\n"
    '"Bees know who is afraid," said Uncle Rupert.'
)
SCHOOL = (
    "Harriet Colquhoun taught the infants. She rang the bell at nine.\n\n"
    "The inspector wrote to Harriet Colquhoun about the roof.\n\n"
    "Harriet Colquhoun put the letter in the stove."
)
HOUSE = (
    "Mrs Oram counted the spoons.\n\nMrs Oram locked the pantry.\n\n"
    "At ten Mrs Oram wound the clock.\n\nMrs Oram went up last."
)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (FARM, "That autumn «Uncle Roland» lost half his bees."),
        (SCHOOL, "When the roof fell in, «Hester Colquhoun» moved the infants to the chapel."),
        (SCHOOL, "When the roof fell in, «Harriet Colville» moved the infants to the chapel."),
    ],
)
def test_a_stray_name_in_the_place_of_a_known_one(first, later):
    check(first, later, code="name")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (FARM, "Uncle Rupert and Uncle Roland had not spoken for years."),
        (FARM, "That autumn Aunt Ruperta lost half her geese."),
        (SCHOOL, "A Hester Colquhoun had taught there once."),
        (SCHOOL, "Hester Colquhoun, no relation, kept the shop."),
        (SCHOOL, "Howard Colquhoun mended the roof."),
        (SCHOOL, '"Miss Col-ka-hoon," the child read out.'),
    ],
)
def test_a_stray_name_that_the_text_accounts_for(first, later):
    check(first, later)


def test_a_stray_name_is_repaired():
    assert repaired(FARM, "Uncle Roland lost half his bees.") == "Uncle Rupert lost half his bees."


def test_a_title_that_changes_once():
    (alarm,) = check(HOUSE, "«Miss Oram» aired the sheets.", "Mrs Oram slept badly.", code="name")
    assert alarm.message == "The name is Miss Oram here, but Mrs Oram in 01.md."


@pytest.mark.parametrize(
    "text",
    [
        "Miss Oram had her mother's chin.",
        "Before the wedding she was Miss Oram.",
        "Miss Oram aired the sheets.\n\nMiss Oram was nineteen.",
    ],
)
def test_another_title_for_another_person_or_time(text):
    check(HOUSE, text, "Mrs Oram slept badly.")


def test_a_vehicle_under_a_second_name():
    check("Greta tied up her ketch, the «Petrel».", bible="Greta's boat is called the Curlew.", code="name")
