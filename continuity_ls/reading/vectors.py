"""Word vectors: how alike two lemmas are in use, and how rare each is."""

from functools import cache, lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from continuity_ls.reading import lexicon

Floats = NDArray[np.float32]
UNIT = 127  # the stored length of a vector
_COMMONEST, _SPREAD = 15, 6.5  # rarity rises with the log of a word's rank, to 1 at about the 10,000th


class _Table(NamedTuple):
    ranks: dict[str, int]
    vectors: NDArray[np.int8]
    clusters: list[int]


@cache
def _table() -> _Table:
    with np.load(lexicon.DATA / "vectors.npz") as stored:
        words = stored["words"].tobytes().decode().split()
        return _Table(
            dict(zip(words, range(len(words)), strict=True)), stored["vectors"], stored["clusters"].tolist()
        )


def of(words: list[str]) -> Floats:
    """A row of unit length for each word, or of zeros if it is unknown."""
    table = _table()
    ranks = np.array([table.ranks.get(word, -1) for word in words], np.intp)
    return table.vectors[ranks].astype(np.float32) * (ranks >= 0)[:, None] / np.float32(UNIT)


@lru_cache(1 << 15)
def rarity(word: str) -> float:
    """From 0.1 for "be" to 1 for "dinghy" and for unknown words."""
    rank = _table().ranks.get(word)
    return 1.0 if rank is None else min(1.0, max(0.1, log(1 + rank / _COMMONEST) / _SPREAD))


def cluster(word: str) -> int | None:
    """A number that a word shares with a few dozen that are used like it."""
    table = _table()
    return table.clusters[table.ranks[word]] if word in table.ranks else None
