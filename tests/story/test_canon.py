import pytest

from continuity_ls.story import canon
from tests.stories import read

BUSY = "\n\n".join(["Odile opened the shutters."] * 16)


def facts(*texts, bible=None):
    opening = "At the mill Odile found Bastien waiting for her."
    known = canon.canon(read(opening, *texts, bible=bible).story).facts()
    return [f"{fact.subject}, {fact.attribute}: {fact.value}" for fact in known]


def unread(*texts, **story):
    engine = read(*texts, **story)
    return [span.text for span in canon.unread_notes(engine.story, engine.report.findings)]


@pytest.mark.parametrize(
    "text",
    [
        "Odile did not know that the kettle had boiled.",
        "Odile spoke for the first time.",
        "Odile sprained her ankle.",
        "Odile sold a lamp.",
        "Odile walked to a hotel in Lyon.",
        "Odile had never met Bastien.",
        "Captain Ferrand opened the door. Captain Ferrand sat down.",
    ],
)
def test_a_passing_matter_is_no_fact(text):
    assert facts(text) == []


def test_what_the_bible_says_is_not_known_is_a_fact():
    (fact,) = facts("Odile slept.", bible="# Odile\n\nOdile does not know that the mill is mortgaged.")
    assert fact == "Odile, does not know: the mill is mortgaged"


def test_one_limit_does_not_displace_another():
    found = facts("Odile slept.", bible="# Odile\n\nOdile cannot swim. She cannot drive.")
    assert found == ["Odile, cannot: drive", "Odile, cannot: swim"]


def test_a_state_that_began_can_end():
    found = facts("Odile lost her sight.", "Odile regained her sight.")
    assert found == ["Odile, sight: blind", "Odile, sight: restored"]


def test_a_death_survives_a_slip():
    assert "Odile, life: dead" in facts("Odile died of fever.", "Odile opened the shutters.")


def test_a_death_that_the_book_ignores_is_not_canon_and_nor_is_its_manner():
    assert facts("Odile died of fever.", BUSY) == []


def test_no_number_of_slips_overrules_a_death_in_the_bible():
    assert "Odile, life: dead" in facts(BUSY, bible="# Odile\n\nOdile is dead.")


def test_a_wound_is_filed_under_its_part():
    assert facts("Odile broke her left wrist.") == ["Odile, left wrist: broken"]


def test_a_lost_limb_is_shown_once():
    assert facts("Odile lost her left hand in the war.") == ["Odile, left hand: missing"]
    assert facts("Odile was deaf in her right ear.") == ["Odile, right ear: deaf"]


def test_a_breed_is_not_also_the_species():
    found = facts("Odile slept.", bible="# Odile\n\nOdile has a terrier named Pepin.")
    assert {"Pepin, breed: terrier", "Pepin, species: dog"} <= {*found}


def test_a_date_is_kept_but_a_weekday_is_not():
    assert "Odile, born: 1931" in facts("Odile was born in 1931.")
    assert facts("Odile was born on a Tuesday.") == []


def test_a_note_that_only_a_check_reads_is_not_listed_as_unread():
    bible = "# Odile\n\nOdile is older than Bastien.\n\nOdile is fond of rain."
    assert unread("Odile waved to Bastien.", bible=bible) == ["Odile is fond of rain."]


def test_a_secret_that_a_note_only_points_to_is_not_shown():
    assert facts(bible="# Odile\n\nThe mill is mortgaged. Odile has never told anyone.") == []
