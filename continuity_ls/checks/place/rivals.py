"""Which earlier claim one differs from, where it is not certain that any two are about one thing."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from canon_store import Change
from continuity_ls.checks.drift import Drift
from continuity_ls.reading.claims import Claim
from continuity_ls.story.chronology import holds
from continuity_ls.story.story import Story

C = TypeVar("C", bound=Claim)
_MOST = 30  # earlier claims to compare each with


def rivalries(
    story: Story, claims: Sequence[C], chance: Callable[[Story, C, C], float]
) -> Iterator[Drift[C]]:
    """`chance` says how surely an earlier and a later claim must agree. A value is reported once."""
    told: list[C] = []
    for claim in claims:
        if claim.stance.is_so and not claim.stance.hedged:
            alike = [(odds, canon) for canon in told[:_MOST] if (odds := chance(story, canon, claim))]
            if claim.change is Change.EXPLAINED:
                told = [canon for canon in told if all(canon is not each for _, each in alike)]
            elif not any(canon.value == claim.value and not claim.in_bible for _, canon in alike):
                yield from _surest(story, claim, alike)
            told.append(claim)


def _surest(story: Story, claim: C, alike: list[tuple[float, C]]) -> Iterator[Drift[C]]:
    drifts = (
        Drift(claim, canon, odds * min(claim.weight, canon.weight))
        for odds, canon in alike
        if not claim.agrees(canon)
        and canon.token.sentence is not claim.token.sentence
        and holds(story, canon, claim.token)
    )
    yield from filter(None, [max(drifts, key=lambda drift: drift.confidence, default=None)])
