"""The words by which a deed shows in prose, and the kinds of thing that they stand for.

Use a sign where the words may come in any order: it finds a cue's object by the parse, and other words
anywhere in the clause or paragraph. data/deeds.toml says how one is written. For words in a set order, use
phrases.py.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.tokens import Sentence, Token

KINDS: dict[str, str] = lexicon.data("deeds")["kinds"]
_ONTO, _LIGHT = lexicon.words("deeds", "onto"), lexicon.words("deeds", "light")
_HELPINGS = lexicon.words("deeds", "helpings")
_PEOPLE = frozenset({"human", "person", "someone"})


@dataclass(frozen=True, slots=True)
class Sign:
    cues: frozenset[str]
    objects: frozenset[str] = frozenset()  # it is done to one of these
    company: frozenset[str] = frozenset()  # one of these is in the clause
    near: frozenset[str] = frozenset()  # one of these is in the paragraph
    unless: frozenset[str] = frozenset()
    counts_modifiers: bool = True  # a pork pie is pork, but a French window is no French

    @classmethod
    def parse(cls, written: str) -> "Sign":
        """A sign as data/deeds.toml writes it."""
        parts = dict(re.findall(r"([=:>?!])([^:>?!]*)", f"={written}"))
        cues, objects, company, near, unless = (_expanded(parts.get(mark, "")) for mark in "=:>?!")
        return cls(cues, objects, company, near, unless)

    def shown_by(self, cue: Token) -> list[Token]:
        """The words that show it at one of its cues, if any do."""
        if self.near and not any(sentence.has(self.near) for sentence in cue.passage.sentences):
            return []
        if self.company and not cue.sentence.has(self.company):
            return []
        clause = clause_words(cue) if self.unless or self.company else []
        if any(word.lemma in self.unless or word.low in self.unless for word in clause):
            return []
        done_to, company = self._object(cue) if self.objects else [], self._company(cue, clause)
        is_shown = (done_to or not self.objects) and (company or not self.company)
        return [cue, *done_to, *company] if is_shown else []

    def _object(self, cue: Token) -> list[Token]:
        for word in _object_words(cue):
            if (
                word.lemma in self.objects
                or word.low in self.objects
                or (word.tag == "PRP" and _may_stand_for(word, self.objects))
            ):
                return [word]
        return [cue] if _object_sort(cue) in self.objects else []

    def _company(self, cue: Token, clause: list[Token]) -> list[Token]:
        found = (word for word in clause if word is not cue and word.lemma in self.company)
        return [word for word in found if self.counts_modifiers or ends_phrase(word)][:1]


@lru_cache(1024)
def members(kind: str) -> frozenset[str]:
    """A noun and its kinds."""
    return synonyms(kind) | lexicon.narrower(kind) if kind not in _PEOPLE else _PEOPLE


@cache
def synonyms(kind: str) -> frozenset[str]:
    return _expanded(KINDS.get(kind, "")) | {kind}


def _expanded(listed: str) -> frozenset[str]:
    def stands_for(word: str) -> frozenset[str]:
        if word.startswith("@"):
            return synonyms(word[1:])
        return lexicon.narrower(word) if "." in word else frozenset({word})

    return frozenset().union(*map(stands_for, listed.split()))


def compound(word: Token) -> str:
    """A word's lemma, with any words that hyphens join on before it: "tone-deaf"."""
    first = word.beside(-2)
    return (
        f"{compound(first)}-{word.lemma}"
        if first and word.word(-1) == "-" and first.end + 1 == word.start
        else word.lemma
    )


def acts_as_verb(word: Token) -> bool:
    return word.is_verb or word.child("nsubj") is not None


def ends_phrase(word: Token) -> bool:
    after = word.beside(1)
    return after is None or not (
        after.is_noun and lexicon.parts(after.low) != {"verb"} and word.dep in ("amod", "compound", "nmod")
    )


def clause_words(token: Token) -> list[Token]:
    """The words of a word's own clause."""
    found = [token if acts_as_verb(token) else syntax.verb_of(token)]
    for word in found:
        found += (child for child in word.children if not child.is_verb or child.dep in ("amod", "compound"))
    return [word for word in found if word.quoted == token.quoted]


def _object_words(verb: Token) -> list[Token]:
    """The words that say what something is done to: all three nouns of "ate a plate of pork ribs"."""
    onto = (
        noun
        for word in (verb, *verb.kids("advmod", "prt", "prep"))
        for noun in syntax.objects_of(word, *_ONTO)
    )
    found = [*verb.kids("dobj", "nsubjpass", "pobj", "attr"), *onto]
    if verb.word(1) == "her" and (misread := verb.beside(2)):  # often parsed as an object and an adverb
        found.append(misread)
    if verb.dep == "relcl":
        found.append(verb.head)
    if verb.dep == "conj" and not verb.child("nsubj") and all(word.lemma in _HELPINGS for word in found):
        found += _object_words(verb.head)  # "raised the glass and drank"
    for word in found:
        found += (*word.kids("compound", "amod", "nmod", "conj", "appos"), *syntax.objects_of(word, "of"))
    following = verb.beside(1)
    return (
        found
        if acts_as_verb(verb) or verb.tag == "IN" or following is None
        else [following, *following.head.subtree()[:6]]
    )


def _may_stand_for(pronoun: Token, nouns: frozenset[str]) -> bool:
    """Whether the "it" of "ate it" can be one of these, just mentioned."""
    if pronoun.low not in ("it", "them") or pronoun.head.lemma in _LIGHT:
        return False
    sentences = pronoun.passage.sentences[max(pronoun.sentence.index - 2, 0) : pronoun.sentence.index + 1]
    mentioned = (
        word
        for sentence in sentences
        for word in sentence.find(nouns)
        if word.i < pronoun.i and word.word(-1) not in ("not", "no")
    )
    entity = pronoun.entity
    return any(entity is None or entity.noun in (word.lemma, word.head.lemma) for word in mentioned)


def _object_sort(verb: Token) -> str:
    found = verb.child("dobj")
    if found is None or any(word.tag == "VBG" for word in found.kids("amod")):  # "drove on, changing gear"
        return "-"
    is_person = found.entity.kind is Kind.PERSON if found.entity else found.tag == "PRP" and found.low != "it"
    return "someone" if is_person else ""


def says(sentence: Sentence, phrases: frozenset[str]) -> bool:
    """Whether a sentence holds any of these lemmas, or phrases of them."""
    text = f" {' '.join(sentence.lemmas)} "
    return any(f" {phrase} " in text for phrase in phrases)
