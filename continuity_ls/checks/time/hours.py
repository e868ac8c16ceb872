"""A time of day that does not fit the one given just before it."""

from collections.abc import Iterator
from itertools import pairwise

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.time.wording import conflict
from continuity_ls.reading.durations import DAY, HOUR
from continuity_ls.reading.passages import Setting, order
from continuity_ls.reading.readers.time.hours import Hour
from continuity_ls.reading.readers.time.present import PASSING, Manner, Now
from continuity_ls.reading.readers.time.steps import Step
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Form

_MOMENT = 250  # words, within which the light cannot change unremarked
_SLACK = 3 * HOUR
_SAME_STRETCH = 600  # words, within which the clock only runs on


@each_scene
def hours_do_not_follow(story: Story, setting: Setting) -> Iterator[Conflict]:
    passages = story.passages(setting)
    hours = [claim for passage in passages for claim in passage.claims if isinstance(claim, Hour)]
    for earlier, hour in pairwise(sorted(hours, key=lambda claim: order(claim.token))):
        stretch = passages[earlier.passage.index : hour.passage.index + 1]
        if sum(len(passage.tokens) for passage in stretch[1:-1]) > _SAME_STRETCH:
            continue
        start, end = order(earlier.token), order(hour.token.sentence.tokens[-1])
        words = [word for passage in stretch for word in passage.tokens if start < order(word) <= end]
        marks = [
            c
            for p in stretch
            for c in p.claims
            if isinstance(c, Step | Now) and start < order(c.token) <= end
        ]
        steps = [mark for mark in marks if isinstance(mark, Step) and mark.duration]
        if len(words) > _SAME_STRETCH or any(_leaves_the_day(mark) for mark in marks):
            continue
        if earlier.time.is_exact and hour.time.is_exact:
            yield from _by_the_clock(earlier, hour, steps)
        elif hour.manner is Manner.IN_PASSING:
            yield from _by_the_light(earlier, hour, steps, words)


def _leaves_the_day(mark: Step | Now) -> bool:
    return isinstance(mark, Now) or (mark.days != 0 and (mark.duration is None or mark.most >= DAY))


def _by_the_light(earlier: Hour, hour: Hour, steps: list[Step], words: list[Token]) -> Iterator[Conflict]:
    is_slug = earlier.passage.paragraph.form is Form.SLUG
    is_one_sentence = earlier.token.sentence is hour.token.sentence
    narration = (word.lemma for word in words if not word.quoted)
    may_have_passed = not (is_slug or is_one_sentence) and not PASSING["long_while"].isdisjoint(narration)
    is_apart = earlier.time.gap(hour.time) > (0 if is_slug else _SLACK) + sum(step.most for step in steps)
    is_broad = hour.time.latest - hour.time.earliest > DAY / 2  # daylight, or the night sky
    is_plain = is_broad and earlier.time.gap(hour.time) > HOUR and not steps
    if (is_apart or is_plain) and not may_have_passed and (is_slug or len(words) < _MOMENT):
        message = f"“{hour.value.capitalize()}” does not fit “{earlier.value}” just before it."
        yield conflict(hour, earlier, message, 0.8 if is_slug or earlier.passage is hour.passage else 0.7)


def _by_the_clock(earlier: Hour, hour: Hour, steps: list[Step]) -> Iterator[Conflict]:
    if earlier.token.quoted or (hour.token.quoted and earlier.manner is Manner.MOVED_TO):
        return
    if (
        earlier.time.words[0].word(-1) in ("until", "till")
        and earlier.token.head.head.lemma not in PASSING["long_while"]
    ):
        return  # "he had until noon"
    passed, back = earlier.time.until(hour.time), hour.time.until(earlier.time)
    is_stated = hour.manner is Manner.STATED
    is_pinned = bool(steps) and steps[-1].least > 0 and steps[-1].token.sentence is hour.token.sentence
    is_journey = (
        len(steps) == 1 and steps[0].token.head.lemma in ("take", "last") and earlier.passage is hour.passage
    )
    if steps and (is_stated or is_pinned or is_journey) and hour.passage.index - earlier.passage.index < 4:
        least = sum(step.duration.least for step in steps if step.duration and step.duration.is_exact)
        most = sum(step.most for step in steps)
        spare = max(10, most / 4) if is_pinned else 2 * HOUR if earlier.passage is hour.passage else DAY
        if not least - 5 <= passed <= most + spare:
            lengths = " and ".join(step.duration.span.text.lower() for step in steps if step.duration)
            message = f"It is {hour.value} here, but that is not {lengths} after {earlier.value}."
            yield conflict(hour, earlier, message, 0.8, also=steps)
    elif is_stated and earlier.manner is Manner.STATED and 5 <= back <= _SLACK and not steps:
        message = f"It is {hour.value} here, but already {earlier.value} earlier in this scene."
        yield conflict(hour, earlier, message, 0.8)
