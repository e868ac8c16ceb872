"""Someone who is in two places on one occasion."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code
from continuity_ls.reading.readers.places.presence import Presence
from continuity_ls.story.story import Story

_RELIABILITY = 0.8  # one night leaves time to move
_ALIBI = 0.5  # and what people say of where they were is often meant to be untrue


@each_history(Presence)
def two_places(story: Story, history: list[Presence]) -> Iterator[Conflict]:
    for drift in drifts(story, history):
        claim, canon = drift.claim, drift.canon
        message = f"{claim.subject} is {claim.value} on {claim.aspect} here, but {canon.value} {drift.there}."
        is_alibi = claim.token.quoted or canon.token.quoted
        yield drift.conflict(Code.PLACE, message, reliability=_ALIBI if is_alibi else _RELIABILITY)
