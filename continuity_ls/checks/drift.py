"""The comparison that most checks share: one value holds at a time, unless the text explains a change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from canon_store import Verdict
from continuity_ls.checks.conflicts import Conflict, Proposal
from continuity_ls.findings import Code
from continuity_ls.reading.claims import Claim
from continuity_ls.story.chronology import where
from continuity_ls.story.history import rulings
from continuity_ls.story.story import Story

C = TypeVar("C", bound=Claim)
_AMBIGUOUS = 0.5  # keeps a hedged difference to a hint


@dataclass(frozen=True, slots=True)
class Drift(Generic[C]):
    claim: C
    canon: C
    confidence: float

    @property
    def there(self) -> str:
        """Where the canon stands, to end a message with."""
        return where(self.canon.token, self.claim.token)

    def conflict(self, code: Code, message: str, *proposals: Proposal, reliability: float = 0.95) -> Conflict:
        """`reliability` is how often such a difference is an error, when both sides were read rightly."""
        claim, canon = self.claim, self.canon
        return Conflict(
            code=code,
            message=message,
            at=claim.span,
            evidence=(canon.span,),
            confidence=self.confidence * reliability,
            subject=claim.subject,
            point=f"{claim.aspect} {claim.value}, not {canon.value}",
            against=canon,
            proposals=proposals,
        )


def drifts(story: Story, history: Sequence[C]) -> Iterator[Drift[C]]:
    """The claims in a history that differ from canon with no explanation."""
    if all(claim.agrees(history[0]) and history[0].agrees(claim) for claim in history):
        return
    for ruling in rulings(story, history):
        if ruling.canon and ruling.verdict in (Verdict.DRIFT, Verdict.AMBIGUOUS):
            claim, canon = ruling.observation.value, ruling.canon.value
            confidence = claim.weight * canon.weight
            yield Drift(
                claim, canon, confidence if ruling.verdict is Verdict.DRIFT else min(confidence, _AMBIGUOUS)
            )
