"""The words for parts of the body, clothes and their qualities: a novel's, and those that only clips need."""

from collections.abc import Iterable
from functools import cache

from continuity_ls.memory.wording import listed
from continuity_ls.reading import lexicon, qualities
from continuity_ls.reading.readers import clothes
from continuity_ls.reading.tokens import Token

_OWN = lexicon.data("clips")["qualities"]
_DYED = {
    "hair_colour": {"yellow": "blond", "orange": "red"},
    "eye_colour": {"purple": "violet", "orange": "amber", "yellow": "amber"},
}


def _with_plurals(nouns: dict[str, str]) -> dict[str, str]:
    plurals = {noun + ("es" if noun.endswith("s") else "s"): kind for noun, kind in nouns.items()}
    return plurals | nouns


PARTS = lexicon.groups("clips", "parts")
GARMENTS = _with_plurals(clothes.GARMENTS | lexicon.groups("clips", "garments"))
CLAD = {f"{name.removesuffix('e')}ed": name for name in GARMENTS}  # "black-cloaked"
ACCESSORIES = _with_plurals(lexicon.groups("clips", "accessories"))
# Words that are a feature wherever they stand. The doubtful ones may be something else: "waves", "top".
FEATURES = frozenset({*PARTS, *GARMENTS, *ACCESSORIES}) - listed("doubtful")


@cache
def table(dimension: str) -> dict[str, frozenset[str]]:
    """Each word of a dimension, with its families. Hair and eyes can be any colour that has a name."""
    found = dict(qualities.table(dimension)) if dimension in lexicon.data("qualities") else {}
    for family, words in _OWN.get(dimension, {}).items():
        found |= {word: found.get(word, frozenset()) | {family} for word in (family, *words.split())}
    if renamed := _DYED.get(dimension):
        for word, colours in table("colour").items():
            found.setdefault(word, frozenset(renamed.get(colour, colour) for colour in colours))
    return found


def families(dimension: str, word: Token) -> frozenset[str]:
    known = table(dimension)
    plain = lexicon.lemma(word.low, "JJS" if word.low.endswith("est") else "JJR")
    is_joined = word.word(1) == "-" and (compound := f"{word.low}-{word.word(2)}") in known
    return known.get(compound if is_joined else word.low) or known.get(plain) or frozenset()


def senses(dimension: str, words: Iterable[Token]) -> frozenset[str]:
    return frozenset(f"{dimension}:{family}" for word in words for family in families(dimension, word))


VALUES = frozenset(word for dimension in _OWN for word in table(dimension))
