"""Rules on each claim in a history: does it agree with canon, change it, or drift from it?"""

from collections.abc import Sequence
from typing import TypeVar

from canon_store import MAIN, Change, Observation, Ruling, classify
from continuity_ls.reading.claims import Claim
from continuity_ls.story import chronology
from continuity_ls.story.branches import forks
from continuity_ls.story.story import Story

C = TypeVar("C", bound=Claim)
_DOUBTFUL = 0.55  # a claim read less surely than this never becomes canon


def rulings(story: Story, history: Sequence[C]) -> list[Ruling[C]]:
    """Rulings on the claims that bind, bible first and then in story time, each within its own branch."""
    binding = [claim for claim in history if claim.stance.is_so and not claim.stance.long_ago]
    binding.sort(key=lambda claim: chronology.position(story, claim.token))
    branch = {claim: chronology.claimed_on(story, claim) for claim in binding}
    found = []
    for own in sorted({*branch.values()}):
        seen = [
            claim
            for claim in binding
            if branch[claim] == own or (branch[claim] == MAIN and _is_inherited(story, claim, own))
        ]
        # Repeats are gathered later, across every kind of finding, so nothing is promoted here.
        ruled = classify(map(_observation, seen), lambda one, other: one.agrees(other), promote_after=None)
        found += [ruling for ruling in ruled if branch[ruling.observation.value] == own]
    return found


def _is_inherited(story: Story, claim: Claim, branch: str) -> bool:
    fork = forks(story).get(branch)
    return fork is None or chronology.position(story, claim.token) < chronology.position(story, fork.anchor)


def _observation(claim: C) -> Observation[C]:
    is_doubtful = claim.stance.hedged or claim.sure < _DOUBTFUL
    change = Change.HEDGED if is_doubtful and claim.change is Change.UNEXPLAINED else claim.change
    return Observation(claim, change, claim.in_bible)
