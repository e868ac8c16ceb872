"""Lights and coatings, which alter everyone's colours for the moment."""

from itertools import takewhile

from continuity_ls.memory.appearance.vocabulary import FEATURES, families
from continuity_ls.memory.wording import behind, is_listed, listed
from continuity_ls.reading.tokens import Token


def is_scenery(word: Token) -> bool:
    following = word.beside(1)
    if following and families("colour", following) and word.word(2) not in listed("plain_lights"):
        return word.low == "lit"  # "lit blue", but "light brown" and "neon pink"
    if is_listed(word, "plain_lights"):
        return _is_coloured(word) or any(map(_tints, word.sentence.find(listed("tinting"))))
    is_coating = word.lemma in listed("coatings") and word.sentence.has(listed("coating"))
    return is_coating or is_listed(word, "splashing") or is_listed(word, "lights")


def _is_coloured(light: Token) -> bool:
    own = takewhile(
        lambda word: word.low not in FEATURES and word.tag not in ("DT", "IN", "NNP"), behind(light, 3)
    )
    return any(families("colour", word) or word.low in listed("hued") for word in own)


def _tints(verb: Token) -> bool:
    """A lamp that "makes her hair look red" does, but not one that she looks at or lights."""
    is_of_looks = any(word.low in FEATURES for word in verb.sentence.tokens)
    return verb.is_verb and (
        is_of_looks or verb.tag in ("VBN", "VBD") or verb.lemma not in listed("everyday")
    )
