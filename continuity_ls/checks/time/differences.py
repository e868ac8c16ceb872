"""How two timings of one event disagree, if they do."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Proposal, restate
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.seasons import months_of
from continuity_ls.checks.time.wording import redate
from continuity_ls.findings import Keep
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.clock import TimeOfDay
from continuity_ls.reading.dates import Date, Part
from continuity_ls.reading.durations import UNITS, Duration
from continuity_ls.reading.readers.time.timings import Timing
from continuity_ls.story.chronology import same_thread
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

_AN_HOUR_OR_SO = 45  # minutes


@dataclass(frozen=True, slots=True)
class Difference:
    here: str  # to follow the event's name: "is on Friday"
    there: str  # "on Monday"
    proposals: tuple[Proposal, ...] = ()


def difference(story: Story, timing: Timing, canon: Timing) -> Difference | None:
    if timing.date and canon.date:
        return _in_date(story, timing, canon, timing.date, canon.date)
    if timing.hour and canon.hour:
        return _in_hour(timing, canon, timing.hour, canon.hour)
    if timing.length and canon.length:
        return _in_length(timing, canon, timing.length, canon.length)
    if timing.since and canon.since:
        return _in_time_since(story, timing, canon, timing.since, canon.since)
    return None


def _in_date(story: Story, timing: Timing, canon: Timing, own: Date, other: Date) -> Difference | None:
    words = f"is {_dated(timing, own)}", _dated(canon, other)
    shift = timing.days_after - canon.days_after
    for part in _comparable(timing, shift):
        mine, theirs = own[part], other[part]
        if mine is None or theirs is None or mine == (expected := (theirs + shift) % 7 if shift else theirs):
            continue
        proposals = [] if timing.is_in_label else [*redate(timing, own, part, expected, Keep.BIBLE)]
        if not (canon.is_in_label or shift):
            proposals += redate(canon, other, part, mine, Keep.PROSE)
        return Difference(*words, tuple(proposals))
    months = months_of(story, own), months_of(story, other)
    return Difference(*words) if all(months) and not shift and months[0].isdisjoint(months[1]) else None


def _comparable(timing: Timing, shift: int) -> Iterator[Part]:
    if shift:
        yield Part.WEEKDAY
    elif timing.occasion.kind == "birthday":
        yield from (Part.MONTH, Part.DAY)
    else:
        yield from (Part.YEAR, Part.MONTH, Part.DAY, Part.WEEKDAY, Part.SEASON)


def _dated(timing: Timing, date: Date) -> str:
    if days := timing.days_after:
        count = "the day" if abs(days) == 1 else f"{abs(days)} days"
        return f"{count} {'before' if days > 0 else 'after'} {timing.value}"
    is_day = date[Part.WEEKDAY] is not None or date[Part.DAY]
    article = "the " if timing.token.word(-1) == "the" else ""
    return f"{'on' if is_day else 'in'} {article}{timing.value}"


def _in_hour(timing: Timing, canon: Timing, own: TimeOfDay, other: TimeOfDay) -> Difference | None:
    is_done_daily = timing.occasion.kind == timing.occasion.word.lemma and timing.occasion.word.is_verb
    if is_done_daily or own.gap(other) < _AN_HOUR_OR_SO:
        return None
    proposals = (
        restate(timing, own.span, canon.value, Keep.BIBLE),
        restate(canon, other.span, timing.value, Keep.PROSE),
    )
    return Difference(f"is at {timing.value}", f"at {canon.value}", proposals)


def _in_length(timing: Timing, canon: Timing, own: Duration, other: Duration) -> Difference | None:
    is_vague = timing.occasion.word.is_verb and not timing.occasion.details & canon.occasion.details
    if is_vague or own.agrees(other):
        return None
    return Difference(f"lasts {timing.value}", canon.value, swaps(timing, canon, own, other))


def _in_time_since(
    story: Story, timing: Timing, canon: Timing, own: Duration, other: Duration
) -> Difference | None:
    is_brief = max(own.minutes, other.minutes) < UNITS["month"]
    may_have_begun_anew = is_brief or own.least < lapse(story, canon.token, timing.token).most
    if (may_have_begun_anew and not timing.occasion.is_once) or has_kept_pace(
        story, timing, canon, own, other
    ):
        return None
    return Difference(f"is {timing.value}", canon.value, swaps(timing, canon, own, other))


def has_kept_pace(story: Story, timing: Claim, canon: Claim, own: Duration, other: Duration) -> bool:
    """Whether the time since an event can have grown from one count to the other."""
    on_main_line = timing.in_bible or era(story, timing.passage.setting) is None
    if not (on_main_line if canon.in_bible else same_thread(story, canon.token, timing.token)):
        return True
    passed = lapse(story, canon.token, timing.token)
    # People also round down: "three years" can be nearly four.
    own_most, other_most = (max(each.most, each.minutes + UNITS[each.unit]) for each in (own, other))
    return other.least + passed.least < own_most and own.least < other_most + passed.most


def swaps(timing: Claim, canon: Claim, own: Duration, other: Duration) -> tuple[Proposal, ...]:
    """Each length in the place of the other, if both stand free, as "ten-year" and "last year" do not."""
    if any(each.words[-1].word(-1) == "-" or not (each.number or each.is_exact) for each in (own, other)):
        return ()
    return (
        restate(timing, own.span, other.span.text.lower(), Keep.BIBLE),
        restate(canon, other.span, own.span.text.lower(), Keep.PROSE),
    )
