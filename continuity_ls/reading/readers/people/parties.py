"""Words that refer to someone: a name, a pronoun, or the topic of a note."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.names import Naming, is_word, namings, namings_in
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    SECOND_PERSON,
    THIRD_PERSON,
    given_gender,
    listed,
)
from continuity_ls.reading.tokens import Sentence, Token

POSSESSIVES = frozenset({"my", "your", "his", "her", "our", "their", "its", "thy"})
_AUXILIARIES = ("have", "be", "do", "get", "both")
_PRONOUNS = frozenset({*POSSESSIVES, *FIRST_PERSON, *SECOND_PERSON, *THIRD_PERSON})


@dataclass(frozen=True, slots=True)
class Party:
    """Someone in a sentence, whether or not it is known who."""

    first: Token
    last: Token
    entity: Entity | None
    sure: float
    naming: Naming | None = None

    @classmethod
    def at(cls, token: Token | None) -> Self | None:
        """The name, pronoun or linked noun that a word is part of."""
        if token is None:
            return None
        if naming := _naming_at(token):
            head = naming.head
            is_uncast = naming.name.words and not head.is_named
            entity, sure = (
                (Entity(naming.spelling, Kind.PERSON), 0.9) if is_uncast else (head.entity, head.sure)
            )
            return cls(naming.tokens[0], naming.tokens[-1], entity, sure, naming)
        if token.low in ("our", "we") and token.speaker:
            return cls(token, token, token.speaker, 0.8)
        if token.low in ("our", "we") and (narrator := _narrator_beside(token)):
            return cls(token, token, narrator, 0.88)
        if token.low in THIRD_PERSON and token.entity and token.entity == token.passage.topic:
            return cls(token, token, token.entity, max(token.sure, 0.9))
        return cls(token, token, token.entity, token.sure) if token.entity or token.low in _PRONOUNS else None

    @classmethod
    def topic(cls, token: Token) -> Self | None:
        """Whom the note is about at a word."""
        return cls(token, token, topic, 0.95) if (topic := token.passage.topic) else None

    @classmethod
    def called(cls, name: str, token: Token) -> Self:
        """Someone whom a note's heading or field names, at a word under it."""
        return cls(token, token, Entity(name, Kind.PERSON), 0.9)

    @property
    def name(self) -> str:
        return self.entity.name if self.entity else ""

    @property
    def is_named(self) -> bool:
        return self.entity is not None and self.entity.is_named

    @property
    def is_particular(self) -> bool:
        """Whether it is someone with a name, or with a calling that serves for one: "the bishop"."""
        entity = self.entity
        if entity is None or entity.is_named:
            return self.is_named
        is_anyone = entity.noun in listed("general") or entity.noun in listed("kin")
        return entity.kind is Kind.PERSON and not (entity.owner or is_anyone)

    @property
    def pronoun(self) -> str:
        return self.first.low if self.first.low in _PRONOUNS else ""


def _narrator_beside(word: Token) -> Entity | None:
    """The "I" of a word's paragraph, who is one of its "we"."""
    selves = (each for each in word.passage.tokens if each.low in FIRST_PERSON and not each.quoted)
    return None if word.quoted else next((each.entity for each in selves if each.entity), None)


@lru_cache(64)
def names_in(sentence: Sentence) -> tuple[Naming, ...]:
    found = (naming for naming in namings_in(sentence.passage) if naming.head.sentence is sentence)
    return tuple(name for naming in found for name in _trimmed(naming))


def is_named_in(sentence: Sentence, name: str) -> bool:
    """Other than as an owner."""
    names = (word.entity for word in sentence.tokens if word.tag == "NNP" and word.dep != "poss")
    return any(entity and entity.name == name for entity in names)


def _trimmed(naming: Naming) -> Iterable[Naming]:
    """A name without a first word that has its capital only for opening the sentence."""
    first, *rest = naming.tokens
    is_ordinary = rest and naming.doubtful and first.tag != "NNP" and is_word(first.low)
    return namings(rest) if is_ordinary and not given_gender(first.low) else (naming,)


def _naming_at(token: Token) -> Naming | None:
    if token.is_supplied or (token.start and token.text.islower() and token.word(-1) != "-"):
        return None
    found = next((naming for naming in names_in(token.sentence) if token in naming.tokens), None)
    is_ordinary = (
        found and found.doubtful and not found.head.entity and token.tag != "NNP" and is_word(token.low)
    )
    return None if is_ordinary else found


def named_at(token: Token | None) -> Party | None:
    party = Party.at(token)
    return party if party and party.naming and party.naming.name.words else None


def with_those_listed(first: Party) -> list[Party]:
    """Someone and the names that follow theirs: "Ana (12), Bea and Teo"."""
    found, word = [first], first.last.beside(1)
    while word:
        if word.low == "(":
            word = next((t.beside(1) for t in word.sentence.tokens if t.i > word.i and t.low == ")"), None)
        elif word.low in (",", "and", "&"):
            more = named_at(word.beside(1))
            found += [more] if more and more.last.word(1) != "'s" and more.last.dep != "nsubj" else []
            word = (more.last if more else word).beside(1)
        else:
            break
    return found


def _before_auxiliaries(verb: Token) -> Token | None:
    word = verb.beside(-1)
    while word and not word.entity and (word.tag in ("RB", "MD") or word.lemma in _AUXILIARIES):
        word = word.beside(-1)
    return word


def subject_before(verb: Token) -> Party | None:
    """Who stands as subject just before a verb, or else is its subject by the parse."""
    word = _before_auxiliaries(verb)
    if word and word.low == "who":
        return Party.at(word.beside(-2 if word.word(-1) == "," else -1))
    is_object = word is None or word.dep in ("pobj", "dobj") or word.low in ("her", "him")
    if not is_object and (found := Party.at(word)):
        return found
    shared = verb.head.child("nsubj", "nsubjpass") if verb.dep in ("conj", "acomp") else None
    return Party.at(verb.child("nsubj", "nsubjpass") or shared)


def couple_before(verb: Token) -> tuple[Party, Party] | None:
    """The two who are a verb's subject in "Ana and Bea are"."""
    word = _before_auxiliaries(verb)
    second = Party.at(word.beside(-2) if word and (word.word(-1), word.low) == (",", "who") else word)
    first = Party.at(second.first.beside(-2)) if second and second.first.word(-1) == "and" else None
    return (first, second) if first and second else None


def lately_named(pronoun: Token, other_than: str) -> Party | None:
    """The last one named in its paragraph whom a "he" or "she" could mean."""
    for token in reversed(pronoun.passage.tokens[: pronoun.i]):
        entity = token.entity
        fits = entity and entity.kind is Kind.PERSON and entity.gender == THIRD_PERSON[pronoun.low]
        if entity and fits and entity.is_named and entity.name != other_than:
            return Party(pronoun, pronoun, entity, 0.8 * token.sure)
    return None
