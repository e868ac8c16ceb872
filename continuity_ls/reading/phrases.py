"""Turns of phrase, matched by their words alone, since the parser errs most on notes and idioms.

Use a phrase where the words come in a set order: "lost his left hand". Where they may come in any order,
and the parse must say what is done to what, use a sign (signs.py).

A data file lists phrases one to a line, or with " ; " between them. A phrase is a row of these:

    hand|palm    one of these words, as spelt or as a lemma
    <limb>       any word of that list, in the file's [words] table
    JJ           a word whose Penn Treebank tag begins so
    END          a punctuation mark
    up?          the word may be left out
    !to          the word here is not this
    ~            up to four words that lead up to a noun: "his own two"
    *            up to four words of any kind
    [lose]       the key word, which is about whoever does it, has it or is so
    {kill}       a key word that is about whomever it is done to
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Sentence, Token

_GAPS = {"~": "DT|PRP$|POS|JJ|CD|NN|VBN|RB|left", "*": "WORD"}
_LONGEST_GAP = 4
_INFLECTIONS = ("NNS", "VBZ", "VBD", "VBG")


@dataclass(frozen=True, slots=True)
class Match:
    key: Token
    first: Token
    last: Token
    is_done_to: bool

    @property
    def span(self) -> Span:
        return Span.over(self.first, self.last)

    @property
    def words(self) -> list[Token]:
        return [token for token in self.key.sentence.tokens if self.first.i <= token.i <= self.last.i]


@dataclass(frozen=True, slots=True)
class _Slot:
    words: frozenset[str]
    tags: tuple[str, ...]
    least: int  # words
    most: int
    is_barred: bool

    def fits(self, token: Token | None) -> bool:
        if token is None or not _is_word(token):
            return "END" in self.tags or (token is not None and token.low in self.words)
        is_listed = token.low in self.words or token.lemma in self.words
        return is_listed or token.tag.startswith(self.tags) or "WORD" in self.tags


@dataclass(frozen=True, slots=True)
class _Phrase:
    before: tuple[_Slot, ...]  # nearest first
    key: _Slot
    after: tuple[_Slot, ...]
    is_done_to: bool

    @property
    def sign(self) -> _Slot:
        """The words, besides the key, that a sentence is least likely to hold: long ones are rare."""
        needed = (
            slot for slot in (*self.before, *self.after) if slot.least and not (slot.tags or slot.is_barred)
        )
        return max(needed, key=lambda slot: min(map(len, slot.words)), default=self.key)


class Phrases:
    """Some phrases of data/TOPIC.toml, ready to be looked for by their key words."""

    def __init__(self, topic: str, listed: str) -> None:
        self._by_key: defaultdict[str, list[tuple[frozenset[str], _Phrase]]] = defaultdict(list)
        for line in filter(str.strip, re.split(r"\n| ; ", listed)):
            phrase = _phrase(topic, line.split())
            signs = _lemmas(phrase.sign.words)
            for word in phrase.key.words:
                self._by_key[word].append((signs, phrase))
        self.cues = _lemmas(frozenset(self._by_key))

    def at(self, key: Token) -> Match | None:
        """The first phrase that stands round this key word."""
        if key.lemma not in self.cues:
            return None
        lemmas = _lemmas_in(key.sentence)
        for word in (key.low,) if key.low == key.lemma else (key.low, key.lemma):
            for signs, phrase in self._by_key.get(word, ()):
                if signs.isdisjoint(lemmas):
                    continue
                if (first := _follow(phrase.before, key, -1)) and (last := _follow(phrase.after, key, 1)):
                    return Match(key, first, last, phrase.is_done_to)
        return None

    def among(self, tokens: Sequence[Token]) -> Iterator[Match]:
        return (match for token in tokens if token.lemma in self.cues and (match := self.at(token)))


@lru_cache(16)
def _lemmas_in(sentence: Sentence) -> frozenset[str]:
    return frozenset(sentence.lemmas)


@cache
def _lemmas(words: frozenset[str]) -> frozenset[str]:
    """The lemmas that some words can have, whichever way they were tagged."""
    return words.union(lexicon.lemma(word, tag) for word in words for tag in _INFLECTIONS)


def _phrase(topic: str, parts: list[str]) -> _Phrase:
    at = next(n for n, part in enumerate(parts) if part[0] in "[{")
    before, after = (
        tuple(_slot(topic, part) for part in side) for side in (parts[:at][::-1], parts[at + 1 :])
    )
    return _Phrase(before, _slot(topic, parts[at][1:-1]), after, parts[at][0] == "{")


@cache
def _slot(topic: str, part: str) -> _Slot:
    if part in _GAPS:
        return replace(_slot(topic, _GAPS[part]), least=0, most=_LONGEST_GAP)
    choices = expanded(topic, part.removeprefix("!").removesuffix("?").replace("|", " "))
    tags = tuple(choice for choice in choices if choice.isupper())
    words = choices.difference(tags) | ({"her"} if "PRP$" in tags else set())  # often taken for an object
    return _Slot(words, tags, least=0 if part.endswith("?") else 1, most=1, is_barred=part.startswith("!"))


@cache
def expanded(topic: str, words: str) -> frozenset[str]:
    """Some words, with those of the lists that they name."""
    lists = lexicon.data(topic)["words"]
    return frozenset().union(
        *(expanded(topic, lists[word[1:-1]]) if word.startswith("<") else {word} for word in words.split())
    )


def _follow(slots: Sequence[_Slot], edge: Token, step: int) -> Token | None:
    """The last word that the slots take, going one way from `edge`; None if they do not fit."""
    if not slots:
        return edge
    slot, rest = slots[0], slots[1:]
    word = _next(edge, step)
    if slot.is_barred:
        return None if slot.fits(word) else _follow(rest, edge, step)
    if not rest and slot.fits(word):
        return word if word and _is_word(word) else edge
    for taken in range(slot.most + 1):
        if taken >= slot.least and (found := _follow(rest, edge, step)):
            return found
        if word is None or not slot.fits(word):
            break
        edge, word = word, _next(word, step)
    return None


def _next(edge: Token, step: int) -> Token | None:
    word = edge.beside(step)
    return word.beside(step) if word and word.text == "-" and word.tag == "HYPH" else word


def _is_word(token: Token) -> bool:
    return token.text[-1].isalnum()
