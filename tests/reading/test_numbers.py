import pytest

from continuity_ls.reading.numbers import parse_number, spell


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("41", 41),
        ("forty-one", 41),
        ("one-and-forty", 41),
        ("a dozen", 12),
        ("two hundred and six", 206),
        ("3rd", 3),
    ],
)
def test_numbers_as_prose_writes_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("like", ["one", "first", "1", "1st"])
def test_spelling_round_trips(like):
    assert all(parse_number(spell(number, like)) == number for number in range(1100))
