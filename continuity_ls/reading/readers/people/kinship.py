"""How two people are related: "her brother Teo", "Teo is married to Ana", "Ana and Bea are cousins"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from continuity_ls.reading import kin, lexicon, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import castings, could_be, is_reported
from continuity_ls.reading.readers.people.parties import (
    POSSESSIVES,
    Party,
    couple_before,
    named_at,
    subject_before,
)
from continuity_ls.reading.readers.people.roles import Role, may_be_kin, role_at, traced
from continuity_ls.reading.readers.people.styles import mutual_tie
from continuity_ls.reading.tokens import Token

_UNIONS = lexicon.groups("kin", "unions")
_PLAIN = 0.9


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Kinship(Claim):
    """The subject is `value`'s relative. `value` is empty when a pronoun could not be made out."""

    path: str
    noun: str
    owner: Party
    words: Span | None  # that could name another relation instead
    is_told: bool  # the wording is plain, whoever its pronouns stand for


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


@reads(may_be_kin)
def relatives_by_name(token: Token) -> Iterator[Claim]:
    role = role_at(token)
    if role is None or not role.path:
        return
    yield from _related_to_each_other(role)
    yield from _addressed(role)
    for found in castings(role):
        if found.owner and could_be(found):
            owner, through, _ = traced(found.owner, role)
            sure = found.sure * (0.6 if is_reported(role) else 1)
            saying = _Saying(token, found.span, found.stance, sure, None if through else role)
            yield from _related(found.holder, owner, kin.joined(through, role.path), saying)


def _related_to_each_other(role: Role) -> Iterator[Claim]:
    """As in "Ana and Bea are cousins" and "Ana and Teo, brother and sister"."""
    verb = role.first.beside(-1)
    is_mutual = kin.turned(role.path) == role.path and not role.owner and mutual_tie(role.token)[0]
    if verb and (verb.lemma == "be" or verb.low == ",") and is_mutual and (pair := couple_before(verb)):
        saying = _Saying(role.token, Span.over(pair[0].first, role.last), modes.stance(verb), 1.0)
        yield from _related(*pair, role.path, saying)


def _addressed(role: Role) -> Iterator[Claim]:
    """As in "Come in, Uncle Teo". Friends of the family are called so too, so it is never sure."""
    token = role.token
    holder = named_at(token) if token.speaker and role.path in kin.TITLED else None
    if holder and is_vocative(holder.first, holder.last):
        saying = _Saying(token, Span.over(holder.first, holder.last), modes.stance(token).given, 0.83, role)
        yield from _related(holder, Party(token, token, token.speaker, 0.8), role.path, saying)


@reads(_UNIONS)
def married_or_engaged(verb: Token) -> Iterator[Claim]:
    path, has_link = _UNIONS[verb.lemma], verb.word(1) in ("to", "from")
    partner, pair = Party.at(verb.beside(2 if has_link else 1)), None
    if partner is None:
        after = verb.beside(1)
        is_whole = after is None or after.tag in (".", ",", "CD", "IN", "RB")
        pair = couple_before(verb) if is_whole else None
    elif partner.last.word(1) != "'s" and partner.pronoun not in POSSESSIVES:
        one = subject_before(verb) if has_link or path not in kin.COURTING else None
        pair = (one, partner) if one else None
    if pair:
        saying = _Saying(verb, Span.over(pair[0].first, pair[1].last, verb), modes.stance(verb), 0.95)
        yield from _related(*pair, path, saying)


@reads({"bear", "birth"})
def gave_birth(word: Token) -> Iterator[Claim]:
    """As in "she gave birth to Teo" and "I bore him myself"."""
    verb = word.beside(-1) if word.lemma == "birth" and word.word(1) == "to" else word
    if verb is None or verb.low not in ("bore", "borne", "gave", "given"):
        return
    mother, child = subject_before(verb), Party.at(word.beside(1 if verb is word else 2))
    if mother and child and mother.entity and mother.entity.gender == "f":
        is_whole = child.last.word(1) in ("", ".", ",", "and", "myself", "herself")  # not "bore him a son"
        if is_whole or (verb is not word and child.last.word(1) != "'s" and child.first.tag != "PRP$"):
            saying = _Saying(word, Span.over(mother.first, child.last), modes.stance(verb), 0.9)
            yield from _related(mother, child, kin.PARENT, saying)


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
        is_told=saying.sure >= _PLAIN,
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
