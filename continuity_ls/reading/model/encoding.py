"""Turns words into vectors that know their neighbours, for the tagger and the parser to work from.

Here a word is a column, so that every sum over its numbers runs along whole rows.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from continuity_ls.reading import lexicon
from continuity_ls.reading.model import hashing, stored
from continuity_ls.reading.model.splitting import Word
from continuity_ls.reading.vectors import Floats

_FIRST_SEED = 8  # each table has the next
_REACH = 4  # words on either side, one for each layer
_BLOCK = 384  # words at a time, to stay in the processor's cache
_LONG_WORD = 100
_LONG_RUN = re.compile(r"((.)\2{3})\2+", re.DOTALL)


class _Layer:
    """The best of three linear guesses at each number, normalised."""

    def __init__(self, maxout: dict[str, Floats], norm: dict[str, Floats]) -> None:
        self._weights = np.concatenate(maxout["W"].swapaxes(0, 1))
        self._bias = maxout["b"].T.reshape(-1, 1)
        self._gain, self._shift = norm["G"][:, None], norm["b"][:, None]

    def __call__(self, columns: Floats) -> Floats:
        guesses = self._weights @ columns
        guesses += self._bias
        best: Floats = guesses.reshape(3, len(self._gain), -1).max(axis=0)
        best -= best.mean(axis=0)
        best /= np.sqrt(np.square(best).mean(axis=0) + np.float32(1e-8))
        best *= self._gain
        best += self._shift
        return best


class Encoder:
    def __init__(self) -> None:
        self._tables = [table["E"] for table in stored.layers("tok2vec", "hashembed")]
        self._mix, *self._layers = map(
            _Layer, stored.layers("tok2vec", "maxout"), stored.layers("tok2vec", "layernorm")
        )

    def __call__(self, texts: Sequence[Sequence[Word]]) -> Floats:
        """A row for each word of each text. There must be a word."""
        numbers: dict[Word, int] = {}  # from 1: 0 is the gap that keeps texts out of each other's sight
        laid = [0] * _REACH
        for text in texts:
            laid += [numbers.setdefault(word, len(numbers) + 1) for word in text] + [0] * _REACH
        alone, row = np.pad(self._alone(list(numbers)), ((1, 0), (0, 0))), np.array(laid)
        blocks = (row[at - _REACH : at + _BLOCK + _REACH] for at in range(_REACH, len(row) - _REACH, _BLOCK))
        return np.concatenate([self._in_company(alone[block])[block[_REACH:-_REACH] > 0] for block in blocks])

    def _alone(self, words: list[Word]) -> Floats:
        features = np.array(list(map(_features, words)), np.uint64).T
        looked_up = []
        for seed, (table, keys) in enumerate(zip(self._tables, features, strict=True), _FIRST_SEED):
            distinct, places = np.unique(keys, return_inverse=True)
            looked_up.append(table[hashing.rows(distinct, seed, len(table))].sum(axis=0)[places])
        return self._mix(np.hstack(looked_up).T).T

    def _in_company(self, vectors: Floats) -> Floats:
        """Each layer gives up the word at either end, which has no neighbour there."""
        columns = np.ascontiguousarray(vectors.T)
        for layer in self._layers:
            before, own, after = columns[:, :-2], columns[:, 1:-1], columns[:, 2:]
            columns = own + layer(np.concatenate([before, own, after]))
        return columns.T


@lru_cache(1 << 13)
def _features(word: Word) -> tuple[int, ...]:
    text = word.text
    spellings = word.norm or _norm(text), text[0], text[-3:], _shape(text)
    return *map(hashing.key, spellings), word.is_spaced, text.isspace()


def _norm(text: str) -> str:
    return _norms().get(hashing.key(text)) or text.lower()


@cache
def _norms() -> dict[int, str]:
    """Usual spellings, by the keys of unusual ones."""
    marks = {hashing.key(text): norm for text, norm in lexicon.groups("model", "norms").items()}
    return marks | dict(stored.unpacked("vocab/lookups.bin")["lexeme_norm"])


def _shape(text: str) -> str:
    """ "Xxxxx" for "Captain", "dd.dd" for "10.45"."""
    kinds = (("X" if c.isupper() else "x") if c.isalpha() else "d" if c.isdigit() else c for c in text)
    return "LONG" if len(text) >= _LONG_WORD else _LONG_RUN.sub(r"\1", "".join(kinds))
