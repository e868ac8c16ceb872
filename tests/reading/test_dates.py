import pytest

from continuity_ls.reading.dates import dates_in


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("on Monday the twenty-third of June", {"weekday": 0, "date": 23, "month": 6}),
        ("15 Jan. 1987", {"date": 15, "month": 1, "year": 1987}),
        ("SUPER: TUESDAY, MARCH 4", {"weekday": 1, "month": 3, "date": 4}),
        ("2031-04-09", {"year": 2031, "month": 4, "date": 9}),
        ("in the winter of 1930", {"season": 0, "year": 1930}),
        ("Christmas Eve", {"month": 12, "date": 24}),
        ("Friday, 9:30", {"weekday": 4}),
    ],
)
def test_the_parts_of_a_date(text, parts):
    (date,) = dates_in(text)
    assert {written.part: written.value for written in date.parts} == parts


@pytest.mark.parametrize(
    "text", ["May I come in?", "April laughed.", "a bad fall", "1200 men", "$1999", "the third"]
)
def test_what_is_no_date(text):
    assert dates_in(text) == ()
