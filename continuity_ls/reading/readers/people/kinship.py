"""How two people are related: "her brother Teo", "Teo is married to Ana", "Ana and Bea are cousins"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from continuity_ls.reading import kin, lexicon, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.phrases import (
    Party,
    Role,
    casting,
    is_kin_word,
    role_at,
    subject_before,
)
from continuity_ls.reading.tokens import Token

_SENIORITY = lexicon.groups("kin", "seniority")
_UNIONS = {"marry": "M", "married": "M", "wed": "M", "engage": "B", "engaged": "B", "betroth": "B"}
_UNIONS |= {"betrothed": "B", "divorce": "E", "divorced": "E"}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Kinship(Claim):
    """The subject is `value`'s relative. `value` is empty when a pronoun could not be made out."""

    path: str
    seniority: str = ""  # "older", "younger" or "twin"
    owner: Party
    role: Role | None = None


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Turned(Claim):
    """A kinship, filed under the person at its other end."""

    is_fact: ClassVar[bool] = False
    kinship: Kinship


def kin_role(token: Token) -> tuple[Role, str] | None:
    """The phrase for a relative that a word is the noun of, and its path."""
    role = role_at(token)
    if role is None or not role.said.isdisjoint(kin.listed("unlike")) or token.word(1) in _SHARED:
        return None
    path = kin.path_of(role.noun)
    if path == kin.SPOUSE and not role.said.isdisjoint(("former", "ex")):
        path = kin.FORMER_SPOUSE
    return (role, path) if path else None


_SHARED = frozenset({"sister", "brother", "sisters", "brothers"})  # as in "kid brother", "twin sister"


@reads(is_kin_word)
def relative_by_name(token: Token) -> Iterator[Claim]:
    if not (found := kin_role(token)):
        return
    role, path = found
    if role.is_plural:
        yield from _both_related(role, path)
    elif (cast := casting(role)) and cast.owner and _could_be(cast.holder, role):
        owner, through = _traced(cast.owner)
        path, said = kin.joined(through, path), None if through else role
        if kin.noun_for(path, "f"):
            yield from _related(cast.holder, owner, path, token, cast.span, cast.stance, cast.sure, said)


def _traced(owner: Party) -> tuple[Party, str]:
    """Ana and the path to her mother, for the owner in "Ana's mother's brother"."""
    found = kin_role(owner.last) if not owner.naming and is_kin_word(owner.last.lemma) else None
    if found and (further := found[0].possessor) and not owner.last.is_supplied:
        further, through = _traced(further)
        return further, kin.joined(through, found[1])
    return owner, ""


def _could_be(holder: Party, role: Role) -> bool:
    """Whether the holder is a person of the right sex. One who is not is being spoken to, or listed."""
    entity, gender = holder.entity, kin.gender_of(role.noun)
    is_beside = holder.last.word(1) == "," or holder.first.word(-1) == ","
    is_other_sex = entity is not None and bool(gender) and entity.gender not in ("", gender)
    return entity is not None and entity.kind is not Kind.ANIMAL and not (is_other_sex and is_beside)


def _both_related(role: Role, path: str) -> Iterator[Claim]:
    verb = role.first.beside(-1)
    if verb and verb.lemma == "be" and not role.owner and kin.turned(path) == path and (pair := couple(verb)):
        span = Span.over(pair[0].first, role.last)
        yield from _related(*pair, path, role.token, span, modes.stance(verb), 1.0)


def couple(verb: Token) -> tuple[Party, Party] | None:
    """The two who are a verb's subject in "Ana and Bea are"."""
    word = verb.beside(-1)
    while word and (word.tag == "RB" or word.lemma in ("have", "be", "get")):
        word = word.beside(-1)
    second = Party.at(word)
    first = Party.at(second.first.beside(-2)) if second and second.first.word(-1) == "and" else None
    return (first, second) if first and second else None


@reads(_UNIONS)
def married_or_engaged(verb: Token) -> Iterator[Claim]:
    path, stance = _UNIONS[verb.lemma], modes.stance(verb)
    step = 2 if verb.word(1) in ("to", "from") else 1
    partner = Party.at(verb.beside(step))
    if partner and partner.last.word(1) != "'s" and partner.pronoun not in ("his", "her", "my", "your"):
        before = verb.beside(-1)
        one = subject_before(before if before and before.lemma == "be" else verb)
        pair = (one, partner) if one and (step == 2 or path != "B") else None
    else:
        pair = couple(verb) if verb.word(1) in ("", ".", ",", "in", "for") else None
    if pair:
        span = Span.over(pair[0].first, pair[1].last, verb)
        yield from _related(*pair, path, verb, span, stance, 0.95)


def _related(
    holder: Party,
    owner: Party,
    path: str,
    token: Token,
    span: Span,
    stance: Stance,
    sure: float,
    role: Role | None = None,
) -> Iterator[Claim]:
    if not (holder.entity and holder.entity.is_named and stance.is_so):
        return
    if owner.name == holder.name or (owner.pronoun and owner.entity and not owner.entity.is_named):
        owner = replace(owner, entity=None)
    if not (owner.entity or owner.pronoun):
        return
    noun = role.noun if role else kin.called(path, kin.gender_of(token.lemma) or holder.entity.gender)
    said = (
        (_SENIORITY[word] for word in sorted(role.said | {noun}) if word in _SENIORITY) if role else iter(())
    )
    kinship = Kinship(
        subject=holder.name,
        aspect=f"{noun} of",
        value=owner.name,
        token=token,
        span=span,
        stance=stance,
        sure=sure * holder.sure,
        path=path,
        seniority=next(said, "") if path == kin.SIBLING else "",
        owner=owner,
        role=role,
    )
    yield kinship
    if owner.entity:
        yield Turned(
            subject=owner.name,
            aspect=noun,
            value=holder.name,
            token=token,
            span=span,
            stance=stance,
            kinship=kinship,
        )
