import pytest

from continuity_ls.findings import Code
from tests.stories import read


def listed(*texts, **story):
    return [f for f in read(*texts, **story).report.findings if f.code is Code.CLEARANCE]


@pytest.mark.parametrize(
    ("text", "quote", "says"),
    [
        ("Ines hummed along to Nina Simone.", "Nina Simone", "is a real person"),
        ("Oren had never finished Dostoevsky.", "Dostoevsky", "is a real person"),
        ("Two Toyotas blocked the lane.", "Toyotas", "is a brand"),
        ("He parked the Citroen by the gate.", "Citroen", "is a brand"),
        ("She once applied to the FBI.", "FBI", "is a real organisation"),
        ("They had seen Gone with the Wind twice.", "Gone with the Wind", "is a real work"),
        ("Oren opened a can of Fizzwell.", "Fizzwell", "may be a brand"),
        ("Oren poured a dram of Glenorla.", "Glenorla", "may be a brand"),
        ("A bust of Emil Tarnowski stood in the hall.", "Emil Tarnowski", "may be a real person"),
        ("They all voted for President Carter.", "President Carter", "may be a real person"),
        ("They were rehearsing for The Tollgate.", "Tollgate", "may be a real work"),
        ("Ines was halfway through The Salt Road by noon.", "The Salt Road", "may be a real work"),
        ("Oren put on “Blue Harbour Waltz” and sat down.", "Blue Harbour Waltz", "may be a real work"),
        ("The band was tired. They finished with “Marguerite.”", "Marguerite", "may be a real work"),
        ("Oren sold it on Swapnest.", "Swapnest", "may be a brand"),
        ("The mill shut in the Wilson era.", "Wilson", "may be a real person"),
        ("The dentist drove a silver Lexus.", "Lexus", "is a brand"),
        ("“Row me over the long green water,” she sang.", "Row me over the long green water", "song"),
    ],
)
def test_a_reference_is_listed_for_a_lawyer(text, quote, says):
    (finding,) = listed(text)
    assert finding.place.quote == quote
    assert says in finding.message and "lawyer" in finding.message
    assert not finding.is_alarm


@pytest.mark.parametrize(
    "text",
    [
        "Apple trees lined the road, and a jaguar slept in one.",
        "Mr Tennyson sold eggs. Oren paid Tennyson on Fridays.",
        "Ford opened the door. “Come in,” Ford said.",
        "The band marched down Cooper Street.",
        "Tea was poured for the Canon.",
        "They watched a French film.",
        "A black Labrador followed a Methodist up the lane.",
        "Oren listened to Ines and watched Marek Varga.",
        "She ended the letter with “Yours Ever” and sealed it.",
    ],
)
def test_ordinary_words_and_the_cast_are_left_alone(text):
    assert listed(text) == []


def test_someone_in_the_bible_is_the_storys_own():
    assert listed("Everyone liked Stephen King.", bible="# Stephen King\n\nA baker. Eyes: grey.") == []


def test_one_finding_has_every_place_and_every_form():
    (finding,) = listed("Ines wanted a Volkswagen.", "Oren sold the VW.", "Nobody missed the Volkswagen.")
    assert [place.quote for place in finding.evidence] == ["VW", "Volkswagen"]


def test_a_disparaging_use_ranks_higher_and_comes_first():
    pepsi, nokia = listed("Ines drank a Pepsi. She had a Nokia.", "“That Nokia is useless junk,” Oren said.")
    assert nokia.confidence > pepsi.confidence
    assert "bad light" in nokia.message and nokia.place.file == "manuscript/02.md"
