"""The hashes by which the model finds a word's rows in its tables. Both are of the MurmurHash family."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from continuity_ls.reading import lexicon

_BITS = (1 << 64) - 1
_FACTOR = 0xC6A4A7935BD1E995


@lru_cache(1 << 13)
def key(text: str) -> int:
    """The number that spaCy knows a string by: MurmurHash64A with seed 1, unless it is one of its symbols."""
    if symbol := lexicon.data("model")["symbols"].get(text):
        return int(symbol)
    data = text.encode(errors="replace")
    state = 1 ^ (len(data) * _FACTOR & _BITS)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = _stirred(block) * _FACTOR & _BITS
        state = (state ^ block) * _FACTOR & _BITS
    return _stirred(state ^ state >> 47)


def _stirred(value: int) -> int:
    value = value * _FACTOR & _BITS
    return value ^ value >> 47


def rows(keys: NDArray[np.uint64], seed: int, size: int) -> NDArray[np.uint64]:
    """Four rows of a table for each key, as an array of 4 by the number of keys: Thinc's MurmurHash3."""
    spread = keys * np.uint64(0x87C37B91114253D5)
    salt = np.uint64(seed ^ 8)
    first = ((spread << 31 | spread >> 33) * np.uint64(0x4CF5AD432745937F) ^ salt) + salt
    halves = np.stack([first, first + salt])
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53, 1):
        halves = (halves ^ halves >> 33) * np.uint64(factor)
    halves[0] += halves[1]
    halves[1] += halves[0]
    quarters: NDArray[np.uint64] = np.stack([halves & 0xFFFFFFFF, halves >> 32], axis=1).reshape(4, -1)
    return quarters % np.uint64(size)
