"""Every description of one aspect of someone, and how surely each is of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from continuity_ls.checks.attribute.newcomers import first_sight
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.nouns import LIVING, THIRD_PERSON, listed
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.readers.traits.describing import opener
from continuity_ls.reading.readers.traits.trait import Glimpse, Sign, Trait
from continuity_ls.story.story import Story, derived

_HEARSAY = 0.6  # "she claimed that she was a nurse"
_CERTAIN = 0.97  # a subject that is named outright
_MISTAKEN = 0.55  # of a pronoun, when the trait is that of someone else present
_OWN_PORTRAIT = 8  # paragraphs. So near a stranger's, a different description is of someone else.
_COUNTABLE = 300  # passages
_SOLE, _ANOTHER = 0.92, 0.92  # the chance that "the porter" is always one person, and for each other porter


def descriptions(story: Story, claims: Sequence[Trait]) -> list[Trait]:
    """A history with those of the other classes, in reading order. It is given to only one of them."""
    first = claims[0]
    histories = [story.claims(family, first.subject, first.aspect) for family in (Trait, Sign, Glimpse)]
    if next(filter(None, histories))[0] is not first:
        return []
    if isinstance(first, Glimpse) and not (first.bearer and _is_epithet(first.bearer.entity)):
        return []
    own = [claim for history in histories for claim in history]
    return sorted([*own, *_as_a_stranger(story, own)], key=lambda claim: order(claim.token))


def _is_epithet(entity: Entity) -> bool:
    return not entity.is_named and entity.noun not in listed("general") | listed("kin")


def _as_a_stranger(story: Story, own: Sequence[Trait]) -> list[Trait]:
    """How they looked before they were named. It may bear out a description, or gainsay a lone one."""
    first = own[0]
    seen = [
        replace(trait, subject=first.subject, lead=first.lead, sure=chance * _as_read(trait), bearer=None)
        for trait, chance in ([] if first.in_bible else first_sight(story, first.subject))
        if trait.aspect == first.aspect
    ]
    if agreeing := [trait for trait in seen if any(map(trait.agrees, own))]:
        return agreeing[:1] if any(not claim.agrees(first) for claim in own) else []
    is_lone = all(claim.passage is first.passage for claim in own)
    return [trait for trait in seen[:1] if is_lone and _is_well_before(trait.passage, first.passage)]


def _as_read(trait: Trait) -> float:
    """How surely a trait was read, whoever it is of."""
    whose = trait.bearer
    is_relinked = whose is not None and whose.word is not None and not whose.is_stranger
    return min(trait.sure / whose.word.sure, 0.9) if is_relinked and whose and whose.word else trait.sure


def _is_well_before(one: Passage, other: Passage) -> bool:
    if one.setting is other.setting:
        return one.index + _OWN_PORTRAIT < other.index
    return one.setting.order < other.setting.order


def weighed(story: Story, claim: Trait) -> Trait:
    """A doubt over whom a pronoun means grows if the trait fits a bystander, and shrinks if it fits none."""
    if claim.sure >= _CERTAIN or claim.bearer is None:
        return claim
    if _fits_bystander(story, claim):
        return replace(claim, sure=claim.sure * _MISTAKEN)
    is_noun = claim.bearer.word is not None and claim.bearer.word.tag == "NN"
    return replace(claim, sure=claim.sure ** (0.85 if is_noun else 0.6))


def _fits_bystander(story: Story, claim: Trait) -> bool:
    word = claim.bearer.word if claim.bearer else None
    if word and word.tag == "NNP":
        return False
    gender = THIRD_PERSON.get(word.low) if word else None
    others = {
        token.entity.name
        for passage in story.around(claim.passage, before=2)
        for token in passage.tokens
        if token.entity
        and token.entity.kind in LIVING
        and token.entity.leaning in ("", gender or token.entity.leaning)
    }
    return any(
        theirs.agrees(claim) and theirs.sure > claim.sure - 0.1
        for name in sorted(others - {claim.subject})
        for theirs in story.claims(type(claim), name, claim.aspect)
    )


def support(claims: Iterable[Trait]) -> float:
    """The chance that one of some descriptions holds. Those of one paragraph stand or fall together."""
    surest = {claim.passage: _weight(claim) for claim in sorted(claims, key=_weight)}
    return 1 - prod(1 - weight for weight in surest.values())


def _weight(claim: Trait) -> float:
    is_hearsay = claim.stance.frame is Mode.SAID and not claim.token.quoted
    return claim.weight * (_HEARSAY if is_hearsay else 1)


def sameness(story: Story, claim: Trait) -> float:
    """The chance that a claim's subject is one individual throughout."""
    entity = claim.bearer.entity if claim.bearer else None
    if entity is None or entity.is_named or entity.owner or not isinstance(claim, Glimpse):
        return 1.0
    return _SOLE * _ANOTHER ** _others(story, entity.noun.lower())


@derived
def _others(story: Story, noun: str) -> int:
    """How often the story brings in one more of some sort of person."""
    if story.count(noun) > _COUNTABLE:
        return _COUNTABLE
    starts = (opener(word) for word in story.words({noun}) if word.is_noun and not word.quoted)
    return max(
        sum(start is not None and start.low in ("a", "an", "another", "other") for start in starts) - 1, 0
    )
