"""Time moving on: "the next morning", "three days later", "years passed"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.clock import DAYPARTS
from continuity_ls.reading.dates import SEASONS
from continuity_ls.reading.durations import DAY, HOUR, UNITS, YEAR, Duration, duration_at
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.time.present import PASSING, STORY, is_dateline, is_spoken
from continuity_ls.reading.tokens import Token

_TIMES = frozenset({*UNITS, *DAYPARTS, *SEASONS, "fall"})
# After a length of time, these make it a distance from now or a measure of something.
_NOT_PASSING = frozenset(
    {"ago", "earlier", "before", "-", "of", "out", "old", "older", "younger", "too", "'s", "'"}
)
_SAME_DAY = 3 * HOUR
_UNCOUNTED = 20  # how many "the weeks" may be


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Step(Claim):
    """Time moving on, by between `least` and `most` minutes."""

    is_fact: ClassVar[bool] = False

    least: float
    most: float
    days: int | None = None  # how many dates on, if that is certain
    duration: Duration | None = None

    @property
    def is_counted(self) -> bool:
        """Whether words such as "later" or "passed" go with its length."""
        return self.duration is not None and self.span != self.duration.span


@reads(_TIMES)
def time_moves_on(unit: Token) -> Iterator[Step]:
    if (
        is_spoken(unit)
        or unit.passage.in_bible
        or not (is_dateline(unit.passage) or modes.stance(unit).is_so)
    ):
        return
    duration = duration_at(unit)
    following = (duration.words[-1] if duration else unit).word(1)
    if duration:
        yield from _measured_step(unit, duration, following)
    elif unit.word(-1) in ("next", "following") or (following == "after" and unit.word(2) in (",", "that")):
        size = UNITS.get(unit.lemma, DAY if unit.lemma in DAYPARTS else YEAR)
        if not modes.stance(unit).earlier and not (unit.dep == "pobj" and unit.head.low in ("for", "of")):
            words = Span.over(unit, unit.beside(1 if following == "after" else -1) or unit)
            yield _step(unit, words, 0, 2 * size, 1 if size == DAY else None)
    elif unit.word(-1) in ("that", "same") and unit.lemma in (*DAYPARTS, "day") and unit.lemma != "morning":
        yield _step(unit, Span.over(unit), 0, DAY, 0)
    elif _is_another_day(unit):
        yield _step(unit, Span.over(unit), 0, _going_by(unit))


def _going_by(unit: Token) -> float:
    """The most that can pass in "the years went by". None does in "the years had been kind"."""
    if unit.dep != "nsubj" or unit.head.lemma not in PASSING["elapsing"] | PASSING["coming"]:
        return DAY
    if unit.is_plural:
        return UNITS.get(unit.lemma, DAY) * _UNCOUNTED
    return YEAR / 2 if unit.lemma in SEASONS else UNITS.get(unit.lemma, DAY)


def _is_another_day(unit: Token) -> bool:
    """ "One morning", "in the morning", "on the third day", "the weeks wore on"."""
    before = unit.word(-1)
    is_picked_out = before in ("one", "each", "every", "some") or numbers.is_ordinal(before)
    is_next = (
        unit.lemma in ("morning", "dawn")
        and not unit.word(-3)
        and {before, unit.word(-2)} & {"in", "by", "at"}
    )
    goes_by = unit.dep == "nsubj" and before != "-"
    is_day_or_more = UNITS.get(unit.lemma, DAY) >= DAY
    return bool(is_picked_out or is_next or goes_by) and is_day_or_more and not modes.stance(unit).earlier


def _measured_step(unit: Token, duration: Duration, following: str) -> Iterator[Step]:
    verb = syntax.verb_of(unit)
    is_later = following in ("later", "afterwards", "afterward") or (
        following in ("after", "on") and unit.word(2) in (",", "that", ".", "")
    )
    has_passed = unit.dep == "nsubj" and verb.lemma in PASSING["elapsing"]
    if is_later or has_passed:
        whole_days = duration.is_exact and duration.minutes % DAY == 0 and duration.minutes < UNITS["month"]
        days = round(duration.minutes / DAY) if whole_days else 0 if duration.most < _SAME_DAY else None
        words = Span.over(*duration.words, verb if has_passed else duration.words[-1].beside(1) or unit)
        is_certain = has_passed or not modes.stance(unit).earlier
        yield _step(
            unit,
            words,
            duration.least if is_certain else 0,
            duration.most,
            days if is_certain else None,
            duration,
        )
    elif following not in _NOT_PASSING and unit.head.tag not in ("JJ", "JJR"):
        is_meanwhile = unit.dep == "pobj" and unit.head.low in ("after", "over", "within", "during", "in")
        is_spent = is_meanwhile or (not modes.stance(unit).earlier and verb.lemma != "be")
        if is_spent and (duration.minutes < UNITS["month"] or _is_lived_through(duration, verb)):
            yield _step(
                unit, duration.span, 0, duration.most, 0 if duration.most < _SAME_DAY else None, duration
            )


def _is_lived_through(duration: Duration, verb: Token) -> bool:
    """Whether the story itself goes through a long time, which is far more often only spoken of."""
    first, unit = duration.words[0], duration.words[-1]
    before = [word for word in first.sentence.tokens if word.i < first.i]
    lows = {word.low for word in before[-4:]}
    if not lows.isdisjoint(PASSING["looking_back"]) or first.word(-1) in ("her", "his", "my", "their"):
        return False
    if lows & {"next", "following"}:
        return True
    is_fronted = not any(word.is_verb for word in before) and lows & {"for", "after", "over", "within", "in"}
    return not modes.stance(verb).earlier if is_fronted else _is_spent(unit, verb)


def _is_spent(unit: Token, verb: Token) -> bool:
    is_main = syntax.first_conjunct(verb).dep == "ROOT" and modes.stance(verb).happens
    is_after = unit.dep == "pobj" and unit.head.low == "after"
    return is_main and (is_after or verb.lemma in PASSING["spending"])


def _step(
    word: Token,
    span: Span,
    least: float,
    most: float,
    days: int | None = None,
    duration: Duration | None = None,
) -> Step:
    return Step(
        subject=STORY,
        aspect="time passing",
        value=span.text,
        token=word,
        span=span,
        stance=Stance(),
        least=least,
        most=most,
        days=days,
        duration=duration,
    )
