"""Word knowledge: tables derived from WordNet, and the word lists in data/*.toml.

A part of speech is "noun", "verb", "adj" or "adv". A sense is named as in WordNet: "dog.1".
"""

import re
import sys
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from continuity_ls.reading.sharing import shared
from continuity_ls.reading.sorted_table import SortedTable

DATA = Path(__file__).parent / "data"
PARTS = ("noun", "verb", "adj", "adv")
_REMEMBERED = 1 << 17
_ENDINGS = {
    "NNS": ("noun", "s: ies:y ses:s xes:x zes:z ches:ch shes:sh men:man"),
    "VBZ": ("verb", "s: ies:y es:"),
    "VBD": ("verb", "ed:e ed:"),
    "VBN": ("verb", "ed:e ed:"),
    "VBG": ("verb", "ing:e ing:"),
    "JJR": ("adj", "er:e er:"),
    "JJS": ("adj", "est:e est:"),
}


@cache
def data(topic: str) -> dict[str, Any]:
    """The whole of data/TOPIC.toml."""
    return tomllib.loads((DATA / f"{topic}.toml").read_text("utf-8"))


@cache
def words(topic: str, name: str) -> frozenset[str]:
    """A word list: a string of words, in which "_" joins those of a phrase."""
    return _split(data(topic)[name])


@cache
def groups(topic: str, name: str) -> dict[str, str]:
    """A table of word lists, turned round: each word, and each list's own name, to the name of its list."""
    return {word: group for group, listed in data(topic)[name].items() for word in (*_split(listed), group)}


def _split(listed: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in listed.split())


def _wordnet(name: str) -> str:
    return (DATA / "wordnet" / f"{name}.tsv").read_text("utf-8")


@cache
def _table(name: str) -> dict[str, str]:
    cells = _wordnet(name).replace("\n", "\t").split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=False))


@cache
def _cold_table(name: str) -> SortedTable:
    """For those that are seldom looked in."""
    return SortedTable(_wordnet(name))


def lemma(word: str, tag: str) -> str:
    """The dictionary form of a lower-case word with a Penn Treebank tag."""
    special = data("grammar")["lemmas"]
    if found := special.get(f"{word} {tag}") or special.get(word):
        return str(found)
    if tag not in _ENDINGS:
        # The parser often takes "swam" or "rang" for a present tense or a noun.
        is_mistagged = tag in ("VB", "VBP", "NN") and not any(word in _table(part) for part in PARTS)
        return _table("verb-forms").get(word, word) if is_mistagged else word
    part, endings = _ENDINGS[tag]
    if irregular := _table(f"{part}-forms").get(word):
        return irregular
    for ending, stem in _rules(endings):
        if word.endswith(ending) and (base := word.removesuffix(ending) + stem) in _table(part):
            return base
    is_coined_plural = tag == "NNS" and word not in _table(part) and not word.endswith("ss")
    return word.removesuffix("s") if is_coined_plural else word


@cache
def _rules(endings: str) -> list[list[str]]:
    return [rule.split(":") for rule in endings.split()]


@lru_cache(_REMEMBERED)
def parts(word: str) -> frozenset[str]:
    """The parts of speech that a lower-case word can be, in any inflection. Empty for most names."""
    inflected = {part for tag, (part, _) in _ENDINGS.items() if lemma(word, tag) in _table(part)}
    return shared(frozenset(inflected | {part for part in PARTS if word in _table(part)}))


def senses(word: str, part: str = "noun") -> list[str]:
    """A lemma's commonest senses, commonest first."""
    return _table(part).get(word, "").split()


@lru_cache(_REMEMBERED)
def category(word: str, part: str = "noun") -> str:
    """The broad class of a lemma's commonest sense: "person", "animal", "artifact", "motion"…"""
    known = senses(word, part)
    return _cold_table(f"{part}-senses")[known[0]].split()[0] if known else ""


@cache
def _parents(sense: str, part: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, _cold_table(f"{part}-senses")[sense].split()[1:]))


@cache
def _above(sense: str, part: str) -> tuple[str, ...]:
    found = [sys.intern(sense)]
    for each in found:
        for parent in _parents(each, part):
            if parent not in found:
                found.append(parent)
    return tuple(found)


@lru_cache(_REMEMBERED)
def kinds(word: str, part: str = "noun", most: int = 1) -> tuple[str, ...]:
    """A lemma's `most` commonest senses, and every broader sense."""
    return sum([_above(sense, part) for sense in senses(word, part)[:most]], ())


@cache
def _named(kind: str, part: str) -> str:
    """The sense that a kind stands for, or "" for an unknown word."""
    return kind if "." in kind else next(iter(senses(kind, part)), "")


def is_a(word: str, kind: str, part: str = "noun", most: int = 1) -> bool:
    """Whether a lemma is `kind` or a kind of it. `kind` is a sense, or a word in its commonest sense."""
    return word == kind or _named(kind, part) in kinds(word, part, most)


@cache
def _below(part: str) -> dict[str, list[str]]:
    below = defaultdict(list)
    for sense, row in _cold_table(f"{part}-senses").items():
        for parent in row.split()[1:]:
            below[parent].append(sense)
    for word, row in _table(part).items():
        below[row.partition(" ")[0]].append(word)
    return below


@lru_cache(1024)
def narrower(kind: str, part: str = "noun") -> frozenset[str]:
    """Every lemma whose commonest sense is `kind` or a kind of it."""
    found, pending = set(), [_named(kind, part)] if _named(kind, part) else []
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += _below(part).get(name, ())
    return frozenset(name for name in found | {kind} if "." not in name)


def antonyms(word: str) -> list[str]:
    return _table("antonyms").get(word, "").split()


def derived(word: str) -> list[str]:
    """Words of the same root in other parts of speech: "swim" and "swimmer", "die" and "death"."""
    return _cold_table("derived")[word].split()


def indefinite(words: str) -> str:
    """ "a" or "an", by how the words begin."""
    vowel = re.match(
        r"(?!eu|uni|us[aeu]|ut|one\b|ewe)[aeiou]|hour|hon[eo]|heir|8|1[18]\b", words, re.IGNORECASE
    )
    return "an" if vowel else "a"
