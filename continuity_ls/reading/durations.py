"""Lengths of time as prose writes them: three days, a fortnight, half an hour, a year and a half, weeks."""

from dataclasses import dataclass

from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

UNITS: dict[str, float] = lexicon.data("time")["units"]  # in minutes
HOUR, DAY, YEAR = UNITS["hour"], UNITS["day"], UNITS["year"]
_VAGUE_COUNTS: dict[str, list[int]] = lexicon.data("time")["counts"]
_FILLERS = frozenset({"-", "long", "whole", "full", "short", "more", "solid", "straight", "odd", "entire"})
_FRACTIONS = {"half": 0.5, "quarter": 0.25}
_BARE_PLURAL = (1.5, 40)


@dataclass(frozen=True, slots=True)
class Duration:
    """A length of time. `least` and `most` are in minutes, and allow for rounding and for "about"."""

    count: float
    unit: str
    least: float
    most: float
    words: tuple[Token, ...]
    number: tuple[Token, ...] = ()  # the words of the count, if it is one plain number
    is_exact: bool = False  # neither vague ("a few days") nor qualified ("nearly a week")

    @property
    def minutes(self) -> float:
        return self.count * UNITS[self.unit]

    @property
    def span(self) -> Span:
        return Span.over(*self.words)

    def agrees(self, other: "Duration") -> bool:
        """Whether both can describe one stretch of time."""
        return self.least < other.most and other.least < self.most


def duration_at(unit: Token) -> Duration | None:
    """The length of time whose unit is this word. "The day" and "the third day" are none."""
    name = unit.lemma if unit.lemma in UNITS else unit.low.removesuffix("s")
    if name not in UNITS:
        return None
    before = unit.beside(-1)
    while before and before.low in _FILLERS:
        before = before.beside(-1)
    counted = before and (_fraction(before) or _count(before))
    if not counted:
        return _vague(unit, name, before)
    count, words = counted
    is_half_more = [unit.word(step) for step in (1, 2, 3)] == ["and", "a", "half"]
    last = unit.beside(3) if is_half_more else None
    if name == "second" and not unit.is_noun:
        return None
    return _measured(count + 0.5 * is_half_more, name, words, last or unit)


def _count(last: Token) -> tuple[float, list[Token]] | None:
    if last.low in ("a", "an", "another"):
        return 1, [last]
    return None if numbers.is_ordinal(last.low) else numbers.number_at(last)


def _fraction(last: Token) -> tuple[float, list[Token]] | None:
    """ "Half an", "a quarter of an", "three quarters of an", "two and a half"."""
    word: Token | None = last
    while word and word.low in ("a", "an", "of", "-"):
        word = word.beside(-1)
    if word is None or word.lemma not in _FRACTIONS:
        return None
    share = _FRACTIONS[word.lemma]
    before = [token for step in range(-1, -7, -1) if (token := word.beside(step)) and token.low != "-"]
    if len(before) > 2 and (before[0].low, before[1].low) == ("a", "and") and (whole := _count(before[2])):
        return whole[0] + share, [*whole[1], last]
    if before and word.is_plural and (shares := _count(before[0])):
        return shares[0] * share, [*shares[1], last]
    return share, [word, last]


def _vague(unit: Token, name: str, before: Token | None) -> Duration | None:
    if before and before.low == "of" and before.word(-1) == "couple":
        before = before.beside(-1)
    if before and before.low in _VAGUE_COUNTS:
        (least, most), words = _VAGUE_COUNTS[before.low], (before, unit)
        return Duration(least, name, (least - 0.5) * UNITS[name], (most + 1) * UNITS[name], words)
    if unit.is_plural and not unit.child("det", "poss", "amod", "compound", "nummod"):
        least_count, most_count = _BARE_PLURAL
        return Duration(2, name, least_count * UNITS[name], most_count * UNITS[name], (unit,))
    return None


def _measured(count: float, unit: str, counting: list[Token], last: Token) -> Duration:
    least, most = _bounds(count, unit, counting[0], last)
    is_exact = (least, most) == _rounding(count, unit)
    is_plain = count % 1 == 0
    size = UNITS[unit]
    number = tuple(counting) if is_plain else ()
    return Duration(count, unit, least * size, most * size, (*counting, last), number, is_exact)


def _rounding(count: float, unit: str) -> tuple[float, float]:
    """The range that people round to this count: round numbers, and short units, are used loosely."""
    is_round = count >= 20 and count % 10 == 0
    slack = max(0.5 * min(count, 1), count * (0.1 if is_round or UNITS[unit] < HOUR else 0))
    return count - slack, count + slack


def _bounds(count: float, unit: str, first: Token, last: Token) -> tuple[float, float]:
    least, most = _rounding(count, unit)
    leading = (first.word(step) for step in (-1, -2, -3))
    lead = next((word for word in leading if word not in ("a", "of", "than", "on", "to")), "")
    if lead in lexicon.words("time", "at_least") or (last.word(1), last.word(2)) == ("or", "more"):
        return least, 3 * count
    if lead in lexicon.words("time", "at_most"):
        return 0, most
    if lead in lexicon.words("time", "nearly"):
        return min(least, count * 0.75), most
    if lead in lexicon.words("time", "roughly") or "or" in (lead, last.word(1)) or numbers.is_number(lead):
        slack = max(count * 0.25, min(count / 2, 1.5))
        return count - slack, count + slack + 1
    return least, most
