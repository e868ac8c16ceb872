"""The word lists of clips.toml, and the words around a word."""

import re
from collections.abc import Iterable
from functools import cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

_WHOLE = 500  # more words than a line of a clip can have


def listed(name: str) -> frozenset[str]:
    return lexicon.words("clips", name)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of some phrases, with hyphens or spaces."""
    ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "|".join(re.escape(phrase).replace(r"\ ", "[ -]") for phrase in ordered)


def forms(word: Token) -> set[str]:
    """A word, and the short phrases that it begins, as a word list might have them."""
    heads = {word.low, word.lemma}
    second, third, *_ = *(each.low for each in ahead(word, 4) if each.low != "-"), "", ""
    if word.tag in ("VBD", "VBZ"):  # the lemma of a verb that WordNet lacks is unknown: "hennas"
        heads.add(word.low.removesuffix("s"))
    is_split = word.is_verb and any(each.is_named for each in ahead(word, 1))  # "kits Ada out"
    rests = second, f"{second} {third}", *[third] * is_split
    return heads | {f"{head} {rest}" for head in heads for rest in rests}


def is_listed(word: Token | None, name: str) -> bool:
    if word is None or _openers(name).isdisjoint((word.low, word.lemma, word.low.removesuffix("s"))):
        return False
    return not listed(name).isdisjoint(forms(word))


@cache
def _openers(name: str) -> frozenset[str]:
    """The first word of each entry, which rules out nearly every word at once."""
    return frozenset(phrase.split()[0] for phrase in listed(name))


def any_listed(words: list[Token], name: str) -> bool:
    return any(is_listed(word, name) for word in words)


def ahead(word: Token, most: int = _WHOLE) -> list[Token]:
    """The words after one in its sentence."""
    at = word.i - word.sentence.tokens[0].i + 1
    return word.sentence.tokens[at : at + most]


def behind(word: Token, most: int = _WHOLE) -> list[Token]:
    """The words before one in its sentence, the nearest first."""
    return word.sentence.tokens[: word.i - word.sentence.tokens[0].i][::-1][:most]


def around(word: Token, most: int) -> list[Token]:
    return [*behind(word, most), *ahead(word, most)]


def lately(word: Token) -> list[Token]:
    """The words before one in its line and the line before, the nearest first."""
    passage = word.passage
    last = [each for line in passage.setting.passages[: passage.index][-1:] for each in line.tokens]
    return [*last, *passage.tokens[: word.i]][::-1]
