"""A place in another street, town or county than it was, and someone who comes from two places."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.checks.conflicts import HINT, Conflict, restate
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.place.rivals import rivalries
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.gazetteer import Size
from continuity_ls.reading.readers.places.addresses import NUMBER, Address, Located
from continuity_ls.reading.readers.places.origins import BORN, FROM, Origin
from continuity_ls.reading.readers.places.sites import HOME, is_site
from continuity_ls.reading.things import sameness
from continuity_ls.story.story import Story

_SURE, _LIKELY = 0.92, 0.8
_FEW = 12  # a noun in no more passages than this is likely to stand for one place
_SEVERAL = 30  # and so is one in this many, if the story keeps giving it one address


@each_subject(Address)
def elsewhere(story: Story, claims: list[Address]) -> Iterator[Conflict]:
    for drift in rivalries(story, claims, _is_one_address):
        claim, canon = drift.claim, drift.canon
        label = claim.subject if claim.subject.startswith(NUMBER) else canon.spot.thing.label
        yield _conflict(drift, f"{label} is {claim.worded} here, but {canon.worded} {drift.there}.")


@each_subject(Origin)
def from_elsewhere(story: Story, claims: list[Origin]) -> Iterator[Conflict]:
    for drift in rivalries(story, claims, _is_one_origin):
        here, there = (
            f"{each.aspect}{' in' * (each.aspect != FROM)} {each.value}"
            for each in (drift.claim, drift.canon)
        )
        yield _conflict(drift, f"{drift.claim.subject} {here} here, but {there} {drift.there}.")


def _is_one_origin(story: Story, first: Origin, later: Origin) -> float:
    """One may be born in one place and grow up in another."""
    if _are_related(story, first, later):
        return 0
    if first.aspect == later.aspect:
        return _SURE if first.aspect in (BORN, FROM) else _LIKELY
    return ({first.aspect, later.aspect} == {BORN, FROM}) * HINT


def _is_one_address(story: Story, first: Address, later: Address) -> float:
    one, other = first.spot.thing, later.spot.thing
    if _are_related(story, first, later) or one.is_plural != other.is_plural:
        return 0
    if one.name or other.name:
        is_generic = not (one.name and other.name) and is_site((one.name or other.name).lower())
        return (HINT if is_generic else _SURE) * first.spot.may_be(later.spot)
    is_stray = _is_stray(story, first) or _is_stray(story, later)
    if first.subject.endswith(f"'s {HOME}"):
        return _is_one_home(story, first, later, is_stray)
    if first.subject.startswith(NUMBER):
        return _LIKELY * (is_stray and first.place.size is later.place.size is Size.STREET)
    if not sameness(replace(one, noun=other.noun), replace(other, is_known=True)):
        return 0
    is_owned = bool(one.owner) and one.owner == other.owner
    if other.is_known and (first.in_bible or (is_stray and one.sort & other.sort)):
        return _SURE
    count = story.count(one.noun)
    # A long book has many a shop and a station, however seldom it names them.
    is_only = count <= _FEW and other.is_known and not is_crowded(story)
    is_rare = count <= _SEVERAL if other.is_known else story.count(other.noun) <= _FEW and one.is_known
    is_one = is_owned or is_only or (is_rare and _is_given_again(story, first))
    return _LIKELY if is_stray and is_one else HINT * other.is_known * (count <= _SEVERAL)


def _is_given_again(story: Story, address: Address) -> bool:
    agreeing = (each for each in story.claims(Address, address.subject) if each.place == address.place)
    return any(each.passage is not address.passage for each in agreeing)


def _is_one_home(story: Story, first: Address, later: Address, is_stray: bool) -> float:
    """People move, and some have two homes."""
    if first.is_former or later.is_former:
        return HINT
    nouns = {first.spot.thing.noun, later.spot.thing.noun} - {HOME}
    if first.in_bible:
        return _SURE
    return _LIKELY if is_stray and len(nouns) < 2 else HINT


def _is_stray(story: Story, claim: Located) -> bool:
    """Whether the story has hardly any other use for a name, as it has for a second home's."""
    return len(story.with_all(*claim.value.lower().split())) <= (
        1 if claim.place.size is not Size.STREET else 2
    )


def _are_related(story: Story, first: Located, later: Located) -> bool:
    """Whether one unknown place may lie in the other, as when a sentence has "Leith, Edinburgh"."""
    if first.agrees(later) or (first.place.is_real and later.place.is_real):
        return False
    words = f"{first.value} {later.value}".lower().split()
    sentences = (sentence for passage in story.with_all(*words) for sentence in passage.sentences)
    return any({*words} <= {token.low for token in sentence.tokens} for sentence in sentences)


def _conflict(drift: Drift[Address] | Drift[Origin], message: str) -> Conflict:
    claim, canon = drift.claim, drift.canon
    code = Code.ATTRIBUTE if isinstance(claim, Origin) else Code.PLACE
    proposals = (
        restate(claim, claim.name, canon.value, Keep.BIBLE),
        restate(canon, canon.name, claim.value, Keep.PROSE),
    )
    is_named = all(each.name.text == each.value for each in (claim, canon))  # unlike "a Londoner"
    return replace(
        drift.conflict(code, message, *(proposals if is_named else ()), reliability=1), rests_on_more=True
    )
