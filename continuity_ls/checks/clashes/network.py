"""The network that scores a pair of words, written once for NumPy, which runs it, and torch, which fits it.

Every weight has a leading axis for the members of an ensemble.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from continuity_ls.checks.clashes.statement import Inputs

Array = Any  # NumPy's or torch's


class Packed(NamedTuple):
    """The words of many sentences, end to end."""

    features: Array
    offsets: Array  # where each word's features start
    vectors: Array
    links: Array
    sentences: Array  # the number of each word's sentence
    gists: Array  # of each sentence
    starts: Array  # where each sentence's words start


def pack(sentences: Sequence[Inputs], known: Mapping[str, int]) -> Packed:
    features = [
        [known[name] for name in word if name in known] for each in sentences for word in each.features
    ]
    lengths = [len(each.features) for each in sentences]
    starts = np.cumsum([0, *lengths[:-1]])
    return Packed(
        features=np.array([number for word in features for number in word]),
        offsets=np.cumsum([0, *map(len, features[:-1])]),
        vectors=np.concatenate([each.vectors for each in sentences], dtype=np.float32),
        links=np.concatenate([each.links for each in sentences], axis=1) + np.repeat(starts, lengths),
        sentences=np.repeat(np.arange(len(sentences)), lengths),
        gists=np.array([each.gist for each in sentences], np.float32),
        starts=starts,
    )


class Network:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def read(self, words: Packed) -> Array:
        """Each word's state, from its own features, its sentence's gist, and its head, verb and subject."""
        own = self.drop((self.embed(words) + self._layer("vector", self.drop(words.vectors))).clip(min=0))
        state = self._layer("own", own) + self.take(
            self._layer("gist", self.drop(words.gists)), words.sentences
        )
        for name, linked in zip(("head", "verb", "subject"), words.links, strict=True):
            state = state + self.take(own, linked) @ self.weights[name]
        return self.drop(state.clip(min=0))

    def weigh(self, states: Array, earlier: Array, later: Array, measures: Array) -> Array:
        """For each pair of words, the log odds that they clash, and then a score for each finding code."""
        one, other = self.take(states, earlier), self.take(states, later)
        meeting = self._layer("first", one) * self._layer("second", other)
        mixed = one @ self.weights["earlier"] + other @ self.weights["later"]
        mixed = mixed + meeting @ self.weights["meeting"] + self._layer("measures", measures)
        return self._layer("verdict", self._layer("hidden", mixed.clip(min=0)).clip(min=0))

    def embed(self, words: Packed) -> Array:
        return np.add.reduceat(self.weights["features"][:, words.features], words.offsets, axis=1)

    def take(self, values: Array, rows: Array) -> Array:
        return values[:, rows]

    def drop(self, values: Array) -> Array:
        """Dropout, which only fitting has."""
        return values

    def _layer(self, name: str, values: Array) -> Array:
        return values @ self.weights[name] + self.weights[f"{name} bias"]
