"""Words that exclude each other within a dimension, such as colour, material or side."""

from collections import defaultdict
from functools import cache

from continuity_ls.reading import lexicon


@cache
def table(dimension: str) -> dict[str, frozenset[str]]:
    """Each word of a dimension, with the families that it belongs to: "auburn" is red and brown."""
    found = defaultdict(set)
    for family, listed in lexicon.data("qualities")[dimension].items():
        for word in (family, *listed.split()):
            found[word.replace("_", " ")].add(family)
    return {word: frozenset(families) for word, families in found.items()}


def families(dimension: str, *words: str) -> frozenset[str]:
    return frozenset(family for word in words for family in table(dimension).get(word, ()))


def clash(dimension: str, one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two descriptions both give a value in this dimension, and no value in common."""
    first, second = families(dimension, *one), families(dimension, *other)
    return bool(first and second) and first.isdisjoint(second)
