"""How alike a stray word and an established one are."""

import re
from bisect import bisect, bisect_left
from functools import cache
from math import log

from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from continuity_ls.checks.name.likeness import Likeness, likeness, sound
from continuity_ls.checks.name.signs.measures import SEXES, Signs
from continuity_ls.reading import lexicon, vectors
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import given_gender

_VOWELS = re.compile("[aeiouy]+")


def spelling(word: str, known: str) -> Signs:
    start, edits, alike = Prefix.similarity(word, known), OSA.distance(word, known), likeness(word, known)
    return {
        "initial": start > 0,
        "start": min(start, 6),
        "start rarity": _rarity_of_start(word[:start]),
        "consonants": _VOWELS.sub("", word) == _VOWELS.sub("", known),
        "syllables": abs(len(_VOWELS.findall(word)) - len(_VOWELS.findall(known))),
        "meaning": float(vectors.of([word, known]).prod(0).sum()),
        "end": min(Postfix.similarity(word, known), 5),
        "one edit": edits == 1,
        "two edits": edits == 2,
        "similarity": Indel.normalized_similarity(word, known),
        "sound": Indel.normalized_similarity(sound(word), sound(known)),
        "close": alike is Likeness.CLOSE,
        "clear": alike is Likeness.CLEAR,
        "plural": word.endswith("s") and not known.endswith("s"),
        "lengths": min(abs(len(word) - len(known)), 5),
        "known word": is_word(known),
        "same sort": bool(given_gender(word)) == bool(given_gender(known))
        and is_word(word) == is_word(known),
        "known given": bool(given_gender(known)),
        "known well known": vectors.cluster(known) is not None,
        "both given": bool(given_gender(word) and given_gender(known)),
        "other sex": {given_gender(word), given_gender(known)} == SEXES,
    }


def _rarity_of_start(start: str) -> float:
    """How few names begin so, going by the first names that are listed."""
    names = _first_names()
    return log(len(names) / (1 + bisect(names, f"{start}~") - bisect_left(names, start)))


@cache
def _first_names() -> list[str]:
    return sorted(lexicon.groups("given_names", "genders"))
