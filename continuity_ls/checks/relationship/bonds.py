"""What one person is to another, as the text says it or as it follows from what it says."""

from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.reading import kin
from continuity_ls.reading.entities import NARRATOR, Kind
from continuity_ls.reading.identity.nouns import THIRD_PERSON
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.kinship import Kinship, Turned
from continuity_ls.story.story import Story, derived

_SURE = 0.85


class Bond(NamedTuple):
    """What someone is to `other`, and the claims that say so: one, or two from which it follows."""

    other: str
    path: str
    claims: tuple[Kinship, ...]
    weight: float

    @property
    def in_bible(self) -> bool:
        return all(claim.in_bible for claim in self.claims)


@derived
def bonds(story: Story, name: str) -> tuple[Bond, ...]:
    """What the text says outright that someone is to others, in reading order."""
    found = []
    for claim in story.claims(Kinship, name):
        other, sure = owner_of(story, claim)
        found += [Bond(other, claim.path, (claim,), sure * claim.weight)] if other else []
    for claim in (turned.kinship for turned in story.claims(Turned, name)):
        owner, sure = owner_of(story, claim)
        if owner == name:
            found.append(Bond(claim.subject, kin.turned(claim.path), (claim,), sure * claim.weight))
    return tuple(sorted(found, key=lambda bond: order(bond.claims[0].token)))


@derived
def sure_bonds(story: Story, name: str) -> tuple[Bond, ...]:
    """The first sure word on each of someone's relatives."""
    sure = [bond for bond in bonds(story, name) if bond.weight >= _SURE]
    return tuple({bond.other: bond for bond in reversed(sure)}.values())


def inferred(story: Story, name: str) -> Iterator[Bond]:
    """What follows from two relations: a mother's brother is an uncle."""
    for last in sure_bonds(story, name):
        for first in sure_bonds(story, last.other):
            path = kin.followed(first.path, last.path)
            if path and first.other != name:
                weight = _SURE * min(first.weight, last.weight)
                yield Bond(first.other, path, (*last.claims, *first.claims), weight)


def owner_of(story: Story, claim: Kinship) -> tuple[str, float]:
    """Whose relative a claim speaks of, and how surely. A doubtful "her" is the only other woman about."""
    if claim.owner.pronoun in THIRD_PERSON and (claim.owner.sure < _SURE or not claim.value):
        match at_hand(story, claim):
            case [name]:
                return name, _SURE
    return claim.value, claim.owner.sure


def at_hand(story: Story, claim: Kinship) -> list[str]:
    """The people lately spoken of whom a claim's pronoun could mean."""
    *passages, own = story.around(claim.passage, before=3)
    words = [*(token for passage in passages for token in passage.tokens), *own.tokens[: claim.token.i]]
    people = (word.entity for word in words if word.entity and word.entity.kind is Kind.PERSON)
    names = dict.fromkeys(person.name for person in people if person.is_named)
    return [
        name for name in names if name not in (claim.subject, NARRATOR) and could_mean(story, claim, name)
    ]


def could_mean(story: Story, claim: Kinship, name: str) -> bool:
    """Whether a claim's owner is a pronoun that could mean someone."""
    entity, pronoun = story.entity(name), claim.owner.pronoun
    return bool(
        entity and pronoun and (pronoun not in THIRD_PERSON or entity.gender in ("", THIRD_PERSON[pronoun]))
    )
