"""A novel has so many namesakes, years and pronouns that some rules are less often right in it."""

from dataclasses import replace

from continuity_ls.checks.clashes.pairing import size
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.findings import Code
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Role

_BOOK, _NOVEL = 10, 11  # the sizes of 512 and 1,024 sentences
_MISLED = (Code.RELATIONSHIP, Code.PLACE, Code.TIME)
_LEFT = 0.75  # of a confidence, so that only one of 0.8 stays an alarm


@derived
def is_a_book(story: Story) -> bool:
    return size(story, Role.MANUSCRIPT) >= _BOOK


@derived
def is_novel(story: Story) -> bool:
    return size(story, Role.MANUSCRIPT) >= _NOVEL


def allowing_for_length(story: Story, conflict: Conflict) -> Conflict:
    """The conflict, less surely if it lies between two scenes of a novel. The bible is as sure as ever."""
    is_noted = any(span.passage.in_bible for span in (conflict.at, *conflict.evidence))
    if conflict.code not in _MISLED or is_noted or not is_novel(story):
        return conflict
    return replace(conflict, confidence=round(conflict.confidence * _LEFT, 3))
