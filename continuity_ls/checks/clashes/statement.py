"""A sentence as arrays: its words' vectors, and how the words hang together."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from continuity_ls.checks.clashes.sorts import classes, dimensions
from continuity_ls.checks.clashes.words import Word, about, features, holder, named, words_in
from continuity_ls.reading import syntax, vectors
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.reading.vectors import Floats

_AROUND = 2  # sentences of the same paragraph, each way
_PADDING = 8  # statements of one padded length are compared together


class Tie(IntEnum):
    """How one word stands to another."""

    HEAD, DEPENDANT, VERB, SUBJECT, OWNER, NEAR, NEARISH, ANY = range(8)


class Label(IntEnum):
    """What two words may have in common."""

    TERM, NAME, ROLE, TAG, ABOUT, CLASS, ENTITY, SPEAKER = range(8)


class Columns(NamedTuple):
    """A row for each word, padded with zeros. Several statements' columns stack along a first axis."""

    vectors: Floats
    weights: Floats  # how telling each word is
    labels: NDArray[np.int64]  # a hash for each `Label`; 0 where it has none
    is_value: NDArray[np.bool_]
    is_written: NDArray[np.bool_]
    ties: Floats  # marks the other words that stand to it, for each `Tie`


class Inputs(NamedTuple):
    """What the network knows of a sentence on its own."""

    features: list[list[str]]
    vectors: Floats
    links: NDArray[np.intp]  # each word's head, verb and subject, or itself for want of one
    gist: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    words: list[Word]
    inputs: Inputs
    columns: Columns
    around: frozenset[str]  # terms and names in the sentences beside it

    @property
    def sentence(self) -> Sentence:
        return self.words[0].token.sentence


@lru_cache(256)
def statement_of(sentence: Sentence) -> Statement:
    return statement(words_in(sentence))


def statement(words: list[Word]) -> Statement:
    links = _links([word.token for word in words])
    columns = _columns(words, links)
    gist = columns.weights @ columns.vectors / len(words)
    inputs = Inputs([features(word) for word in words], columns.vectors[: len(words)], links[:3], gist)
    return Statement(words, inputs, columns, _around(words[0].token.sentence))


def _columns(words: list[Word], links: NDArray[np.intp]) -> Columns:
    blanks = -len(words) % _PADDING
    labels = [[hash(label) for label in _labels(word)] for word in words]
    are_values = [word.is_number or bool(dimensions(word.term)) for word in words]
    return Columns(
        vectors=vectors.of([word.term for word in words] + [""] * blanks),
        weights=np.array([_weight(word) for word in words] + [0] * blanks, np.float32),
        labels=np.array(labels + [[0] * len(labels[0])] * blanks, np.int64),
        is_value=np.array(are_values + [False] * blanks),
        is_written=np.array([word.is_written for word in words] + [False] * blanks),
        ties=_ties(links, blanks),
    )


def stacked(statements: Sequence[Statement]) -> Columns:
    return Columns(*map(np.array, zip(*(each.columns for each in statements), strict=True)))


def _links(tokens: list[Token]) -> NDArray[np.intp]:
    at: dict[Token | None, int] = {token: n for n, token in enumerate(tokens)}
    links = []
    for n, token in enumerate(tokens):
        head, verb = next(filter(at.__contains__, token.ancestors()), None), syntax.verb_of(token)
        links.append([at.get(other, n) for other in (head, verb, syntax.subject(verb), holder(token))])
    return np.array(links).T


def _weight(word: Word) -> float:
    return 0.7 if word.name else 0.5 if word.is_number else vectors.rarity(word.term) if word.term else 0.0


def _labels(word: Word) -> tuple[str, ...]:
    token = word.token
    role = token.head.low if token.dep == "pobj" else token.dep
    tag = "NNP" if token.tag[:3] == "NNP" else token.tag[:2]
    kind = next(iter(classes(word.term, token.tag)), "")
    entity, speaker = (each.name if each else "" for each in (token.entity, token.speaker))
    return word.term, word.name, role, tag, about(token), kind, entity, speaker


def _ties(links: NDArray[np.intp], blanks: int) -> Floats:
    count = links.shape[1]
    itself = np.eye(count, dtype=np.float32)
    head, verb, subject, owner = itself[links]
    step = head + head.T + itself
    near, others = step @ step, 1 - itself
    ties = np.zeros((count + blanks, len(Tie), count + blanks), np.float32)
    ways = np.minimum([head, head.T, verb, subject, owner, near, near @ step, others], others)
    ties[:count, :, :count] = ways.transpose(1, 0, 2)
    return ties


def _around(sentence: Sentence) -> frozenset[str]:
    passage = sentence.passage
    beside = passage.sentences[max(sentence.index - _AROUND, 0) : sentence.index + _AROUND + 1]
    terms = {passage.topic.name} if passage.topic else set()
    for other in beside:
        if other is not sentence:
            terms.update(other.lemmas, [named(token) for token in other.tokens if token.entity])
    return frozenset(terms - {""})
