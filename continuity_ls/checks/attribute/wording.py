"""The conflict between two values of one trait."""

import math
from collections.abc import Iterator

from continuity_ls.checks.attribute.dimensions import reliability
from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.drift import Drift
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.readers.traits.trait import Trait


def differing(drift: Drift[Trait]) -> Conflict:
    claim, canon = drift.claim, drift.canon
    return drift.conflict(
        Code.ATTRIBUTE,
        f"{claim.lead} {claim.worded} here, but {canon.worded} {drift.there}.",
        *_agreeing(claim, canon, Keep.BIBLE),
        *_agreeing(canon, claim, Keep.PROSE),
        reliability=reliability(claim, canon),
    )


def _agreeing(wrong: Trait, right: Trait, keep: Keep) -> Iterator[Proposal]:
    if wrong.words:
        yield restate(wrong, wrong.words, right.in_place_of(wrong.words.text), keep)


def weight(claim: Trait, canon: Trait) -> float:
    """How far two claims can be relied on together. Speakers seldom lie about such things."""
    return math.sqrt(claim.weight * canon.weight)
