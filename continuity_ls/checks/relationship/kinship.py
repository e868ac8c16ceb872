"""Two people who are related one way here and another way elsewhere."""

from collections.abc import Iterator
from typing import NamedTuple

from canon_store import MAIN
from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin
from continuity_ls.reading.entities import NARRATOR, Kind
from continuity_ls.reading.identity.nouns import FIRST_PERSON, THIRD_PERSON
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.people.kinship import Kinship, Turned
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_OPPOSITE = {"older": "younger", "younger": "older"}
_FIRM = 0.7  # a relation read less surely than this is no canon


class Bond(NamedTuple):
    """What someone is to `other`, and the claims that say so: one, or two from which it follows."""

    other: str
    path: str
    seniority: str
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
        other, sure = _owner(story, claim)
        found.append(Bond(other, claim.path, claim.seniority, (claim,), sure * claim.weight))
    for claim in (each.kinship for each in story.claims(Turned, name)):
        other, sure = _owner(story, claim)
        seniority = _OPPOSITE.get(claim.seniority, claim.seniority)
        if other == name:
            found.append(
                Bond(claim.subject, kin.turned(claim.path), seniority, (claim,), sure * claim.weight)
            )
    return tuple(sorted((bond for bond in found if bond.other), key=lambda bond: order(bond.claims[0].token)))


def _owner(story: Story, claim: Kinship) -> tuple[str, float]:
    """Whose relative a claim speaks of, and how surely. A doubtful "her" is the only other woman about."""
    if claim.owner.pronoun in THIRD_PERSON and (claim.owner.sure < 0.85 or not claim.value):
        match _at_hand(story, claim):
            case [name]:
                return name, 0.85
    return claim.value, claim.owner.sure


def _at_hand(story: Story, claim: Kinship) -> list[str]:
    """The people lately named whom a claim's pronoun could mean."""
    words = (token for passage in story.around(claim.passage, before=3) for token in passage.tokens)
    people = (t.entity for t in words if t.entity and t.entity.kind is Kind.PERSON and t.entity.is_named)
    names = dict.fromkeys(person.name for person in people if person.name not in (claim.subject, NARRATOR))
    return [name for name in names if _could_be(story, claim.owner.pronoun, name)]


@derived
def _firm_bonds(story: Story, name: str) -> tuple[Bond, ...]:
    """The first sure word on each of someone's relatives."""
    firm = (bond for bond in bonds(story, name) if bond.weight >= 0.85)
    return tuple({bond.other: bond for bond in reversed(list(firm))}.values())


def _inferred(story: Story, name: str) -> Iterator[Bond]:
    """What follows from two relations: a mother's brother is an uncle."""
    for last in _firm_bonds(story, name):
        for first in _firm_bonds(story, last.other):
            path = kin.joined(first.path, last.path)
            if first.other != name and kin.noun_for(path, "f") and path not in (kin.SPOUSE, "UUU", "DDD"):
                yield Bond(
                    first.other,
                    path,
                    "",
                    (*last.claims, *first.claims),
                    0.85 * min(first.weight, last.weight),
                )


@each_subject(Kinship)
def related_two_ways(story: Story, claims: list[Kinship]) -> Iterator[Conflict]:
    name = claims[0].subject
    known = [*bonds(story, name), *_inferred(story, name)]
    for claim in claims:
        others = [bond for bond in known if claim not in bond.claims]
        other, sure = _relative_meant(story, claim, others)
        between = [bond for bond in others if bond.other == other and _could_bind(story, bond, claim)]
        canon = max(between, key=lambda bond: (bond.in_bible, len(bond.claims) == 1), default=None)
        if canon and not _is_someone_elses(story, claim, other, others):
            confidence = _clash(story, claim, canon) * claim.weight * sure * canon.weight**0.5
            if confidence and not _is_outvoted(claim, canon, others):
                yield _conflict(claim, canon, confidence)


def _could_bind(story: Story, bond: Bond, claim: Kinship) -> bool:
    branches = (chronology.branch(story, claim.token), MAIN)
    return bond.weight >= _FIRM and all(
        order(each.token) < order(claim.token) and chronology.branch(story, each.token) in branches
        for each in bond.claims
    )


def _could_be(story: Story, pronoun: str, name: str) -> bool:
    entity = story.entity(name)
    if entity is None or not pronoun:
        return False
    return entity.gender in ("", THIRD_PERSON[pronoun]) if pronoun in THIRD_PERSON else True


def _relative_meant(story: Story, claim: Kinship, known: list[Bond]) -> tuple[str, float]:
    """Whose relative a claim speaks of, and how surely. Known family settles a doubtful pronoun."""
    pronoun, (name, sure) = claim.owner.pronoun, _owner(story, claim)
    family = list(dict.fromkeys(bond.other for bond in known))
    if found := next((other for other in family if name and set(name.split()) <= set(other.split())), None):
        return found, sure**0.5
    if name == NARRATOR:
        likely = [other for other in family if _is_never_seen(story, other)]
    elif pronoun in THIRD_PERSON and (sure < 0.75 or not name):
        likely = [other for other in _at_hand(story, claim) if other in family]
    else:
        likely = []
    return (likely[0], 0.8) if len(likely) == 1 else (name, sure)


