"""Words for what one can be only one of: a job, a breed, a nationality."""

from collections import defaultdict
from collections.abc import Container
from functools import cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token


def _synonyms(joined: str) -> list[str]:
    return joined.replace("_", " ").split("/")


@cache
def table(dimension: str) -> dict[str, frozenset[str]]:
    """Each word, with the narrowest kinds that it may stand for: a "doctor" may be a surgeon."""
    found = defaultdict(set)
    for general, listed in lexicon.data("kinds")[dimension].items():
        for kind in listed.split() or [general]:
            for word in (*_synonyms(general), *_synonyms(kind)):
                found[word].add(_synonyms(kind)[0])
    return {word: frozenset(kinds) for word, kinds in found.items()}


@cache
def general(dimension: str) -> dict[str, frozenset[str]]:
    """Each word, with the general words that it comes under: "dog" for "beagle" and for "puppy"."""
    found = defaultdict(set)
    for above, listed in lexicon.data("kinds")[dimension].items():
        for kind in (above, *listed.split()):
            for word in _synonyms(kind):
                found[word].add(_synonyms(above)[0])
    return {word: frozenset(generals) for word, generals in found.items()}


def last_words(dimension: str) -> frozenset[str]:
    return frozenset(phrase.split()[-1] for phrase in table(dimension))


def term(last: Token, known: Container[str]) -> tuple[str, list[Token]] | None:
    """The known word or pair of words that ends at a token."""
    previous = last.beside(-1)
    if previous and (pair := f"{previous.low} {last.lemma}") in known:
        return pair, [previous, last]
    return (last.lemma, [last]) if last.lemma in known else None
