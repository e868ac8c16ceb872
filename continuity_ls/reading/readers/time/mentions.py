"""Every date, hour and length of time, whatever it is the time of."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from continuity_ls.reading import clock, modes, numbers
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.clock import TimeOfDay
from continuity_ls.reading.dates import Date, dates_in, dates_of
from continuity_ls.reading.durations import DAY, UNITS, Duration, duration_at
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.tokens import Token

_NO_LENGTH = ("old", "older", "younger", "senior", "junior")


class Measure(StrEnum):
    DATE = "a date"
    HOUR = "an hour"
    LENGTH = "a length of time"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Timed(Claim):
    """Its subject is its measure."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True

    date: Date | None = None
    hour: TimeOfDay | None = None
    length: Duration | None = None


def _timed(measure: Measure, word: Token, span: Span, value: str = "", **time: Any) -> Timed:
    return Timed(
        subject=measure,
        aspect="time",
        value=value or span.text,
        token=word,
        span=span,
        stance=modes.stance(word),
        **time,
    )


@reads_passages
def dates_mentioned(passage: Passage) -> Iterator[Timed]:
    for date, words in dates_of(passage):
        yield _timed(Measure.DATE, words[0], Span(passage, date.start, date.end), date=date)
    label = passage.paragraph.label
    for date in dates_in(label)[:1] if label and passage.tokens else ():
        root = passage.sentences[0].root
        yield _timed(Measure.DATE, root, Span(passage, -1, root.end), label[date.start : date.end], date=date)


@reads(clock.is_cue)
def hours_mentioned(word: Token) -> Iterator[Timed]:
    hour = clock.time_at(word)
    if hour and hour.is_exact:
        yield _timed(Measure.HOUR, word, hour.span, hour=hour)


@reads(UNITS)
def lengths_mentioned(unit: Token) -> Iterator[Timed]:
    length = duration_at(unit) or _numbered(unit)
    is_age = unit.word(2 if unit.word(1) == "-" else 1) in _NO_LENGTH or unit.word(2) == "age"
    if length and (length.number or length.is_exact) and not is_age and not _is_idle(length):
        yield _timed(Measure.LENGTH, unit, length.span, length=length)


def _numbered(unit: Token) -> Duration | None:
    """ "The ninth day" is nine days on."""
    last = unit.beside(-1)
    found = numbers.number_at(last) if last and numbers.is_ordinal(last.low) and unit.lemma in UNITS else None
    if found is None or found[0] < 3 or UNITS[unit.lemma] < DAY:
        return None
    (count, words), size = found, UNITS[unit.lemma]
    return Duration(count, unit.lemma, (count - 1) * size, (count + 0.5) * size, (*words, unit), tuple(words))


def _is_idle(length: Duration) -> bool:
    """ "A minute", "one day" and "a summer evening" are seldom counts."""
    return length.count == 1 and length.unit not in ("hour", "week", "fortnight", "month", "year")
