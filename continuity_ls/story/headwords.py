"""Words a claim as a style sheet would. A reader's own aspect and value are chosen for comparing."""

import re

from continuity_ls.reading.claims import Claim
from continuity_ls.reading.readers.conditions import Condition
from continuity_ls.reading.readers.limits.bans import Limit
from continuity_ls.reading.readers.time.timings import Milestone
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.readers.wounds import SOUND, Wound

_LOOSE = re.compile(r" (-|['’]s\b|,)(?:(?<=-) )?")  # the parser sets these apart from their words
_MILESTONES = {"birth": "born", "death": "died", "founding": "founded", "birthday": "birthday"}


def entry(claim: Claim) -> tuple[str, str]:
    """The attribute and value to show."""
    match claim:
        case Wound():
            return claim.value, "uninjured" if claim.harm == SOUND else claim.outcome
        case Condition(side=side) if side and not claim.is_over:
            return f"{side.low} {side.word(1)}", "missing"
        case Milestone(occasion=occasion):
            return _milestone(claim, occasion.kind), claim.value
        case Limit():
            return claim.aspect.replace("never", "does not"), _LOOSE.sub(r"\1", claim.value)
        case Trait(aspect="species") if len(claim.families) == 1:
            return claim.aspect, min(claim.families)  # a beagle is a dog, and "beagle" is its breed
    return claim.aspect, claim.value


def _milestone(claim: Milestone, kind: str) -> str:
    if claim.length:
        return f"length of {kind}"
    if kind in _MILESTONES:
        return _MILESTONES[kind]
    measure = "date" if claim.date else "time"
    return measure if claim.subject == f"the {kind}" else f"{measure} of {kind}"
