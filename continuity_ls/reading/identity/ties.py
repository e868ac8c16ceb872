"""What one passage says outright of who is who: "her cat, Biscuit", "Ines is the pilot", "known as Teo"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from continuity_ls.reading.entities import NARRATOR, Kind
from continuity_ls.reading.identity.appositions import apposed_nouns, is_singular_noun, predicates
from continuity_ls.reading.identity.entries import Entry
from continuity_ls.reading.identity.names import (
    NICKNAME,
    Name,
    Naming,
    cue_name,
    is_given_as_narrator,
    is_introduction,
    name_of,
)
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    THIRD_PERSON,
    could_be,
    is_stand_in,
    kind_of,
    listed,
    noun_of,
    owner_of,
)
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

Reference = tuple[Name, ...]  # the first of these that proves to be in the cast
NARRATOR_NAME = name_of(NARRATOR)
_ALIAS_REACH = 5  # words, in "Ana Brill, better known as Sparks"
_SOMEONE: Reference = (Name("", ("someone",)),)


class Calling(NamedTuple):
    """Someone is a `noun`, perhaps someone else's."""

    who: Reference
    noun: str
    owner: Reference
    in_bible: bool
    is_role: bool = False  # given as a job, rank or species


class Alias(NamedTuple):
    """Someone goes by another name. With the narrator's, they tell the story."""

    who: Reference
    name: Name


Tie = Calling | Alias


def ties(passage: Passage, found: list[Naming], entries: tuple[Entry, ...]) -> Iterator[Tie]:
    reader = _Reader(passage, found, entries)
    for naming in found:
        yield from reader.of_name(naming)
    if passage.in_bible:
        yield from reader.of_entries()
        yield from reader.of_note()


class _Reader:
    def __init__(self, passage: Passage, found: list[Naming], entries: tuple[Entry, ...]) -> None:
        self.passage = passage
        self.found = found
        self.entries = entries
        self.names = {naming.head: naming.name for naming in found}
        self.topic = tuple(entry.name for entry in entries)
        self.label = passage.paragraph.label.lower()

    def of_name(self, naming: Naming) -> Iterator[Tie]:
        who, first = (naming.name,), naming.tokens[0]
        yield from self._callings(who, [*apposed_nouns(naming.tokens, naming.head), *predicates(naming.head)])
        yield from (Alias(who, name_of(nickname)) for nickname in NICKNAME.findall(naming.spelling))
        lead = f"{first.word(-2)} {first.word(-1)}"
        if lead in ("known as", "goes by") or first.word(-1) in listed("alias_words"):
            beside = [other.name for other in self.found if 0 < first.i - other.tokens[-1].i <= _ALIAS_REACH]
            yield Alias(self._subject_before(first) if self.passage.in_bible else tuple(beside), naming.name)
        is_introduced = is_introduction(naming) and self._narrator_says(first)
        if is_given_as_narrator(naming) if self.passage.in_bible else is_introduced:
            yield Alias(who, NARRATOR_NAME)

    def of_entries(self) -> Iterator[Tie]:
        for entry in self.entries:
            others = (*entry.nicknames, *[NARRATOR_NAME] * entry.narrates)
            yield from (Alias((entry.name,), name) for name in others)
            if entry.narrates:
                yield Calling((entry.name,), "narrator", (), in_bible=True)
        if self.label and (nickname := NICKNAME.match(f" {self.passage.paragraph.text.partition(':')[0]}")):
            yield Alias(self.topic[:1], name_of(nickname[1]))  # "**Ana Brill** (Annie): a pilot"
        if self.label in listed("alias_words") or self.label == "called":
            written = re.split(r"[,;/]| or | and ", re.sub(r"\(.*?\)", "", self.passage.paragraph.text))
            yield from (Alias(self.topic, name_of(text)) for text in written)

    def of_note(self) -> Iterator[Tie]:
        for token in self.passage.tokens:
            if token.lemma in listed("narrator_words"):
                yield from self._narrator(token)
            if self.label in listed("role_fields"):
                if not token.is_supplied and token.dep not in ("compound", "poss", "pobj", "amod", "nmod"):
                    yield from self._callings(self.topic, [token], is_role=True)
            elif token.dep in SUBJECTS and token not in self.names and (who := self._reference(token)):
                others = {noun for naming in self.found for noun in apposed_nouns(naming.tokens, naming.head)}
                yield from self._callings(who, (noun for noun in predicates(token) if noun not in others))

    def _callings(self, who: Reference, nouns: Iterable[Token], is_role: bool = False) -> Iterator[Calling]:
        for noun in nouns:
            is_noun = (is_role or noun.text.islower()) and (
                is_singular_noun(noun) or (is_role and noun.tag == "JJ")
            )
            is_measure = noun.child("nummod") is not None and noun.lemma in (
                "foot",
                "stone",
                "metre",
                "meter",
            )
            if is_noun and not is_measure and (kind_of(noun.lemma) or could_be(noun.lemma, Kind.PERSON)):
                owner = tuple(name for name in self._owner(noun) if name not in who[:1])
                yield Calling(who, noun_of(noun), owner, self.passage.in_bible, is_role)

    def _owner(self, noun: Token) -> Reference:
        owner = owner_of(noun)
        if not owner and noun.head.lemma == "have":
            owner = noun.head.child("nsubj")
        if not owner and noun.lemma in listed("kin"):
            return self.topic[1:] or _SOMEONE
        return (*self._reference(owner), *_SOMEONE) if owner else ()

    def _reference(self, token: Token) -> Reference:
        if token in self.names:
            return (self.names[token],)
        if is_stand_in(token):
            return self.topic
        if token.is_supplied and token.low == self.label:
            return (name_of(self.label),)
        if token.low in FIRST_PERSON or token.low == "our":
            cue = self.passage.paragraph.speaker
            return (cue_name(cue),) if cue else (NARRATOR_NAME,) * self._narrator_says(token)
        if token.low not in THIRD_PERSON or token.quoted:
            return ()
        subjects = {name for head, name in self.names.items() if head.dep in SUBJECTS and head.i < token.i}
        return (tuple(subjects) if len(subjects) == 1 else ()) + self.topic

    def _narrator_says(self, token: Token) -> bool:
        narration = (word for word in self.passage.tokens if not word.quoted and word.dep == "nsubj")
        tag = next((word for word in narration if word.head.lemma in listed("speech_verbs")), None)
        return not token.quoted or (tag is not None and tag.text == "I")

    def _subject_before(self, token: Token) -> Reference:
        earlier = [head for head in self.names if head.sentence is token.sentence and head.i < token.i - 1]
        subjects = [head for head in earlier if head.dep in SUBJECTS]
        return (self.names[(subjects or earlier)[-1]],) if earlier else self.topic

    def _narrator(self, word: Token) -> Iterator[Alias]:
        if word.word(1) == "'s" or word.dep == "pobj":
            return
        if self.label == word.low or word.word(1) in ("by", "is"):
            later = [naming.name for naming in self.found if naming.head.i > word.i]
            yield Alias(tuple(later[:1]) or self.topic, NARRATOR_NAME)
        else:
            yield Alias(self._subject_before(word), NARRATOR_NAME)
