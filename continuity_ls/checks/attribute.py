"""A trait that differs from what was established."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.colours import Colour
from continuity_ls.story.story import Story


@each_history(Colour)
def colour_changes(story: Story, history: list[Colour]) -> Iterator[Conflict]:
    for drift in drifts(story, history):
        claim, canon = drift.claim, drift.canon
        yield drift.conflict(
            Code.ATTRIBUTE,
            f"{claim.subject}'s {claim.aspect} is {claim.value} here, but {canon.value} {drift.there}.",
            restate(claim, Span.over(claim.token), canon.value, Keep.BIBLE),
            restate(canon, Span.over(canon.token), claim.value, Keep.PROSE),
        )
