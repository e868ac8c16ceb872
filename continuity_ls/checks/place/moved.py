"""A place that is on another floor, in another town, or in another direction than it was."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.drift import Drift, drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.readers.places.whereabouts import Whereabouts
from continuity_ls.reading.things import sameness
from continuity_ls.story.story import Story

_FEW = 12  # a noun in no more passages than this is likely to stand for one place


@each_history(Whereabouts)
def moved(story: Story, history: list[Whereabouts]) -> Iterator[Conflict]:
    for claims in _by_place(history):
        for drift in drifts(story, claims):
            claim, canon = drift.claim, drift.canon
            if not _is_within(story, claim, canon):
                message = f"{canon.site.label} is {claim.value} here, but {canon.value} {drift.there}."
                reliability = _reliability(story, drift)
                yield drift.conflict(Code.PLACE, message, *_proposals(claim, canon), reliability=reliability)


def _by_place(history: list[Whereabouts]) -> list[list[Whereabouts]]:
    places: list[list[Whereabouts]] = []
    for claim in history:
        if same := next((claims for claims in places if sameness(claims[0].site, claim.site)), None):
            same.append(claim)
        else:
            places.append([claim])
    return places


def _is_within(story: Story, claim: Whereabouts, canon: Whereabouts) -> bool:
    """Whether one town may be part of the other, as when the text writes "Leith, Edinburgh"."""
    return claim.aspect == "town" and bool(story.with_all(*claim.words, *canon.words))


def _reliability(story: Story, drift: Drift[Whereabouts]) -> float:
    """How surely both sides are about one place, and fix it."""
    claim, canon = drift.claim, drift.canon
    first, later = canon.site, claim.site
    if first.name:
        is_from_anywhere = claim.aspect == "distance"
        return 0.55 if is_from_anywhere else 0.92
    is_owned = bool(first.owner) and first.owner == later.owner
    if first.noun == "home" and claim.aspect in ("town", "street") and not canon.in_bible:
        return 0.5  # people move
    if canon.in_bible or (first.sort and first.sort == later.sort):
        return 0.9
    is_rare = story.count(first.noun) <= _FEW
    return 0.85 if is_rare and (is_owned or canon.is_stated) else 0.7 if is_owned and canon.is_stated else 0.4


def _proposals(claim: Whereabouts, canon: Whereabouts) -> Iterator[Proposal]:
    for wrong, right, keep in ((claim, canon, Keep.BIBLE), (canon, claim, Keep.PROSE)):
        if wrong.value_span and right.value_span:
            yield restate(
                wrong, wrong.value_span, _in_the_form_of(right.value_span.text, wrong.value_span.text), keep
            )


def _in_the_form_of(word: str, old: str) -> str:
    """ "North" as "northern", where it replaces "southern"."""
    stem = word.lower().removesuffix("ern")
    if stem not in ("north", "south", "east", "west"):
        return word
    return f"{stem}ern" if old.lower().endswith("ern") else stem
