"""One way that is given two lengths."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.checks.conflicts import HINT, Conflict, Proposal, restate
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.place.rivals import rivalries
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.readers.places.distances import Distance
from continuity_ls.reading.readers.places.journeys import pace
from continuity_ls.reading.readers.places.names import Spot
from continuity_ls.reading.readers.places.sites import listed
from continuity_ls.reading.things import sameness
from continuity_ls.story.story import Story

_SURE, _LIKELY = 0.92, 0.8
_FEW = 12  # a noun in no more passages than this is likely to stand for one place
_NEAR = 12  # paragraphs within which a scene names where it is
_AFAR = 1.0  # miles. What is nearer is measured from wherever someone happens to stand.


@each_subject(Distance)
def how_far(story: Story, claims: list[Distance]) -> Iterator[Conflict]:
    yield from map(_conflict, rivalries(story, claims, _chance))


def _chance(story: Story, first: Distance, later: Distance) -> float:
    """How surely both measure one way."""
    is_one = first.is_crossed == later.is_crossed and _is_one_place(first.end, later.end)
    if not is_one or first.length.is_time != later.length.is_time:
        return 0
    if first.length.is_time and (
        (first.other and later.other) or len({_pace(first), _pace(later)} - {None}) > 1
    ):
        return 0  # the time between two given places has a check of its own
    is_singled_out = _is_singled_out(story, first.end, later.end)
    if first.other and later.other:
        if not _is_one_place(first.other, later.other):
            return 0
        return _SURE if is_singled_out or _is_singled_out(story, first.other, later.other) else _LIKELY
    if first.passage.setting is later.passage.setting and not first.in_bible:
        return 0  # someone is on the way there
    other = first.other or later.other
    if other and not _is_where_they_are(story, other, later if first.other else first):
        return 0
    is_afar = min(first.length.most, later.length.most) > _AFAR * 1.5
    is_known = later.end.thing.is_known and first.end.thing.is_known
    return _LIKELY if is_afar and (is_singled_out or is_known) else HINT


def _pace(claim: Distance) -> int | None:
    return pace(claim.token.sentence.tokens)


def _is_one_place(first: Spot, later: Spot) -> bool:
    if first.thing.name or later.thing.name:
        return first.may_be(later)
    return sameness(first.thing, later.thing) > 0


def _is_singled_out(story: Story, first: Spot, later: Spot) -> bool:
    is_owned = first.thing.owner and first.thing.owner == later.thing.owner
    return bool(first.key.istitle() or is_owned) or story.count(first.key) <= _FEW


def _is_where_they_are(story: Story, place: Spot, claim: Distance) -> bool:
    """Whether a distance that does not say from where may be measured from this place."""
    if place.key in listed("here") or claim.in_bible:
        return True
    near = story.around(claim.passage, before=_NEAR, after=1)
    return any(place.key.lower() in sentence.lemmas for passage in near for sentence in passage.sentences)


def _conflict(drift: Drift[Distance]) -> Conflict:
    claim, canon = drift.claim, drift.canon
    end, other = canon.end.thing.label, canon.other or claim.other
    if canon.is_crossed:
        way = f"The way across {end}"
    elif other:
        way = "The way between {} and {}".format(*sorted((end, other.thing.label)))
    else:
        way = f"The way to {end}"
    said = [each.value if each.length.least else "a few steps" for each in (claim, canon)]
    message = f"{way} is {said[0]} here, but {said[1]} {drift.there}."
    return replace(
        drift.conflict(Code.PLACE, message, *_proposals(claim, canon), reliability=1), rests_on_more=True
    )


def _proposals(claim: Distance, canon: Distance) -> Iterator[Proposal]:
    for wrong, right, keep in ((claim, canon, Keep.BIBLE), (canon, claim, Keep.PROSE)):
        old, new = wrong.length.figure, right.length.figure
        if old and new and wrong.token.lemma == right.token.lemma:
            yield restate(wrong, old, new.text.lower(), keep)
