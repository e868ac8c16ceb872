from itertools import product

from tests.stories import read

NAMES = [
    "".join(parts).title()
    for parts in product("bdgklmnprstvz", ("ar", "ul"), ("dok", "gren", "vik", "zan", "bech"))
]
CROWD = "\n\n".join(f"The clerk paid Mr {name}." for name in NAMES)


def family_alarms(*texts):
    findings = read(CROWD, *texts).report.findings
    return [each.place.quote for each in findings if each.is_alarm and "here, but has" in each.message]


def test_a_late_size_against_many_relatives_is_one_alarm():
    sons = ["Oskar's son came.", "Oskar fed his son.", "Oskar scolded his son."]
    assert family_alarms(*sons, "Oskar had no children.") == ["Oskar had no children"]


def test_a_size_that_the_book_goes_on_to_defy_was_misread():
    assert family_alarms("Oskar had no children.", "Oskar fed his son.") == ["his son"]
    assert not family_alarms("Oskar had no children.", "Oskar fed his son.", "Oskar scolded his son.")


def test_a_size_that_rests_on_pronouns_alone_is_left():
    assert not family_alarms("Oskar sat down. He had no children.", "Oskar rose. He fed his son.")


def test_the_only_niece_in_a_book_is_the_daughter():
    def is_queried(*more):
        told = "Greta was Oskar's daughter.", "Oskar was ashamed of his niece.", *more
        return any(each.is_alarm and "seems" in each.message for each in read(CROWD, *told).report.findings)

    assert is_queried()
    assert not is_queried("A niece had been staying at the farm.")
