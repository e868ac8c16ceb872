"""What one passage says outright of who is who: "her cat, Biscuit", "Ines is the pilot", "known as Teo"."""

from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, Naming, entry_names, is_introduction, name_of
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    SUBJECTS,
    THIRD_PERSON,
    kind_of,
    listed,
    noun_of,
)
from continuity_ls.reading.identity.sightings import NARRATOR_NAME, entries, topic_names
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.shorthand import STAND_IN
from continuity_ls.reading.tokens import Token

Reference = tuple[Name, ...]  # the first of these that proves to be in the cast
SOMEONE: Reference = (Name("", ("someone",)),)
_NAMING_VERBS = ("name", "call", "christen")


class Calling(NamedTuple):
    """Someone is a `noun`, perhaps someone else's."""

    who: Reference
    noun: str
    owner: Reference
    in_bible: bool


class Alias(NamedTuple):
    """Someone goes by another name. With the narrator's, they tell the story."""

    who: Reference
    name: Name


Tie = Calling | Alias


def equated(token: Token) -> Iterator[Token]:
    """The phrases that a sentence says are the same as this one."""
    head = token.head
    yield from (child for child in token.kids("appos") if _is_apposed(child))
    if token.dep == "appos" and _is_apposed(token):
        yield head
    elif token.dep in SUBJECTS and head.lemma == "be" and _is_asserted(head):
        yield from head.kids("attr")
    elif token.dep in ("attr", "acomp") and head.lemma == "be" and _is_asserted(head):
        yield from head.kids("nsubj")
    elif token.dep in ("oprd", "dobj") and head.lemma in _NAMING_VERBS and head.tag == "VBN":
        yield from [head.head] if head.dep == "acl" else head.kids("nsubjpass")


def _is_apposed(token: Token) -> bool:
    """The parser also hangs the items of a list on its first."""
    is_listed = token.child("conj") and token.tag == token.head.tag
    return token.quoted == token.head.quoted and not is_listed and token.head.dep != "appos"


def _is_asserted(verb: Token) -> bool:
    is_open = verb.child("neg", "mark") or any(aux.tag == "MD" for aux in verb.kids("aux"))
    return not is_open and "?" not in verb.sentence.lemmas


def ties(passage: Passage, found: list[Naming]) -> Iterator[Tie]:
    if found or passage.in_bible:
        yield from _Reader(passage, found).ties()


class _Reader:
    def __init__(self, passage: Passage, found: list[Naming]) -> None:
        self.passage = passage
        self.found = found
        self.names = {naming.head: naming.name for naming in found}
        self.topic = topic_names(passage)

    def ties(self) -> Iterator[Tie]:
        for naming in self.found:
            yield from self._callings(naming.head, (naming.name,), naming.tokens[0])
            if self._introduces_narrator(naming):
                yield Alias((naming.name,), NARRATOR_NAME)
        if self.passage.in_bible:
            yield from self._from_note()

    def _callings(self, token: Token, who: Reference, first: Token) -> Iterator[Calling]:
        nouns = list(equated(token))
        if (before := first.beside(-1)) and before.tag == "NN" and before.head is token:
            nouns.append(before)
        for noun in nouns:
            if noun.tag == "NN" and noun not in self.names and kind_of(noun.lemma):
                yield Calling(who, noun_of(noun), self._owner(noun), self.passage.in_bible)

    def _owner(self, noun: Token) -> Reference:
        owner = noun.child("poss")
        if not owner and noun.head.lemma == "have":
            owner = noun.head.child("nsubj")
        return (self._reference(owner) or SOMEONE) if owner else ()

    def _reference(self, token: Token) -> Reference:
        if token in self.names:
            return (self.names[token],)
        if token.is_supplied and token.text == STAND_IN:
            return self.topic
        if token.low in FIRST_PERSON:
            cue = self.passage.paragraph.speaker
            return (name_of(cue),) if cue else () if token.quoted else (NARRATOR_NAME,)
        if token.low not in THIRD_PERSON or token.quoted:
            return ()
        subjects = {name for head, name in self.names.items() if head.dep in SUBJECTS and head.i < token.i}
        return self.topic + (tuple(subjects) if len(subjects) == 1 else ())

    def _introduces_narrator(self, naming: Naming) -> bool:
        first = naming.tokens[0]
        if self.passage.in_bible or not is_introduction(naming):
            return False
        narration = [token for token in self.passage.tokens if not token.quoted and token.dep == "nsubj"]
        tags = [token for token in narration if token.head.lemma in listed("speech_verbs")]
        return not first.quoted or (bool(tags) and tags[0].text == "I")

    def _from_note(self) -> Iterator[Tie]:
        paragraph = self.passage.paragraph
        for entry in entries(self.passage):
            name, *nicknames = map(name_of, entry_names(entry))
            yield from (Alias((name,), nickname) for nickname in nicknames)
        label = paragraph.label.lower()
        if label in listed("alias_words"):
            yield from (Alias(self.topic, naming.name) for naming in self.found)
        for token in self.passage.tokens:
            if token.lemma in listed("narrator_words"):
                yield from self._narrator(token)
            if label in listed("role_fields"):
                if not token.is_supplied and token.dep not in ("compound", "poss", "pobj", "amod"):
                    yield from self._field_calling(token)
            elif token.dep in SUBJECTS and token not in self.names and (who := self._reference(token)):
                yield from self._callings(token, who, token)
        for naming in self.found:
            first = naming.tokens[0]
            lead = f"{first.word(-2)} {first.word(-1)}"
            if lead in ("known as", "goes by") or first.word(-1) in ("nicknamed", *listed("alias_words")):
                yield Alias(self._subject_before(first), naming.name)

    def _field_calling(self, token: Token) -> Iterator[Calling]:
        if kind_of(token.lemma) and token not in self.names and token.is_noun:
            owner = self._owner(token) if kind_of(token.lemma) is Kind.PERSON else ()
            yield Calling(self.topic, noun_of(token), owner, in_bible=True)

    def _subject_before(self, token: Token) -> Reference:
        earlier = [head for head in self.names if head.sentence is token.sentence and head.i < token.i]
        return (self.names[earlier[0]],) if earlier else self.topic

    def _narrator(self, word: Token) -> Iterator[Alias]:
        if word.word(1) == "'s" or word.dep == "pobj":
            return
        if self.passage.paragraph.label.lower() == word.low or word.word(1) in ("by", "is"):
            who: Reference = tuple(naming.name for naming in self.found[:1]) or self.topic
        else:
            who = self._subject_before(word)
        yield Alias(who, NARRATOR_NAME)
