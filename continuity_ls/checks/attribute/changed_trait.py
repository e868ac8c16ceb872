"""A person or animal whose looks, job or origin change with no explanation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from canon_store import Change
from continuity_ls.checks.attribute.dimensions import dimension
from continuity_ls.checks.attribute.explanations import is_explained
from continuity_ls.checks.attribute.wording import differing
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import Drift, drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.trait import Sign, Trait
from continuity_ls.story.story import Story

_SEVERAL = ("subject", "instrument", "town", "site")
_HEARSAY = 0.6  # "she claimed that she was a nurse"
_CERTAIN = 0.97  # a subject that is named outright
_USUAL = 3  # mentions
_MISTAKEN = 0.55  # of a pronoun, when the trait is that of someone else present


@each_history(Trait)
def changed_trait(story: Story, history: Sequence[Trait]) -> Iterator[Conflict]:
    found = list(drifts(story, history))
    drifting = {drift.claim for drift in found if not (drift.claim.in_bible and _is_allowed(drift, ()))}
    settled = [claim for claim in history if claim.stance.is_so and claim not in drifting] if found else []
    for drift in found:
        if not _is_allowed(drift, settled) and not is_explained(story, drift.claim, drift.canon):
            yield differing(replace(drift, confidence=_confidence(story, drift, history)))


@each_history(Sign)
def changed_sign(story: Story, history: list[Sign]) -> Iterable[Conflict]:
    return changed_trait(story, [*history])


def _is_allowed(drift: Drift[Trait], settled: Sequence[Trait]) -> bool:
    """Whether one note or sentence gives both values, or this one has held before and may again."""
    claim, canon = drift.claim, drift.canon
    if claim.in_bible:
        return claim.passage is canon.passage or dimension(claim).ages or claim.dimension in _SEVERAL
    return claim.token.sentence is canon.token.sentence or any(
        other.agrees(claim) and _may_recur(other, claim, canon) for other in settled
    )


def _may_recur(earlier: Trait, claim: Trait, canon: Trait) -> bool:
    if earlier.change is Change.TEMPORARY:
        return earlier.passage.setting is claim.passage.setting or _is_dye(earlier)
    is_superseded = canon.change is Change.EXPLAINED and order(earlier.token) < order(claim.token)
    return earlier.in_bible or (is_superseded and not earlier.stance.long_ago)


def _confidence(story: Story, drift: Drift[Trait], history: Sequence[Trait]) -> float:
    """A doubt over whom a pronoun means grows if the trait fits a bystander, and shrinks if it fits none."""
    claim, canon = drift.claim, drift.canon
    if claim.stance.hedged:
        return drift.confidence
    support = max(other.sure for other in history if other.agrees(canon) and other.stance.is_so)
    trust = claim.stance.trust * canon.stance.trust
    if claim.stance.frame is Mode.SAID and not claim.token.quoted:
        trust *= _HEARSAY
    if support < _CERTAIN and sum(other.agrees(claim) for other in history) >= _USUAL:
        trust *= _MISTAKEN  # the odd one out is the first, and that rests on a pronoun
    return trust * _sureness(story, claim, claim.sure) * _sureness(story, canon, support)


def _sureness(story: Story, claim: Trait, sure: float) -> float:
    if sure >= _CERTAIN:
        return sure
    return sure * _MISTAKEN if _fits_bystander(story, claim) else float(sure**0.75)


def _fits_bystander(story: Story, claim: Trait) -> bool:
    passages = story.around(claim.passage, before=2)
    others = {token.entity.name for passage in passages for token in passage.tokens if token.entity}
    return any(
        theirs.agrees(claim)
        for name in sorted(others - {claim.subject})
        for theirs in story.claims(Trait, name, claim.aspect)
    )


def _is_dye(claim: Trait) -> bool:
    return claim.dimension == "hair_colour" and claim.families <= listed("dyes")
