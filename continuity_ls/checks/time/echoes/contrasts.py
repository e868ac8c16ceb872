"""How two times differ, if they do."""

from math import log

from continuity_ls.checks.time.seasons import months_of
from continuity_ls.reading.clock import TimeOfDay
from continuity_ls.reading.dates import Date, Part
from continuity_ls.reading.durations import DAY, YEAR, Duration
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.story.story import Story

Signs = dict[str, float]
_FAR_APART = 40  # times as long


def contrast(story: Story, earlier: Timed, later: Timed) -> Signs | None:
    """Empty if the two agree, and None if they cannot be compared."""
    if earlier.date and later.date:
        return _of_dates(story, earlier.date, later.date)
    if earlier.hour and later.hour:
        return _of_hours(earlier.hour, later.hour)
    return _of_lengths(earlier.length, later.length) if earlier.length and later.length else None


def differing(one: Date, other: Date) -> list[Part]:
    return [part for part in Part if None not in (one[part], other[part]) and one[part] != other[part]]


def _of_dates(story: Story, one: Date, other: Date) -> Signs | None:
    shared = [part for part in Part if None not in (one[part], other[part])]
    parts = differing(one, other)
    months = months_of(story, one), months_of(story, other)
    if not parts and all(months) and months[0].isdisjoint(months[1]):
        return {"month against season": 1}
    if not parts:
        return {} if shared else None
    found: Signs = {f"other {part}": 1 for part in parts}
    found |= {f"same {part}": 1 for part in shared if part not in parts}
    found["dates of one form"] = len(shared) == len(one.parts) == len(other.parts)
    found["parts that differ"] = len(parts) - 1
    if Part.YEAR in parts:
        found["years apart"] = log(abs((one[Part.YEAR] or 0) - (other[Part.YEAR] or 0)))
    if Part.WEEKDAY in parts:
        found["next weekday"] = ((other[Part.WEEKDAY] or 0) - (one[Part.WEEKDAY] or 0)) % 7 == 1
    if Part.MONTH in parts:
        found["next month"] = ((other[Part.MONTH] or 0) - (one[Part.MONTH] or 0)) % 12 == 1
    return found


def _of_hours(one: TimeOfDay, other: TimeOfDay) -> Signs:
    return {"other hour": 1, "soon after": one.until(other) <= 90} if one.gap(other) >= 45 else {}


def _of_lengths(one: Duration, other: Duration) -> Signs | None:
    if one.agrees(other):
        return {}
    ratio = log(max(other.minutes, 1) / max(one.minutes, 1))
    if abs(ratio) > log(_FAR_APART):
        return None
    longer = max(one.minutes, other.minutes)
    return {
        f"other length in {'years' if longer >= YEAR else 'days' if longer >= DAY else 'hours'}": 1,
        "same unit": one.unit == other.unit,
        "ratio": abs(ratio),
        "great ratio": max(abs(ratio) - 1.5, 0),
        "slight ratio": abs(ratio) < 0.25,
        "grows": ratio > 0,
        "a single unit": (one.count == 1) + (other.count == 1),
        "rough": (not one.is_exact) + (not other.is_exact),
    }
