"""Someone's death put down to two causes, or to two places."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code
from continuity_ls.reading import syntax
from continuity_ls.reading.readers.events.deaths import MANNER, TOWN, Demise
from continuity_ls.reading.readers.events.tellings import listed
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_FEW = 12  # someone in no more passages than this, and spoken of with death, is a victim
_RELIABILITY = 0.88
_BY_TOWN = 0.75  # one place may lie within the other


@each_history(Demise)
def two_deaths(story: Story, history: list[Demise]) -> Iterator[Conflict]:
    for drift in drifts(story, history):
        claim, canon = drift.claim, drift.canon
        is_dead = (claim.is_fatal and canon.is_fatal) or _is_victim(story, claim.subject)
        if is_dead and claim.passage is not canon.passage:
            if claim.aspect == MANNER:
                told = f"{claim.subject}'s death is put down to {claim.value} here, but to {canon.value}"
            else:
                told = f"{claim.subject} dies {_place(claim)} here, but {_place(canon)}"
            reliability = _BY_TOWN if claim.aspect == TOWN else _RELIABILITY
            yield drift.conflict(Code.EVENT, f"{told} {drift.there}.", reliability=reliability)


def _place(claim: Demise) -> str:
    return f"{syntax.first_conjunct(claim.token).head.low} {syntax.phrase(claim.token).text}"


def _is_victim(story: Story, name: str) -> bool:
    is_minor = story.count(Mention(name)) <= _FEW
    return is_minor and any(story.with_all(Mention(name), word) for word in sorted(listed("death")))
