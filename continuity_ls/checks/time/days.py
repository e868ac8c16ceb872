"""A weekday or a date that does not follow from the last one, or that the calendar does not have."""

import calendar
import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.marks import Mark, marks_before, marks_in
from continuity_ls.checks.time.seasons import months_of
from continuity_ls.checks.time.wording import HINT, conflict, redate
from continuity_ls.findings import Keep
from continuity_ls.reading.dates import MONTHS, WEEKDAYS, Date, Part
from continuity_ls.reading.durations import UNITS
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.time.present import Manner, Now, is_dateline
from continuity_ls.reading.readers.time.steps import Step
from continuity_ls.story.chronology import same_thread, where
from continuity_ls.story.story import Story, derived

_GREGORIAN = 1753  # from when English-speaking countries kept today's calendar
_OPENING = 3  # paragraphs
_BESIDE = 6  # words
_UNBROKEN = 1500  # words, within which no day slips by untold
_SAME_STRETCH = 45  # days
_NEIGHBOURS = {0: "the same day as", 1: "the day after", -1: "the day before"}
_YEARS = (2001, 2004)  # one common and one leap year, for dates that give none


@dataclass(frozen=True, slots=True)
class _Count:
    """An earlier date, and the days that the story has counted since."""

    start: Now
    days: int
    steps: tuple[Step, ...]
    is_same_day: bool = False  # the date's own sentence says so: "an hour later"


@each_scene
def days_do_not_follow(story: Story, setting: Setting) -> Iterator[Conflict]:
    for claim in marks_in(story, setting):
        if isinstance(claim, Now):
            found = (*_not_in_the_calendar(claim), *_miscounted(story, claim), *_off_the_week(story, claim))
            yield from found[:1]


def _not_in_the_calendar(claim: Now) -> Iterator[Conflict]:
    year, month, day, weekday = (claim.date[part] for part in (Part.YEAR, Part.MONTH, Part.DAY, Part.WEEKDAY))
    if not (month and day):
        return
    length = calendar.monthrange(year or _YEARS[1], month)[1]
    if day > length:
        name = f"{MONTHS[month - 1]} {year or ''}".strip()
        yield conflict(claim, claim, f"This is {claim.value}, but {name} has only {length} days.", 0.9)
    elif year and year >= _GREGORIAN and weekday not in (None, true := calendar.weekday(year, month, day)):
        message = f"This is {claim.value}, but by the calendar that date is a {WEEKDAYS[true]}."
        yield conflict(claim, claim, message, 0.7, redate(claim, claim.date, Part.WEEKDAY, true, Keep.BIBLE))


def _miscounted(story: Story, claim: Now) -> Iterator[Conflict]:
    for part in (Part.WEEKDAY, Part.DAY, Part.SEASON):
        count = _count_to(story, claim, part)
        wrong = _fault(story, claim, count, part) if count else None
        if count and wrong is not None and _is_bound(claim, count) and (wrong or count.steps):
            start = count.start
            ahead = count.days + claim.days_ahead - start.days_ahead
            later = _NEIGHBOURS.get(ahead, f"{ahead} days after")
            message = (
                f"This is {claim.value}, but it is {later} {start.value} {where(start.token, claim.token)}."
            )
            proposals = [
                p for each, value in wrong for p in redate(claim, claim.date, each, value, Keep.BIBLE)
            ]
            is_near = lapse(story, start.token, claim.token).words < _UNBROKEN
            reliability = HINT if not is_near else 0.92 if len(count.steps) < 2 else 0.75
            yield conflict(claim, start, message, reliability, proposals[:1], count.steps)
            return


def _has(mark: Now, part: Part) -> bool:
    if part is Part.SEASON:
        return mark.date[part] is not None or mark.date[Part.MONTH] is not None
    return mark.date[part] is not None


def _count_to(story: Story, claim: Now, part: Part) -> _Count | None:
    """Back to the last mark that gives this part of the date, if every day between is accounted for."""
    steps: list[Step] = []
    later: Mark = claim
    for mark in marks_before(story, claim.token) if _has(claim, part) else ():
        if mark.passage.setting is not later.passage.setting and not _bridges(story, mark, later):
            return None
        if isinstance(mark, Step):
            if mark.days is None:
                return None
            steps += (
                [] if steps and steps[-1].passage is mark.passage and mark.days == steps[-1].days else [mark]
            )
        elif _has(mark, part):
            moves = tuple(step for step in steps if step.days)
            is_same_day = not moves and any(
                s.duration and s.token.sentence is claim.token.sentence for s in steps
            )
            return _Count(mark, sum(step.days or 0 for step in steps), moves, is_same_day)
        elif mark.passage is not later.passage and not isinstance(later, Now):
            return None
        later = mark
    return None


