"""One event with two dates, hours or lengths, or two counts of the time since."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_history
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.seasons import months_of
from continuity_ls.checks.time.wording import HINT, conflict, redate, relength
from continuity_ls.findings import Keep
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.dates import Part, dates_in
from continuity_ls.reading.durations import UNITS
from continuity_ls.reading.readers.time.timings import Milestone, Timing
from continuity_ls.story.chronology import branch, same_thread, where
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

_RESCHEDULING = lexicon.words("occasions", "rescheduling")
_NEARBY = 5000  # words, within which "the party" is still the same party
_CLOSE = 1500  # words, for what is done often
_RIVALS = 6  # earlier tellings to compare with
_AN_HOUR_OR_SO = 45  # minutes


@dataclass(frozen=True, slots=True)
class _Difference:
    here: str
    there: str
    proposals: tuple[Proposal, ...] = ()


@each_history(Milestone)
def milestone_told_two_ways(story: Story, history: list[Milestone]) -> Iterator[Conflict]:
    yield from told_two_ways(story, [*history])


@each_history(Timing)
def told_two_ways(story: Story, history: list[Timing]) -> Iterator[Conflict]:
    accepted: list[Timing] = []
    for timing in (timing for timing in history if timing.stance.is_so):
        found = _against_earlier(story, timing, accepted)
        if found:
            yield found
        if not found or found.confidence <= HINT:
            accepted.append(timing)


def _against_earlier(story: Story, timing: Timing, accepted: list[Timing]) -> Conflict | None:
    compare, given = next(pair for pair in _COMPARISONS if pair[1](timing))
    rivals = [other for other in accepted if given(other)]
    rivals = [other for other in rivals[-_RIVALS:] if _may_be_one(story, timing, other)]
    differences = [(other, compare(story, timing, other)) for other in rivals]
    if not timing.occasion.is_once and not all(difference for _, difference in differences):
        return None
    for canon, difference in differences:
        if difference and not _is_explained(story, timing, canon):
            message = _message(timing, canon, difference)
            return conflict(timing, canon, message, _reliability(story, timing, canon), difference.proposals)
    return None


def _message(timing: Timing, canon: Timing, difference: _Difference) -> str:
    there = where(canon.token, timing.token)
    if timing.occasion.is_once or not timing.occasion.word.is_verb:
        return f"{timing.occasion.name} {difference.here} here, but {difference.there} {there}."
    return f"This says “{timing.span.text}”, but it is {difference.there} {there}."


def _may_be_one(story: Story, timing: Timing, other: Timing) -> bool:
    return (
        timing.occasion.may_be(other.occasion)
        and timing.token.sentence is not other.token.sentence
        and branch(story, timing.token) == branch(story, other.token)
        and (timing.occasion.is_once or _is_retold(timing, other))
    )


def _is_retold(timing: Timing, other: Timing) -> bool:
    """Whether something that can happen again is being told again, rather than happening again."""
    word = timing.occasion.word
    if timing.in_bible or _is_habit(timing) != _is_habit(other):
        return False
    if _is_habit(timing):
        return any(each.token.sentence.has({"only"}) for each in (timing, other))
    if not word.is_verb or timing.since:
        return True
    if not timing.occasion.is_particular:
        return False
    has_year = all(each.date and each.date[Part.YEAR] for each in (timing, other))
    is_recalled = timing.stance.earlier or (
        (word.quoted or word.dep in ("advcl", "relcl")) and word.tag == "VBD"
    )
    is_planned = all(_is_plan(each) for each in (timing, other))
    return (
        (has_year and (other.in_bible or is_recalled)) or (is_recalled and not _is_plan(other)) or is_planned
    )


def _is_habit(timing: Timing) -> bool:
    return timing.date is not None and (timing.value.endswith("days") or timing.token.word(-1) == "every")


def _is_plan(timing: Timing) -> bool:
    verb = timing.occasion.word
    return verb.quoted and [*syntax.auxiliaries(verb), verb][0].tag in ("VBZ", "VBP", "MD")


def _is_explained(story: Story, timing: Timing, canon: Timing) -> bool:
    """Whether the text moves the event, or sets one telling right by the other."""
    if canon.passage is timing.passage and canon.token.speaker == timing.token.speaker:
        return timing.token.quoted or not timing.occasion.is_once
    around = story.around(timing.passage, 1, 2)
    is_corrected = any(canon.value.removesuffix(" ago") in p.paragraph.text for p in around)
    if is_corrected and timing.token.quoted:
        return True
    if not (timing.date or timing.hour) or timing.stance.earlier or syntax.verb_of(timing.token).tag == "VBD":
        return False
    moves = story.words(lexicon.words("occasions", "postponing"))
    near = [sentence for passage in around for sentence in passage.sentences if sentence.has(_RESCHEDULING)]
    named = {timing.occasion.kind, timing.occasion.word.lemma}
    return any(
        sentence.has(named) or dates_in(repr(sentence)) for sentence in (*near, *(w.sentence for w in moves))
    )


def _reliability(story: Story, timing: Timing, canon: Timing) -> float:
    if timing.occasion.is_once and canon.occasion.is_once and _is_named(story, timing):
        return 0.97
    words = lapse(story, canon.token, timing.token).words
    is_particular = (
        timing.occasion.is_once or not timing.occasion.word.is_verb or timing.since or canon.in_bible
    )
    has_details = bool(timing.occasion.details & canon.occasion.details)
    return 0.97 if words < (_NEARBY if is_particular or has_details else _CLOSE) else HINT


def _is_named(story: Story, timing: Timing) -> bool:
    return bool(story.entity(timing.subject) or "'s " in timing.subject or timing.occasion.details)


def _dates_differ(story: Story, timing: Timing, canon: Timing) -> _Difference | None:
    own, other = timing.date, canon.date
    assert own and other
    shift = timing.days_after - canon.days_after
    parts = (Part.WEEKDAY,) if shift else (Part.YEAR, Part.MONTH, Part.DAY, Part.WEEKDAY, Part.SEASON)
    for part in (
        part for part in parts if part is Part.DAY or part is Part.MONTH or timing.occasion.kind != "birthday"
    ):
        mine, theirs = own[part], other[part]
        if mine is None or theirs is None or mine == (expected := (theirs + shift) % 7 if shift else theirs):
            continue
        proposals = [*redate(timing, own, part, expected, Keep.BIBLE)] if not timing.is_in_label else []
        if not (canon.is_in_label or shift):
            proposals += redate(canon, other, part, mine, Keep.PROSE)
        return _Difference(f"is {_dated(timing)}", _dated(canon), tuple(proposals))
    mine_months, their_months = months_of(story, own), months_of(story, other)
    if mine_months and their_months and not shift and mine_months.isdisjoint(their_months):
        return _Difference(f"is {_dated(timing)}", _dated(canon))
    return None


def _dated(timing: Timing) -> str:
    assert timing.date
    if days := timing.days_after:
        count = "the day" if abs(days) == 1 else f"{abs(days)} days"
        return f"{count} {'before' if days > 0 else 'after'} {timing.value}"
    is_day = timing.date[Part.WEEKDAY] is not None or timing.date[Part.DAY]
    article = "the " if timing.token.word(-1) == "the" else ""
    return f"{'on' if is_day else 'in'} {article}{timing.value}"


def _hours_differ(story: Story, timing: Timing, canon: Timing) -> _Difference | None:
    own, other = timing.hour, canon.hour
    assert own and other
    if own.gap(other) < _AN_HOUR_OR_SO or (timing.occasion.word.is_verb and not timing.occasion.is_once):
        return None
    proposals = (
        restate(timing, own.span, canon.value, Keep.BIBLE),
        restate(canon, other.span, timing.value, Keep.PROSE),
    )
    return _Difference(f"is at {timing.value}", f"at {canon.value}", proposals)


def _lengths_differ(story: Story, timing: Timing, canon: Timing) -> _Difference | None:
    own, other = timing.length, canon.length
    assert own and other
    if own.agrees(other) or (
        timing.occasion.word.is_verb and not timing.occasion.details & canon.occasion.details
    ):
        return None
    proposals = (*relength(timing, own, other, Keep.BIBLE), *relength(canon, other, own, Keep.PROSE))
    return _Difference(f"lasts {timing.value}", canon.value, proposals)


def _lapses_differ(story: Story, timing: Timing, canon: Timing) -> _Difference | None:
    own, other = timing.since, canon.since
    assert own and other
    on_main_line = timing.in_bible or era(story, timing.passage.setting) is None
    if not (on_main_line if canon.in_bible else same_thread(story, canon.token, timing.token)):
        return None
    if not timing.occasion.is_once and max(own.minutes, other.minutes) < UNITS["month"]:
        return None
    passed = lapse(story, canon.token, timing.token)
    if not timing.occasion.is_once and own.least < passed.most:
        return None  # it may have begun anew
    # People also round down: "three years" can be nearly four.
    own_most, other_most = (max(each.most, each.minutes + UNITS[each.unit]) for each in (own, other))
    if other.least + passed.least < own_most and own.least < other_most + passed.most:
        return None
    proposals = (*relength(timing, own, other, Keep.BIBLE), *relength(canon, other, own, Keep.PROSE))
    return _Difference(f"is {timing.value}", canon.value, proposals)


_COMPARISONS: tuple[
    tuple[Callable[[Story, Timing, Timing], _Difference | None], Callable[[Timing], object]], ...
] = (
    (_dates_differ, lambda timing: timing.date),
    (_hours_differ, lambda timing: timing.hour),
    (_lengths_differ, lambda timing: timing.length),
    (_lapses_differ, lambda timing: timing.since),
)
