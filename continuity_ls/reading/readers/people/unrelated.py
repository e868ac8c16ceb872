"""Who is no kin of whom: "no relation to Ana", "they are not related", "Ana's godfather"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.people.castings import castings
from continuity_ls.reading.readers.people.parties import Party, couple_before
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Token

_GODPARENTS = ("godfather", "godmother")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Unrelated(Claim):
    """The subject is not of the same blood as `value`."""

    is_fact: ClassVar[bool] = False

    tie: str  # what they are instead, to follow "but" in a message
    is_only_no_parent: bool = False  # a godfather may be an uncle
    is_denial: bool = True  # rather than a tie that kin seldom have


@reads({"relation", "relative", "kin", "related", "relate", "unrelated"})
def no_relation(word: Token) -> Iterator[Unrelated]:
    is_denied = word.low == "unrelated" or word.word(-2 if word.word(-1) == "blood" else -1) in (
        "no",
        "not",
        "n't",
    )
    if not is_denied or word.is_plural or not modes.stance(word).trust:
        return
    one = Party.at(syntax.subject(syntax.verb_of(word)))
    one = one if one and one.is_named else Party.topic(word)
    other = Party.at(word.beside(2)) if word.word(1) in ("to", "of") else _other_in_the_note(word)
    if word.word(1) not in ("to", "of") and not other:
        verb = syntax.verb_of(word)
        speaker = Party(word, word, word.speaker, 0.8) if verb.lemma == "be" else None
        one, other = couple_before(verb) or (one, speaker)
    if one and other:
        yield from _claim(word, one, other, "no relation")


def _other_in_the_note(word: Token) -> Party | None:
    """The Ana of "Ana's lodger. No relation"."""
    passage = word.passage
    earlier = reversed(passage.tokens[: word.i] if passage.topic else [])
    people = (each for each in earlier if each.entity and each.entity.kind is Kind.PERSON)
    return Party.at(next((each for each in people if each.entity != passage.topic), None))


@reads({*_GODPARENTS, *kin.listed("unrelated")})
def godparent_or_employer(word: Token) -> Iterator[Unrelated]:
    role = role_at(word)
    for found in castings(role) if role else ():
        if found.owner and found.stance.is_so:
            is_godparent = word.lemma in _GODPARENTS
            for claim in _claim(word, found.holder, found.owner, word.lemma):
                yield replace(claim, span=found.span, is_only_no_parent=is_godparent, is_denial=is_godparent)


def _claim(word: Token, one: Party, other: Party, tie: str) -> Iterator[Unrelated]:
    if one.is_named and other.is_named and one.name != other.name:
        yield Unrelated(
            subject=one.name,
            aspect="no kin of",
            value=other.name,
            token=word,
            span=syntax.clause(word),
            stance=modes.stance(word).given,
            sure=one.sure * other.sure,
            tie=tie,
        )
