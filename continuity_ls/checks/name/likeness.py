"""How alike two words of a name are."""

import re
import unicodedata
from collections.abc import Collection
from enum import IntEnum
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.nouns import given_gender

_SOUNDS = [
    (re.compile(spelt), sound)
    for spelt, sound in (
        (r"[^a-z]", ""),
        (r"^mac", "mc"),
        (r"ph", "f"),
        (r"c(?=[eiy])|z", "s"),
        (r"ck|cks|c|q", "k"),
        (r"x", "ks"),
        (r"(?<=[^aeiou])e$", ""),
        (r"(?<=[^aeiousk])h|h$", ""),
        (r"dt", "t"),
        (r"(?<=k)v", "u"),
        (r"[aeiouy]+w?", "a"),
        (r"(.)\1", r"\1"),
    )
]
_OF_A_PEOPLE = re.compile(r"(?:wo)?m[ae]n$|is[mt]s?$")
_PET_NAME = re.compile(r"\w{3,5}ie|\w{2,3}(\w)\1y")
_START, _EDITS = 4, 2  # near words share so many first letters, or are so few edits apart
_ENDINGS, _STEM_ENDINGS = lexicon.words("roles", "endings"), lexicon.words("roles", "stem_endings")


class Likeness(IntEnum):
    NONE = 0
    FAINT = 1  # they begin alike: Martin, Murdo
    CLEAR = 2  # much is shared: Fairbank, Fairburn
    CLOSE = 3  # a slip of the pen or the ear apart: Phillipa, Philippa


@lru_cache(1 << 14)
def unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


@lru_cache(1 << 14)
def sound(word: str) -> str:
    for spelt, sound in _SOUNDS:
        word = spelt.sub(sound, word)
    return word


def is_formed_from(one: str, other: str) -> bool:
    """Whether one word is a form of the other, as a plural, an adjective or a nickname is."""
    short, long = sorted((one.removesuffix("'s"), other.removesuffix("'s")), key=len)
    nicknames = lexicon.groups("identity", "nicknames")
    if nicknames.get(short, short) == nicknames.get(long, long):
        return True
    if _OF_A_PEOPLE.sub("-", short) == _OF_A_PEOPLE.sub("-", long):
        return True
    stem = short[: Prefix.similarity(short, long)]
    ending = long.removeprefix(stem)
    if stem == short:
        return len(ending) > 2 or ending in _ENDINGS or ending.removeprefix(stem[-1]) in ("y", "ie")
    is_plural = {short.removeprefix(stem), ending} == {"y", "s"}  # a country and its people
    return stem == short[:-1] and (is_plural or ending in _STEM_ENDINGS)


def is_pet_form(one: str, other: str) -> bool:
    """As "Gracie" is of "Grace", and "Siddy" of "Sidney"."""
    return one[:3] == other[:3] and any(
        _PET_NAME.fullmatch(pet) and given_gender(full) and not _PET_NAME.fullmatch(full)
        for pet, full in ((one, other), (other, one))
    )


def is_sounded_out(word: str, known: str) -> bool:
    """Whether it is broken up to show how it is said."""
    is_split = "-" in word and "-" not in known and bool(likeness(word, known))
    return is_split and (word.count("-") > 1 or word.replace("-", "") != known)


def is_near(one: str, other: str) -> bool:
    """A quick test that every more than faint likeness passes."""
    one, other = unaccented(one), unaccented(other)
    return one[:_START] == other[:_START] or OSA.distance(one, other, score_cutoff=_EDITS) <= _EDITS


def near(word: str, others: Collection[str]) -> set[str]:
    """Those of many unaccented words that pass `is_near`."""
    return {
        other
        for scorer, cutoff in ((OSA.distance, _EDITS), (Prefix.similarity, _START))
        for other, *_ in process.extract(
            unaccented(word), others, scorer=scorer, score_cutoff=cutoff, limit=None
        )
    }


@lru_cache(1 << 13)
def likeness(one: str, other: str) -> Likeness:
    one, other = unaccented(one), unaccented(other)
    edits, length = OSA.distance(one, other), min(len(one), len(other))
    shared = Prefix.similarity(one, other)
    sounds_alike = sound(one) == sound(other)
    if edits == 0 or (edits == 1 and length >= 6 and (shared or sounds_alike)):
        return Likeness.CLOSE
    is_transposed = edits == 1 and length >= 5 and sorted(one) == sorted(other)
    if is_transposed or (edits == 2 and length >= 9 and shared >= 3):
        return Likeness.CLOSE
    if sounds_alike and ((edits == 1 and length >= 5) or (edits == 2 and length >= 6)):
        return Likeness.CLOSE
    if sounds_alike and (edits == 1 or (edits == 2 and length >= 5)):
        return Likeness.CLEAR
    if (shared >= 4 and edits <= 4) or (shared and edits <= 1 + (length >= 6) and length >= 4):
        return Likeness.CLEAR
    is_rhyme = length >= 5 and 2 * edits <= length
    return Likeness.FAINT if shared or is_rhyme or sounds_alike else Likeness.NONE
