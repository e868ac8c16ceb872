"""How two people are related: "her brother Teo", "Teo is married to Ana", "Ana and Bea are cousins"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from continuity_ls.reading import kin, lexicon, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import Casting, castings
from continuity_ls.reading.readers.people.parties import (
    POSSESSIVES,
    Party,
    couple_before,
    named_at,
    subject_before,
)
from continuity_ls.reading.readers.people.roles import Role, is_kin_word, role_at
from continuity_ls.reading.tokens import Token

_UNIONS = lexicon.groups("kin", "unions")
_AS_TITLES = (kin.path_of("aunt"), kin.path_of("grandmother"), kin.COUSIN)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Kinship(Claim):
    """The subject is `value`'s relative. `value` is empty when a pronoun could not be made out."""

    path: str
    noun: str
    owner: Party
    words: Span | None  # that could name another relation instead


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Turned(Claim):
    """A kinship, filed under the person at its other end."""

    is_fact: ClassVar[bool] = False
    kinship: Kinship


@dataclass(frozen=True, slots=True)
class _Saying:
    """Where and how a relation is told."""

    token: Token
    span: Span
    stance: Stance
    sure: float
    role: Role | None = None


@reads(is_kin_word)
def relatives_by_name(token: Token) -> Iterator[Claim]:
    role = role_at(token)
    if role is None or not role.path:
        return
    yield from _related_to_each_other(role) if role.is_plural else _addressed(role)
    for found in castings(role):
        if found.owner and _could_be(found):
            owner, through = _traced(found.owner) if found.owner.last is not token else (found.owner, "")
            saying = _Saying(token, found.span, found.stance, found.sure, None if through else role)
            yield from _related(found.holder, owner, kin.joined(through, role.path), saying)


def _could_be(found: Casting) -> bool:
    """Whether the holder is a person of the right sex. One who is not is being spoken to, or listed."""
    holder, gender = found.holder, kin.gender_of(found.role.noun)
    if holder.entity is None or holder.entity.kind is Kind.ANIMAL:
        return False
    is_set_off = "," in (holder.first.word(-1), holder.last.word(1))
    return not (is_set_off and {gender, holder.entity.gender} == {"f", "m"})


def _traced(owner: Party) -> tuple[Party, str]:
    """Ana and the path to her mother, for the owner in "Ana's mother's brother"."""
    role = role_at(owner.last) if not owner.naming and not owner.last.is_supplied else None
    if role and role.path and role.possessor:
        further, through = _traced(role.possessor)
        return further, kin.joined(through, role.path)
    return owner, ""


def _related_to_each_other(role: Role) -> Iterator[Claim]:
    """As in "Ana and Bea are cousins"."""
    verb = role.first.beside(-1)
    is_mutual = kin.turned(role.path) == role.path and not role.owner
    if verb and verb.lemma == "be" and is_mutual and (pair := couple_before(verb)):
        saying = _Saying(role.token, Span.over(pair[0].first, role.last), modes.stance(verb), 1.0)
        yield from _related(*pair, role.path, saying)


def _addressed(role: Role) -> Iterator[Claim]:
    """As in "Come in, Uncle Teo". Friends of the family are called so too, so it is never sure."""
    token = role.token
    holder = named_at(token) if token.speaker and role.path in _AS_TITLES else None
    if holder and is_vocative(holder.first, holder.last):
        saying = _Saying(token, Span.over(holder.first, holder.last), modes.stance(token).given, 0.83, role)
        yield from _related(holder, Party(token, token, token.speaker, 0.8), role.path, saying)


@reads(_UNIONS)
def married_or_engaged(verb: Token) -> Iterator[Claim]:
    path, has_link = _UNIONS[verb.lemma], verb.word(1) in ("to", "from")
    partner, pair = Party.at(verb.beside(2 if has_link else 1)), None
    if partner is None:
        pair = couple_before(verb) if verb.word(1) in ("", ".", ",", "in", "for") else None
    elif partner.last.word(1) != "'s" and partner.pronoun not in POSSESSIVES:
        one = subject_before(verb) if has_link or path not in kin.COURTING else None
        pair = (one, partner) if one else None
    if pair:
        saying = _Saying(verb, Span.over(pair[0].first, pair[1].last, verb), modes.stance(verb), 0.95)
        yield from _related(*pair, path, saying)


def _related(holder: Party, owner: Party, path: str, saying: _Saying) -> Iterator[Claim]:
    if owner.name == holder.name or (owner.pronoun and not owner.is_named):
        owner = replace(owner, entity=None)
    is_told = (
        saying.stance.is_so
        and not saying.stance.hedged
        and (owner.entity or owner.pronoun)
        and kin.noun_for(path, "f")
    )
    if not (is_told and holder.entity and holder.is_named):
        return
    token, role = saying.token, saying.role
    noun = role.noun if role else kin.called(path, kin.gender_of(token.lemma) or holder.entity.gender)
    is_editable = role is not None and not role.is_plural and not token.is_supplied
    kinship = Kinship(
        subject=holder.name,
        aspect=f"{noun} of",
        value=owner.name,
        token=token,
        span=saying.span,
        stance=saying.stance,
        sure=saying.sure * holder.sure,
        path=path,
        noun=noun,
        owner=owner,
        words=Span.over(*role.words) if role and is_editable else None,
    )
    yield kinship
    if owner.entity:
        yield Turned(
            subject=owner.name,
            aspect=noun,
            value=holder.name,
            token=token,
            span=saying.span,
            stance=saying.stance,
            kinship=kinship,
        )
