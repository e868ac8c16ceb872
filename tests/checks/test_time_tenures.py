import pytest

from tests.stories import check, repaired

NURSE = "# Petra Lund\n\nA nurse for twelve years."


@pytest.mark.parametrize(
    "told",
    [
        "Petra had been a «nurse for twenty years».",
        "In her «twenty years as a nurse», Petra had never fainted.",
        "After «twenty years of nursing», Petra could sleep anywhere.",
    ],
)
def test_a_length_of_service_against_the_bible(told):
    check(told, bible=NURSE, code="time")


@pytest.mark.parametrize(
    "told",
    [
        "Petra had been a nurse for nearly thirteen years.",
        "Petra had been a nurse in Bergen for three years.",
        "In her five years as a singer, Petra had never been paid.",
        "Petra had lived by the harbour for twenty years.",
        "Eight years passed. In her twenty years as a nurse, Petra had never fainted.",
        "“I'll be a nurse for thirty years at this rate,” said Petra.",
    ],
)
def test_other_stretches_of_a_life(told):
    check(told, bible=NURSE)


def test_a_length_of_service_is_repaired():
    told = "In her twenty years as a nurse, Petra had never fainted."
    assert repaired(told, bible=NURSE) == told.replace("twenty", "twelve")


def test_a_widowhood_dates_from_the_death():
    bible = "# Petra Lund\n\nHer husband Anders died two years ago."
    check("Petra had been a «widow for nine years».", bible=bible)
    check("Petra had been a widow for two years.", bible=bible)


def test_an_anniversary():
    check("Petra and Jon had been married for four years.", "«It was their ninth anniversary».")
