"""Who is no kin of whom: "no relation to Ana", "they are not related", "Ana's godfather"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.people.castings import castings
from continuity_ls.reading.readers.people.parties import Party
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Unrelated(Claim):
    """The subject is not of the same blood as `value`."""

    is_fact: ClassVar[bool] = False

    tie: str  # what they are instead, to follow "but" in a message
    is_only_no_parent: bool = False  # a godfather may be an uncle


@reads({"relation", "relative", "kin", "related", "relate", "unrelated"})
def no_relation(word: Token) -> Iterator[Unrelated]:
    is_denied = word.low == "unrelated" or word.word(-1) in ("no", "not", "n't")
    if not is_denied or word.is_plural or not modes.stance(word).trust:
        return
    one = Party.at(syntax.subject(syntax.verb_of(word)))
    one = one if one and one.is_named else Party.topic(word)
    other = Party.at(word.beside(2)) if word.word(1) in ("to", "of") else _other_in_the_note(word)
    if one and other:
        yield from _claim(word, one, other, "no relation")


def _other_in_the_note(word: Token) -> Party | None:
    """The Ana of "Ana's lodger. No relation"."""
    passage = word.passage
    earlier = reversed(passage.tokens[: word.i] if passage.topic else [])
    people = (each for each in earlier if each.entity and each.entity.kind is Kind.PERSON)
    return Party.at(next((each for each in people if each.entity != passage.topic), None))


@reads({"godfather", "godmother"})
def godparent(word: Token) -> Iterator[Unrelated]:
    role = role_at(word)
    for found in castings(role) if role else ():
        if found.owner and found.stance.is_so:
            yield from _claim(word, found.holder, found.owner, word.lemma, is_only_no_parent=True)


def _claim(
    word: Token, one: Party, other: Party, tie: str, is_only_no_parent: bool = False
) -> Iterator[Unrelated]:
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
            is_only_no_parent=is_only_no_parent,
        )
