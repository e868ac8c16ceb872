"""A length as prose gives it: "ten or twelve miles", "half a mile", "two hours' drive"."""

from typing import NamedTuple

from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.durations import duration_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import listed
from continuity_ls.reading.tokens import Token

UNITS: dict[str, float] = lexicon.data("places")["lengths"]
HOURS = frozenset({"minute", "hour", "day"})
_SHARES: dict[str, float] = lexicon.data("places")["shares"]
_ROUGHLY = 1.2
_SLACK = 1.4  # one traveller may well be this much faster or slower than another
_BEYOND = 1.6  # "over ten miles" is not said of twenty


class Length(NamedTuple):
    least: float  # miles
    most: float
    first: Token
    last: Token
    figure: Span | None  # the number, if another could simply stand in its place
    is_time: bool = False  # "two hours away"; `least` and `most` are then minutes


def length_at(unit: Token) -> Length | None:
    if unit.lemma in HOURS:
        return _travel_time(unit)
    before = unit.beside(-2 if unit.word(-1) == "-" else -1)
    if before is None or numbers.is_ordinal(before.low) or not (count := _count(before)):
        return None
    least, most, first, figure = count.least, count.most, count.first, count.figure
    last = unit
    after = " ".join(map(unit.word, (1, 2, 3)))
    if after == "and a half":
        least, most, last, figure = least + 0.5, most + 0.5, unit.passage.tokens[unit.i + 3], None
    elif after.startswith("or two"):
        most, last, figure = 2, unit.passage.tokens[unit.i + 2], None
    lead = {first.word(-1), first.word(-2)}
    if not listed("at_most").isdisjoint(lead):
        least /= _BEYOND
    elif not listed("at_least").isdisjoint(lead) or after.startswith("or more"):
        most *= _BEYOND
    miles = UNITS[unit.lemma]
    return Length(least * miles / _ROUGHLY, most * miles * _ROUGHLY, first, last, figure)


def _travel_time(unit: Token) -> Length | None:
    is_way = any(unit.word(step) in listed("ways") for step in (1, 2)) and unit.word(1) not in listed(
        "dating"
    )
    if not is_way or not (duration := duration_at(unit)):
        return None
    first, last = duration.words[0], max(unit, duration.words[-1], key=lambda word: word.i)
    return Length(duration.least / _SLACK, duration.most * _SLACK, first, last, None, is_time=True)


def _count(last: Token) -> Length | None:
    """The words that count a unit, given the last of them."""
    tokens = last.passage.tokens
    if counted := numbers.number_at(last):
        most, words = counted
        lower = words[0].beside(-2) if words[0].word(-1) in ("or", "to") else None
        if lower and (other := numbers.number_at(lower)) and other[0] < most:
            return Length(other[0], most, other[1][0], last, None)
        return Length(most, most, words[0], last, Span.over(*words))
    if last.low == "of" and last.word(-1) == "couple":
        return Length(2, 3, tokens[last.i - 1], last, None)
    if last.low not in ("a", *_SHARES):
        return None
    steps = (-2, -1, 0) if last.word(-1) == "of" else (-1, 0)
    share = next((word for word in map(last.beside, steps) if word and word.low in _SHARES), None)
    if share is None:
        return None if last.word(-1) in ("many", "of") else Length(1, 1, last, last, None)
    size = _SHARES[share.low]
    first = share.beside(-1) if share.word(-1) in ("and", "-") else share
    return None if first is not share else Length(size, size, share, last, None)
