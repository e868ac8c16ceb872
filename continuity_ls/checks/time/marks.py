"""The marks that a manuscript makes on its own calendar: dates, and steps from one to the next."""

from collections.abc import Iterator

from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.time.present import Now, Step
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

Mark = Now | Step
_REACH = 8  # scenes


def marks_in(story: Story, setting: Setting) -> list[Mark]:
    """In the order that they take effect: in "On Monday, two days later" the step comes first."""
    marks = [
        claim for passage in story.passages(setting) for claim in passage.claims if isinstance(claim, Mark)
    ]
    return sorted(
        marks, key=lambda m: (m.passage.index, m.token.sentence.index, isinstance(m, Now), m.token.i)
    )


def marks_before(story: Story, mark: Mark) -> Iterator[Mark]:
    """The marks that lead up to one, nearest first, as far back as the story runs in order."""
    setting = mark.passage.setting
    own = marks_in(story, setting)
    yield from reversed(own[: own.index(mark)])
    for earlier in reversed(story.settings[max(setting.order - _REACH, 0) : setting.order]):
        if not earlier.in_bible and era(story, earlier) == era(story, setting):
            yield from reversed(marks_in(story, earlier))
