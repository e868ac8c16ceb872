"""Someone's death put down to two causes, or to two places."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code
from continuity_ls.reading.readers.events.deaths import Demise
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_DEATH = ("die", "dead", "death", "kill", "murder", "body")
_FEW = 12  # someone in no more passages than this, and spoken of with death, is a victim


@each_history(Demise)
def two_deaths(story: Story, history: list[Demise]) -> Iterator[Conflict]:
    for drift in drifts(story, history):
        claim, canon = drift.claim, drift.canon
        if (claim.is_fatal and canon.is_fatal) or _is_victim(story, claim.subject):
            link = "is put down to" if claim.aspect == "manner of death" else "takes place in"
            here, there = (
                side.value if link.endswith("to") else f"the {side.token.low}" for side in (claim, canon)
            )
            message = f"{claim.subject}'s death {link} {here} here, but {there} {drift.there}."
            yield drift.conflict(Code.EVENT, message, reliability=0.88)


def _is_victim(story: Story, name: str) -> bool:
    return story.count(Mention(name)) <= _FEW and any(story.with_all(Mention(name), word) for word in _DEATH)
