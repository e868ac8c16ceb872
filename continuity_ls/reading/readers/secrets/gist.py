"""What some words are about, as stems that another telling of the same thing would share."""

from collections.abc import Iterable
from functools import partial

from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.tokens import Token

listed = partial(lexicon.words, "knowledge")
_EMPTY = listed("empty") | listed("inklings") | listed("knowing") | listed("telling")


def stem(word: Token) -> str:
    """One form for "wound", "wounded" and "wounding", whatever the parser took them for."""
    if word.low.endswith(("ing", "ed")) and not word.is_verb:
        return lexicon.lemma(word.low, "VBG" if word.low.endswith("ing") else "VBD")
    return word.lemma


def gist_of(words: Iterable[Token]) -> frozenset[str]:
    """The stems that say what some words are about, apart from who."""
    telling = (word for word in words if word.tag[:2] in ("NN", "VB", "JJ") and not word.is_supplied)
    return (
        frozenset(
            stem(word)
            for word in telling
            if len(word.text) > 2 and not (_is_a_name(word) or numbers.is_ordinal(word.low))
        )
        - _EMPTY
    )


def _is_a_name(word: Token) -> bool:
    """Whether a word names a person. A title such as "the Grey Fox" may be the very secret."""
    head = word.head if word.dep == "compound" else word
    is_person = head.entity is not None and head.entity.kind is Kind.PERSON and head.entity.is_named
    return is_person and word.text.istitle() and head.dep != "attr"
