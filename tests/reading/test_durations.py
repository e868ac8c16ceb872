import pytest

from continuity_ls.reading.clock import time_at
from continuity_ls.reading.durations import duration_at
from tests.stories import read


def first(reader, text):
    tokens = read(text).story.settings[0].passages[0].tokens
    return next(filter(None, map(reader, tokens)), None)


def length(words):
    return first(duration_at, f"The crossing took {words}.")


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("three days", 3 * 1440),
        ("a fortnight", 14 * 1440),
        ("half an hour", 30),
        ("three quarters of an hour", 45),
        ("an hour and a half", 90),
        ("two and a half hours", 150),
        ("twenty-five long minutes", 25),
    ],
)
def test_lengths_of_time(words, minutes):
    assert length(words).minutes == minutes


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("a fortnight", "two weeks", True),
        ("a week", "six days", True),
        ("nearly a year", "ten months", True),
        ("over a week", "twelve days", True),
        ("a few days", "four days", True),
        ("twenty years", "nineteen years", True),
        ("three days", "four days", False),
        ("weeks", "two days", False),
        ("less than an hour", "three hours", False),
    ],
)
def test_rounding_is_allowed_for(one, other, agree):
    assert length(one).agrees(length(other)) is agree


def test_the_third_day_is_no_length_of_time():
    assert first(duration_at, "It rained on the third day.") is None


@pytest.mark.parametrize(
    ("words", "shown", "is_ambiguous"),
    [
        ("9:40", "9:40", True),
        ("21:05", "21:05", False),
        ("ten past six", "6:10", True),
        ("a quarter to nine", "8:45", True),
        ("half past two in the afternoon", "14:30", False),
        ("seven o'clock", "7:00", True),
        ("4 p.m.", "16:00", False),
        ("six-thirty", "6:30", True),
        ("eleven at night", "23:00", False),
        ("noon", "12:00", False),
    ],
)
def test_times_on_the_clock(words, shown, is_ambiguous):
    time = first(time_at, f"The ferry left at {words}.")
    assert (f"{time.earliest // 60:.0f}:{time.earliest % 60:02.0f}", time.is_ambiguous) == (
        shown,
        is_ambiguous,
    )


def test_a_count_is_no_time_of_day():
    assert first(time_at, "She looked at three houses.") is None
