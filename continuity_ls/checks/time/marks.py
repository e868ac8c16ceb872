"""The marks that a manuscript makes on its own calendar: dates, and steps from one to the next."""

from collections.abc import Iterator
from itertools import islice

from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.time.present import Now, is_dateline
from continuity_ls.reading.readers.time.steps import Step
from continuity_ls.reading.tokens import Token
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

Mark = Now | Step
_REACH = 8  # scenes


def marks_in(story: Story, setting: Setting) -> list[Mark]:
    """In the order that they take effect."""
    marks = [
        claim for passage in story.passages(setting) for claim in passage.claims if isinstance(claim, Mark)
    ]
    return sorted(marks, key=lambda mark: _turn(mark.token, isinstance(mark, Step)))


def _turn(word: Token, is_step: bool = False) -> tuple[int, int, bool, int]:
    """In "On Monday, two days later" the step comes first, as does one that a dateline stands over."""
    if is_dateline(word.passage) and not is_step:
        return word.passage.index + 1, 0, True, -1
    return word.passage.index, word.sentence.index, not is_step, word.i


def marks_before(story: Story, word: Token) -> Iterator[Mark]:
    """The marks that lead up to a word, nearest first, as far back as the story runs in order."""
    setting = word.passage.setting
    own = reversed(marks_in(story, setting))
    yield from (mark for mark in own if _turn(mark.token, isinstance(mark, Step)) < _turn(word))
    for earlier in islice(story.beyond(setting, -1), _REACH):
        if not earlier.in_bible and era(story, earlier) == era(story, setting):
            yield from reversed(marks_in(story, earlier))
