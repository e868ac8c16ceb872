"""The length of hair, from how far it reaches: "chin-length", "falls to her waist"."""

from collections.abc import Iterator
from itertools import takewhile

from continuity_ls.memory.appearance.describers import leading
from continuity_ls.memory.appearance.vocabulary import FEATURES
from continuity_ls.memory.wording import ahead, any_listed, behind, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

_LANDMARKS = lexicon.groups("clips", "landmarks")
_REACH = 14  # words after the hair


def reach(hair: Token) -> Iterator[tuple[str, Token]]:
    """A length, and the word for the place that shows it."""
    onward = takewhile(lambda word: word.low not in FEATURES and not _is_a_subject(word), ahead(hair, _REACH))
    for word in (*leading(hair), *onward):
        if (length := _LANDMARKS.get(word.lemma)) and _is_a_measure(word, hair):
            is_above = word.lemma == "shoulder" and any(each.low == "above" for each in behind(word, 2))
            yield "short" if is_above else length, word


def _is_a_subject(word: Token) -> bool:
    if word.low == "and":
        return not any(each.is_verb or each.tag == "JJ" for each in ahead(word, 1))
    return (word.is_named and word.tag != "PRP$") or word.low in ("as", "while", "she", "he", ";")


def _is_a_measure(place: Token, hair: Token) -> bool:
    """Not so in "tucked behind her ear" or "plastered to her scalp"."""
    if "length" in (place.word(1), place.word(2)):
        return True
    between = behind(place, max(place.i - hair.i, 0))
    is_placed = place.word(-1) in ("her", "his", "their", "the", "my", "mid", "lower", "-")
    return (
        is_placed
        and any_listed(between[:6], "reaching")
        and listed("pressed").isdisjoint(w.lemma for w in between)
    )