def _bridges(story: Story, mark: Mark, later: Mark) -> bool:
    """Whether the scene of a later mark opens by saying how it follows the scene before."""
    is_next = later.passage.setting is next(story.beyond(mark.passage.setting), None)
    return is_next and isinstance(later, Step) and later.passage.index < _OPENING


def _is_bound(claim: Now, count: _Count) -> bool:
    """Whether a date has to follow from the count, rather than being a fresh start or a correction."""
    start = count.start
    if count.steps:
        step = count.steps[0]
        if is_dateline(claim.passage):
            return step.passage.setting is claim.passage.setting and step.passage.index < _OPENING
        if claim.manner is Manner.MOVED_TO:
            return step.passage is claim.passage and abs(step.token.i - claim.token.i) <= _BESIDE
        return claim.token.quoted or step.passage is claim.passage
    if claim.manner is not Manner.STATED or is_dateline(claim.passage) or start.manner is Manner.MOVED_TO:
        return False
    if count.is_same_day:
        return True
    apart = claim.passage.index - start.passage.index
    if start.token.quoted or claim.token.quoted:
        return (
            apart > _OPENING
            or claim.passage.setting is not start.passage.setting
            or claim.days_ahead != start.days_ahead
        )
    return bool(claim.days_ahead) or (apart == 1 and is_dateline(start.passage) and claim.token.i > 0)


def _fault(story: Story, claim: Now, count: _Count, part: Part) -> list[tuple[Part, int]] | None:
    """What the date's parts should be, or None if they are right."""
    start, date = count.start.date, claim.date
    days = count.days + claim.days_ahead - count.start.days_ahead
    if part is Part.WEEKDAY:
        weekday = ((start[part] or 0) + days) % 7
        return None if weekday == date[part] else [(part, weekday)]
    if part is Part.SEASON:
        reachable = {
            (month + n - 1) % 12 + 1 for month in months_of(story, start) for n in range(days // 28 + 2)
        }
        own = months_of(story, date)
        return [] if reachable and own and reachable.isdisjoint(own) else None
    expected = [first + datetime.timedelta(days) for first in _days(start)]
    if not expected or any(
        day.day == date[part] and date[Part.MONTH] in (None, day.month) for day in expected
    ):
        return None
    return [(Part.DAY, expected[0].day)] if date[Part.MONTH] in (None, expected[0].month) else []


def _days(date: Date) -> list[datetime.date]:
    month, day, year = date[Part.MONTH], date[Part.DAY], date[Part.YEAR]
    years = [year] if year else _YEARS
    return [
        datetime.date(y, month, day)
        for y in years
        if month and day and day <= calendar.monthrange(y, month)[1]
    ]


def _is_full(mark: Now) -> bool:
    return mark.date[Part.WEEKDAY] is not None and bool(_days(mark.date))


@derived
def _full_dates(story: Story) -> list[Now]:
    return [claim for claim in story.claims(Now) if _is_full(claim)]


def _off_the_week(story: Story, claim: Now) -> Iterator[Conflict]:
    """Two dates, each with its weekday, that cannot be in one calendar."""
    if not _is_full(claim):
        return
    dates = _full_dates(story)
    earlier = (
        mark for mark in reversed(dates[: dates.index(claim)]) if same_thread(story, mark.token, claim.token)
    )
    last = next(earlier, None)
    if last is None or (weekday := _weekday_by(last, claim)) is None:
        return
    # After one slip, the next date that is right disagrees with it too.
    if (before := next(earlier, None)) and _weekday_by(before, claim) is None:
        return
    if lapse(story, last.token, claim.token).told < 6 * UNITS["month"]:
        there = where(last.token, claim.token)
        message = f"This is {claim.value}, but {last.value} {there} makes it a {WEEKDAYS[weekday]}."
        yield conflict(
            claim, last, message, 0.92, redate(claim, claim.date, Part.WEEKDAY, weekday, Keep.BIBLE)
        )


def _weekday_by(start: Now, claim: Now) -> int | None:
    """The weekday that a date must fall on, if that is not the one it is given."""
    if len({start.date[Part.YEAR], claim.date[Part.YEAR]} - {None}) > 1:
        return None
    month, day = claim.date[Part.MONTH] or 1, claim.date[Part.DAY] or 1
    gaps = [(first.replace(month=month, day=1) - first).days + day - 1 for first in _days(start.date)]
    weekdays = [((start.date[Part.WEEKDAY] or 0) + gap) % 7 for gap in gaps if abs(gap) <= _SAME_STRETCH]
    return weekdays[0] if weekdays and claim.date[Part.WEEKDAY] not in weekdays else None
