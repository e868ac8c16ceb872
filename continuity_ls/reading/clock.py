"""Times of day: 9:40, ten past six, half past two, seven o'clock, 4 p.m., noon, dusk."""

import re
from dataclasses import dataclass

from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

DAYPARTS: dict[str, list[float]] = lexicon.data("time")["dayparts"]
_DIGITAL = re.compile(r"([01]?\d|2[0-3])[:.]([0-5]\d)(am|pm)?")
_MERIDIEMS = {"am": "am", "a.m.": "am", "a.m": "am", "pm": "pm", "p.m.": "pm", "p.m": "pm"}
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_SHARES = {"half": 30, "quarter": 15}
_DIRECTIONS = {"past": 1, "after": 1, "to": -1, "before": -1, "till": -1}
_ANNOUNCING = frozenset({"at", "until", "till", "by", "struck", "strikes", "chimed", "since", "gone"})
_HALF_DAY = 12 * 60


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    """A stretch of the day, in minutes after midnight. A time on the clock has no length."""

    earliest: float
    latest: float
    words: tuple[Token, ...]
    is_ambiguous: bool = False  # it may as well be twelve hours later

    @property
    def is_exact(self) -> bool:
        return self.earliest == self.latest

    @property
    def span(self) -> Span:
        return Span.over(*self.words)

    def gap(self, other: "TimeOfDay") -> float:
        """The fewest minutes that can lie between the two, either way round."""
        turn = _HALF_DAY if self.is_ambiguous or other.is_ambiguous else 2 * _HALF_DAY
        shifts = (turn * turns for turns in range(-2, 3))
        return min(max(0, other.earliest + s - self.latest, self.earliest - other.latest - s) for s in shifts)

    def until(self, later: "TimeOfDay") -> float:
        """The minutes from this time on the clock until it next shows the other."""
        turn = _HALF_DAY if self.is_ambiguous or later.is_ambiguous else 2 * _HALF_DAY
        return (later.earliest - self.earliest) % turn


def is_cue(word: str) -> bool:
    """Whether a word can be the hour, or name a part of the day."""
    return word in DAYPARTS or numbers.is_number(word) or bool(_DIGITAL.fullmatch(word))


def time_at(token: Token) -> TimeOfDay | None:
    """The time of day whose hour, or whose part of the day, is this word."""
    if clock := _on_the_clock(token):
        return clock
    if token.low not in DAYPARTS:
        return None
    earliest, latest = DAYPARTS[token.low]
    return TimeOfDay(earliest * 60, latest * 60, (token,))


def _on_the_clock(token: Token) -> TimeOfDay | None:
    face = _face(token)
    if face is None:
        return None
    minutes, words = face
    offset, lead = _offset(token)
    half, tail = _half_of_day(words[-1])
    digital = _DIGITAL.fullmatch(token.low)
    half = half or (digital[3] if digital else "")
    is_certain = token.low in _NAMED_HOURS or minutes >= 13 * 60 or token.low.startswith("0")
    if not (is_certain and ":" in token.low) and not (half or tail or _is_announced(token, lead, words[-1])):
        return None
    if half and not is_certain:
        minutes = minutes % _HALF_DAY + (_HALF_DAY if half == "pm" else 0)
    at = (minutes + offset) % (2 * _HALF_DAY)
    return TimeOfDay(at, at, (*lead, *words, *tail), not (half or is_certain))


def _face(token: Token) -> tuple[float, list[Token]] | None:
    """The minutes shown by "9:40", "nine", "nine forty" or "noon"."""
    if token.low in _NAMED_HOURS:
        return _NAMED_HOURS[token.low] * 60, [token]
    if digital := _DIGITAL.fullmatch(token.low):
        return int(digital[1]) * 60 + int(digital[2]), [token]
    hour = numbers.number_at(token)
    if not hour or len(hour[1]) > 1 or hour[0] not in range(1, 13) or numbers.is_ordinal(token.low):
        return None
    if numbers.is_number(token.word(-2 if token.word(-1) == "-" else -1)):
        return None
    following = token.beside(2 if token.word(1) == "-" else 1)
    minutes = numbers.number_at(following) if following else None
    if minutes and 10 <= minutes[0] < 60:
        return hour[0] * 60 + minutes[0], [token, *minutes[1]]
    return hour[0] * 60, [token]


def _offset(hour: Token) -> tuple[float, list[Token]]:
    """The minutes that "ten past" or "a quarter to" adds, and its words."""
    before = [t for step in range(-1, -6, -1) if (t := hour.beside(step)) and t.lemma not in ("-", "minute")]
    if before and before[0].low == "half":
        return 30, before[:1]
    if len(before) < 2 or before[0].low not in _DIRECTIONS:
        return 0, []
    direction, amount = _DIRECTIONS[before[0].low], before[1]
    if amount.low in _SHARES:
        return direction * _SHARES[amount.low], [amount]
    number = numbers.number_at(amount)
    is_range = number and number[1][0].word(-1) == "from"
    if (
        number
        and not is_range
        and number[0] < 60
        and (number[0] % 5 == 0 or direction > 0 or amount.word(1) != "to")
    ):
        return direction * number[0], number[1]
    return 0, []


def _half_of_day(last: Token) -> tuple[str, list[Token]]:
    """ "am" or "pm" if the words after the hour tell which, and those words."""
    after = [token for step in range(1, 5) if (token := last.beside(step))]
    tail = after[:1] if after and after[0].low == "o'clock" else []
    rest = after[len(tail) :]
    if rest and rest[0].low in _MERIDIEMS:
        return _MERIDIEMS[rest[0].low], [*tail, rest[0]]
    part = next(
        (token for token in rest if token.low not in ("in", "the", "at", "that", "this", "last")), None
    )
    if part is None or part.low not in DAYPARTS or (part is rest[0] and part.low != "tonight"):
        return "", tail
    hour = numbers.parse_number(last.low) or 6
    is_small_hours = part.low.endswith("night") and (hour < 5 or hour == 12)
    return ("am" if part.low == "morning" or is_small_hours else "pm"), [*tail, part]


def _is_announced(hour: Token, lead: list[Token], last: Token) -> bool:
    """Whether a bare number is an hour, rather than a count of something or an age."""
    if hour.low in _NAMED_HOURS or ":" in hour.low:
        return True
    following = last.beside(1)
    if last.word(1) in _DIRECTIONS and numbers.is_number(last.word(2)):
        return False  # the minutes of "ten to six"
    if following and (following.is_noun or following.tag == "JJ" or following.low in ("of", "-")):
        return following.text.istitle() and bool(lead)
    is_the_time = hour.word(-2) == "it" and hour.word(-1) in ("was", "is", "'s") and last.word(1) != "or"
    return bool(lead) or is_the_time or hour.word(-1) in _ANNOUNCING
