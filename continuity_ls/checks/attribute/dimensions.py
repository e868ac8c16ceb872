"""How readily each kind of trait changes, and what explains it when it does."""

from dataclasses import dataclass

from continuity_ls.reading import lexicon
from continuity_ls.reading.readers.traits.trait import Trait

_CLOSE = 0.72  # of two shades that one writer might use for the same thing
_VAGUE = 0.88  # "dark" eyes may be dark blue


@dataclass(frozen=True, slots=True)
class Dimension:
    bible: float
    prose: float
    ages: bool = False
    causes: str = ""
    disguises: str = ""


_DIMENSIONS = {name: Dimension(**row) for name, row in lexicon.data("attribute")["dimensions"].items()}


def dimension(claim: Trait) -> Dimension:
    """What is known of changes to a claim's value: a haircut explains short hair, but not long."""
    return _DIMENSIONS.get(f"{claim.dimension} {min(claim.families)}") or _DIMENSIONS[claim.dimension]


def reliability(claim: Trait, canon: Trait) -> float:
    """How often such a difference is an error, when both sides were read rightly."""
    known = dimension(claim)
    pairs = lexicon.data("traits")["neighbours"].get(claim.dimension, "").split()
    is_close = any(f"{a}:{b}" in pairs or f"{b}:{a}" in pairs for a in claim.families for b in canon.families)
    is_vague = "dark" in (claim.value, canon.value) and claim.dimension == "eye_colour"
    if canon.in_bible:
        return known.bible * (_CLOSE if is_close else 1)
    closeness = _CLOSE if claim.dimension == "eye_colour" else _CLOSE**1.5
    return known.prose * (closeness if is_close else _VAGUE if is_vague else 1)
