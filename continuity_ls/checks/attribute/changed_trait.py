"""A person or animal whose looks, job or origin change with no explanation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from canon_store import Change
from continuity_ls.checks.attribute.dimensions import dimension
from continuity_ls.checks.attribute.explanations import is_explained, is_greying
from continuity_ls.checks.attribute.strays import belonging
from continuity_ls.checks.attribute.witnesses import descriptions, sameness, support, weighed
from continuity_ls.checks.attribute.wording import differing
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import Drift, drifts
from continuity_ls.checks.novels import is_novel
from continuity_ls.checks.registry import each_history
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.trait import Glimpse, Sign, Trait
from continuity_ls.story.story import Story

_SEVERAL = ("subject", "instrument", "town", "site")
_CONTESTED = 0.88
_BORNE_OUT = 0.6  # what is left of a doubt when the other value is given again and again
_UNSURE, _SURE = 0.8, 0.95  # a novel's greatest confidence, unless both sides are read so surely
_LOOSE = 0.6  # of a value that a novel need not mean as a change


@each_history(Trait)
def changed_trait(story: Story, claims: Sequence[Trait]) -> Iterator[Conflict]:
    history = descriptions(story, claims)
    if not history or frozenset.intersection(*(claim.families for claim in history)):
        return
    history = [weighed(story, claim) for claim in history]
    found = list(drifts(story, [claim for claim in history if not _is_too_broad(claim, history)]))
    drifting = {drift.claim for drift in found if not (drift.claim.in_bible and _is_allowed(drift, ()))}
    settled = [claim for claim in history if claim.stance.is_so and claim not in drifting]
    slips = [
        drift
        for drift in found
        if not _is_allowed(drift, settled) and not is_explained(story, drift.claim, drift.canon)
    ]
    for drift in _odd_one_out(slips, history):
        conflict = differing(replace(drift, confidence=1.0))
        confidence = _confidence(story, drift, history, conflict.confidence)
        if is_novel(story) and not drift.canon.in_bible:
            confidence = _in_a_novel(story, drift, history, confidence)
        yield replace(conflict, confidence=confidence)


@each_history(Sign)
def changed_sign(story: Story, signs: list[Sign]) -> Iterable[Conflict]:
    return changed_trait(story, [*signs])


@each_history(Glimpse)
def changed_stranger(story: Story, glimpses: list[Glimpse]) -> Iterable[Conflict]:
    return changed_trait(story, [*glimpses])


def _is_too_broad(claim: Trait, history: Sequence[Trait]) -> bool:
    """As canon, "British" would let someone be both Welsh and Scottish."""
    is_plain = claim.change is Change.UNEXPLAINED and len(claim.families) > 1
    return is_plain and all(map(claim.agrees, history))


def _odd_one_out(slips: list[Drift[Trait]], history: Sequence[Trait]) -> list[Drift[Trait]]:
    """Where the first description stands alone and the rest agree, it is the first that is wrong."""
    if not slips or (canon := slips[0].canon).in_bible or canon.change is not Change.UNEXPLAINED:
        return slips
    usual = [each.claim for each in slips if each.canon is canon and each.claim.agrees(slips[0].claim)]
    if len(_passages(canon, history)) > 1 or len({claim.passage for claim in usual}) < 2:
        return slips
    others = [each for each in slips if each.canon is not canon]
    return (
        [Drift(canon, max(usual, key=lambda claim: claim.weight), 1.0), *others] if canon.bearer else others
    )


def _passages(claim: Trait, history: Sequence[Trait]) -> set[Passage]:
    return {other.passage for other in history if other.agrees(claim) and other.stance.is_so}


def _is_allowed(drift: Drift[Trait], settled: Sequence[Trait]) -> bool:
    """Whether one note or sentence gives both values, or this one has held before and may again."""
    claim, canon = drift.claim, drift.canon
    if claim.in_bible:
        return claim.passage is canon.passage or dimension(claim).ages or claim.dimension in _SEVERAL
    if claim.dimension == "job" and (_is_held_with(claim, canon) or _is_held_with(canon, claim)):
        return True
    return claim.token.sentence is canon.token.sentence or any(
        other.agrees(claim) and _may_recur(other, claim, canon) for other in settled
    )


def _is_held_with(job: Trait, other: Trait) -> bool:
    """As in "tailor and parish clerk"."""
    second = (other.token.word(step) for step in range(2, 6))
    return other.token.word(1) == "and" and job.token.low in second


def _may_recur(earlier: Trait, claim: Trait, canon: Trait) -> bool:
    if earlier.change is Change.TEMPORARY:
        return earlier.passage.setting is claim.passage.setting or _is_dye(earlier)
    is_superseded = canon.change is Change.EXPLAINED and order(earlier.token) < order(claim.token)
    return earlier.in_bible or (is_superseded and not earlier.stance.long_ago)


def _confidence(story: Story, drift: Drift[Trait], history: Sequence[Trait], reliability: float) -> float:
    claim, canon = drift.claim, drift.canon
    if claim.stance.hedged:
        return drift.confidence * reliability
    if len(_passages(claim, history)) == 1 < len(_passages(canon, history)):
        reliability = 1 - (1 - reliability) * _BORNE_OUT
    if not canon.in_bible and _has_a_third_value(drift, history):
        reliability *= _CONTESTED
    agreeing = (other for other in history if other.agrees(canon) and other.stance.is_so)
    return (
        reliability
        * support([claim])
        * support(agreeing)
        * min(sameness(story, claim), sameness(story, canon))
    )


def _in_a_novel(story: Story, drift: Drift[Trait], history: Sequence[Trait], confidence: float) -> float:
    """With so many descriptions, and so much time between them, more differences are innocent."""
    claim, canon = drift.claim, drift.canon
    is_vague = claim.value == "dark" and claim.dimension == "eye_colour"
    has_greyed = is_greying(claim) and claim.passage.setting.order > canon.passage.setting.order
    if is_vague or has_greyed or claim.aspect == "studies" or claim.dimension == "nationality":
        confidence *= _LOOSE
    theirs = belonging(story, claim)
    is_sure = any(
        min(theirs * claim.sure, belonging(story, other) * other.sure) >= _SURE
        for other in history
        if other.agrees(canon)
    )
    return confidence if is_sure else min(confidence * theirs, _UNSURE)


def _has_a_third_value(drift: Drift[Trait], history: Sequence[Trait]) -> bool:
    """Someone who seems to have three is probably being given other people's."""
    plain = (
        other
        for other in history
        if other.is_fact and other.stance.is_so and other.change is Change.UNEXPLAINED
    )
    return any(not (other.agrees(drift.claim) or other.agrees(drift.canon)) for other in plain)


def _is_dye(claim: Trait) -> bool:
    return claim.dimension == "hair_colour" and claim.families <= listed("dyes")