@derived
def _is_never_seen(story: Story, name: str) -> bool:
    """Whether someone in the bible is never told of, and so may be the one who tells."""
    entity = story.entity(name)
    is_rare = entity is not None and entity.in_bible and story.count(Mention(name)) < 50
    return is_rare and all(token.quoted or token.passage.in_bible for token in story.mentions(name))


def _is_someone_elses(story: Story, claim: Kinship, other: str, known: list[Bond]) -> bool:
    """Whether the relation is true of somebody else whom the pronoun could mean."""
    owner = claim.owner
    is_certain = owner.pronoun in FIRST_PERSON and owner.sure > 0.95
    return not is_certain and any(
        bond.other != other
        and kin.loosely(bond.path) == kin.loosely(claim.path)
        and _could_be(story, owner.pronoun, bond.other)
        for bond in known
    )


def _is_outvoted(claim: Kinship, canon: Bond, known: list[Bond]) -> bool:
    """Whether the text mostly agrees with the claim, so that a doubtful canon was more likely misread."""
    paths = [bond.path for bond in known if bond.other == canon.other and len(bond.claims) == 1]
    return (
        not canon.in_bible and canon.weight < 0.95 and paths.count(claim.path) >= paths.count(canon.path) > 0
    )


def _clash(story: Story, claim: Kinship, canon: Bond) -> float:
    """How often two such relations between the same people are an error."""
    new, old = claim.path, canon.path
    if new == old:
        return 0.9 * ("" != claim.seniority != canon.seniority != "" and not _are_twins(claim, canon))
    if new in kin.SCHOOLING or old in kin.SCHOOLING:
        return 0.85 * (kin.turned(new) == old and canon.in_bible)
    if kin.loosely(new) == kin.loosely(old):
        return _change_of_standing(story, claim, canon) if kin.loosely(new) == kin.SPOUSE else 0
    if {kin.loosely(new), kin.loosely(old)} == {kin.COUSIN, kin.SPOUSE}:
        return 0.7 * canon.in_bible
    return 0 if _is_revealed(claim) or _is_namesake(claim) else 0.95 if canon.in_bible else 0.9


def _are_twins(claim: Kinship, canon: Bond) -> bool:
    """One twin is the elder too, if only just."""
    return "twin" in (claim.seniority, canon.seniority) and not canon.in_bible


def _change_of_standing(story: Story, claim: Kinship, canon: Bond) -> float:
    """Lovers marry and spouses part, but the story says so."""
    if not canon.in_bible or claim.role is None or claim.stance.earlier:
        return 0
    if {claim.path, canon.path} <= {*kin.COURTING}:
        return 0
    cues = ("divorce", "separate") if claim.path == kin.FORMER_SPOUSE else kin.listed("wedding")
    is_told = any(
        not word.passage.in_bible and order(word) < order(claim.token) for word in story.words(cues)
    )
    return 0 if is_told else 0.8


def _is_namesake(claim: Kinship) -> bool:
    """As in "her grandson, little Tom", who is named after someone."""
    return any(
        word.low in ("little", "young", "junior", "jr") and (word.word(-1) == "," or word.i > claim.token.i)
        for word in claim.token.sentence.tokens
        if claim.span.start <= word.start <= claim.span.end
    )


def _is_revealed(claim: Kinship) -> bool:
    return claim.token.sentence.has(kin.listed("revealing"))


def _conflict(claim: Kinship, canon: Bond, confidence: float) -> Conflict:
    is_order = claim.path == canon.path
    said = canon.claims[0]
    gender = kin.gender_of(claim.role.noun) if claim.role else ""
    here = claim.aspect.removesuffix(" of")
    is_direct = len(canon.claims) == 1 and said.subject == claim.subject
    there = said.aspect.removesuffix(" of") if is_direct else kin.called(canon.path, gender)
    if is_order:
        here, there = f"{claim.seniority} {here}", f"{canon.seniority} {there}"
    source = "by what is said " * (len(canon.claims) > 1) + chronology.where(said.token, claim.token)
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{claim.subject} is {canon.other}'s {here} here, but {there} {source}.",
        at=claim.span,
        evidence=tuple(each.span for each in canon.claims),
        confidence=confidence,
        subject=claim.subject,
        point=f"{here} of {canon.other}, not {there}",
        against=said,
        proposals=tuple(_proposals(claim, canon, there, here if is_direct else "")),
    )


def _proposals(claim: Kinship, canon: Bond, there: str, here: str) -> Iterator[Proposal]:
    for kinship, words, keep in ((claim, there, Keep.BIBLE), (canon.claims[0], here, Keep.PROSE)):
        if kinship.role and words and " or " not in words:
            role = kinship.role
            senior = [word for word in role.qualifiers[-1:] if kinship.seniority and word.tag != "CD"]
            yield reword(
                Span.over(*senior, *role.words),
                words,
                keep,
                lambda passage: any(isinstance(each, Kinship) for each in passage.claims),
            )
