"""One event with two dates, hours or lengths, or two counts of the time since."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_history
from continuity_ls.checks.time.differences import Difference, difference
from continuity_ls.checks.time.lapse import NEARBY, lapse
from continuity_ls.checks.time.wording import HINT, conflict
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.dates import Part, dates_of
from continuity_ls.reading.durations import DAY, UNITS
from continuity_ls.reading.readers.time.timings import Milestone, Timing
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story.chronology import branch, where
from continuity_ls.story.story import Story

_POSTPONING, _RESCHEDULING, _REPEATING = (
    lexicon.words("occasions", name) for name in ("postponing", "rescheduling", "repeating")
)
_CLOSE = 1500  # words, within which "he had come" is still the same coming
_RIVALS = 6  # earlier tellings to compare with


@each_history(Milestone)
def milestone_told_two_ways(story: Story, history: list[Milestone]) -> Iterator[Conflict]:
    return _told_two_ways(story, history)


@each_history(Timing)
def event_told_two_ways(story: Story, history: list[Timing]) -> Iterator[Conflict]:
    return _told_two_ways(story, history)


def _told_two_ways(story: Story, history: Sequence[Timing]) -> Iterator[Conflict]:
    accepted: defaultdict[tuple[bool, ...], list[Timing]] = defaultdict(list)
    for timing in (timing for timing in history if timing.stance.is_so):
        alike = accepted[bool(timing.date), bool(timing.hour), bool(timing.length)]
        found = _against(story, timing, alike[-_RIVALS:])
        if found:
            yield found
        if not found or found.confidence <= HINT:
            alike.append(timing)


def _against(story: Story, timing: Timing, earlier: list[Timing]) -> Conflict | None:
    rivals = {
        other: difference(story, timing, other) for other in earlier if _may_be_one(story, timing, other)
    }
    if not timing.occasion.is_once and not all(rivals.values()):
        return None
    for canon, found in rivals.items():
        if found and not (is_corrected(story, timing, canon) or is_moved(story, timing)):
            reliability = _reliability(story, timing, canon)
            return conflict(timing, canon, _message(timing, canon, found), reliability, found.proposals)
    return None


def _message(timing: Timing, canon: Timing, found: Difference) -> str:
    there = f"{found.there} {where(canon.token, timing.token)}"
    if timing.occasion.is_once or not timing.occasion.word.is_verb:
        return f"{timing.occasion.name} {found.here} here, but {there}."
    return f"This says “{timing.span.text}”, but it is {there}."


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
    if timing.in_bible or any(token.low in _REPEATING for token in word.subtree()):
        return False
    if _is_habit(timing) or _is_habit(other):
        is_sole = any(each.token.sentence.has({"only"}) for each in (timing, other))
        return _is_habit(timing) and _is_habit(other) and is_sole
    if not word.is_verb or timing.since or timing.days_after:
        return True
    is_recalled = timing.stance.earlier or (
        word.tag == "VBD" and (word.quoted or word.dep in ("advcl", "relcl"))
    )
    has_years = all(each.date and each.date[Part.YEAR] for each in (timing, other))
    is_on_record = has_years and (other.in_bible or bool(timing.occasion.details & other.occasion.details))
    is_same = _is_plan(timing) if _is_plan(other) else is_recalled or is_on_record
    return is_same and timing.occasion.is_particular


def _is_habit(timing: Timing) -> bool:
    return timing.date is not None and (timing.value.endswith("days") or timing.token.word(-1) == "every")


def _is_plan(timing: Timing) -> bool:
    verb = timing.occasion.word
    return verb.quoted and syntax.finite(verb).tag in ("VBZ", "VBP", "MD")


def is_corrected(story: Story, timing: Timing, canon: Timing) -> bool:
    """Whether the two stand so close that the writer must mean them both."""
    if canon.passage is timing.passage and canon.token.speaker == timing.token.speaker:
        return timing.token.quoted or not timing.occasion.is_once
    said = canon.value.removesuffix(" ago")
    return timing.token.quoted and any(said in p.paragraph.text for p in story.around(timing.passage, 1, 2))


def is_moved(story: Story, timing: Timing) -> bool:
    """Whether the text puts a coming event off, or brings it forward."""
    is_past = timing.stance.earlier or (timing.token.quoted and syntax.verb_of(timing.token).tag == "VBD")
    if is_past or not (timing.date or timing.hour) or timing.occasion.kind in ("birth", "death"):
        return False
    around = story.around(timing.passage, 1, 2)
    near = [sentence for passage in around for sentence in passage.sentences if sentence.has(_RESCHEDULING)]
    far = [word.sentence for word in story.words(_POSTPONING)]
    named = {timing.occasion.kind, timing.occasion.word.lemma}
    return any(sentence.has(named) for sentence in (*near, *far)) or any(map(_has_a_date, near))


def _has_a_date(sentence: Sentence) -> bool:
    return any(words[0].sentence is sentence for _, words in dates_of(sentence.passage))


def _reliability(story: Story, timing: Timing, canon: Timing) -> float:
    event = timing.occasion
    is_named = story.entity(event.subject) or "'s " in event.subject or event.details
    if event.is_once and canon.occasion.is_once and is_named:
        return 0.97
    passed = lapse(story, canon.token, timing.token)
    # A meal or a meeting comes round again.
    has_come_round = (timing.hour and passed.told > DAY) or (timing.date and passed.told > UNITS["week"])
    if has_come_round and not (event.is_once or canon.in_bible or timing.stance.earlier or _is_habit(timing)):
        return HINT
    if event.is_once or not event.word.is_verb or timing.since:
        return 0.93 if passed.words < NEARBY else HINT
    is_picked_out = canon.in_bible or event.details & canon.occasion.details
    return 0.84 if passed.words < (NEARBY if is_picked_out else _CLOSE) else HINT
