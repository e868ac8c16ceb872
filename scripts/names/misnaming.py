"""Gets names wrong in the ways that writers do."""

import re
from collections import defaultdict
from collections.abc import Iterable
from importlib import import_module
from random import Random

import numpy as np
from rapidfuzz.distance import Indel

from continuity_ls.reading import lexicon, vectors
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import given_gender

_RULES = r"""
(?<=.)a>e (?<=.)e(?=.)>a (?<=.)e(?=.)>i (?<=.)i>e (?<=.)o>a (?<=.)a>o (?<=.)o>e (?<=.)e(?=.)>o (?<=.)u>o
(?<=.)o>u (?<=.)i>y (?<=.)y>i y$>ie ie$>y ey$>y (?<=[^e])y$>ey ie>ei ei>ie ee>ea ea>ee ai>ay ay>ey ou>ow
(?<=[aeiou])([lnrstmpdf])(?=[aeiouy]|$)>\1\1 (.)\1>\1 (.)\1>\1 (?<=[^aeiouy])$>e (?<=[^aeiou])e$> c>k k>c
ck>k ph>f f>ph s>z z>s th>t (?<=.)h> ^mac>mc ^mc>mac son$>sen sen$>son (?<=.)d>t (?<=.)t>d (?<=.)m>n
(?<=.)n>m (?<=..)(.)(.)>\2\1 (?<=..)[^aeiou](?=.)> (?<=[aeiou])(?=[^aeiou].)>r (?<=[aeiou])(?=[^aeiou].)>l
^e>a ^a>e ^i>e oa>o (?<=.)o>ou
"""
_RESPELLINGS = [rule.split(">") for rule in _RULES.split()]
_LOCALES = ("en", "en_US", "en_GB", "en_NZ", "en_IE", "fr_FR", "de_DE")
_SYLLABLE = re.compile(r"[aeiouy]+[^aeiouy]")


class Misnamer:
    def __init__(self, names: Iterable[str], random: Random) -> None:
        """`names` are the words of people's names in many books, once for each book."""
        self._random = random
        self._alike: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        names = sorted(names)
        given = [(given_gender(name), name) for name in names]
        for gender, name in (*given, *(("", name) for name in _surnames())):
            for length in range(min(len(name), 6)):
                self._alike[gender, name[:length]].append(name)
        self._nouns = sorted(
            {name for name in names if is_word(name)} | set(filter(str.isalpha, lexicon.narrower("entity.1")))
        )
        self._nouns = [noun for noun in self._nouns if vectors.rarity(noun) < 1 and len(noun) > 2]
        self._meanings = vectors.of(self._nouns)

    def wrong(self, word: str, is_first_name: bool) -> str:
        ways = (self._respelt, self._spliced, self._begun_alike, self._with_initial, self._any, self._akin)
        is_plain = is_word(word) and not given_gender(word) and vectors.cluster(word) is not None
        weights = (15, 3, 20, 45, 17, 0) if is_first_name else (25, 22, 28, 15, 10, 40 * is_plain)
        return self._random.choices(ways, weights)[0](word, given_gender(word) if is_first_name else "")

    def _respelt(self, word: str, _: str) -> str:
        ways = [(match, text) for spelt, text in _RESPELLINGS for match in re.finditer(spelt, word)]
        match, text = self._random.choice(ways)
        word = word[: match.start()] + match.expand(text) + word[match.end() :]
        return self._respelt(word, "") if len(word) > 4 and self._random.random() < 0.15 else word

    def _spliced(self, word: str, gender: str) -> str:
        """With the end of another name or, less often, its start."""
        other = self._any(word, gender)
        own, others = (
            [match.end() for match in _SYLLABLE.finditer(each[:-1])] or [2] for each in (word, other)
        )
        if self._random.random() < 0.12:
            return other[: others[0]] + word[own[0] :]
        return (
            word[: self._random.choice(own) + self._random.randrange(2)]
            + other[others[-1] - self._random.randrange(2) :]
        )

    def _begun_alike(self, word: str, gender: str) -> str:
        for length in range(self._random.randint(2, 5), 0, -1):
            if alike := [name for name in self._alike[gender, word[:length]] if name != word]:
                return self._likeliest(word, alike)
        return word

    def _with_initial(self, word: str, gender: str) -> str:
        return self._likeliest(word, self._alike[gender, word[0]] or [word])

    def _any(self, word: str, gender: str) -> str:
        return self._likeliest(word, self._alike[gender, ""])

    def _akin(self, word: str, _: str) -> str:
        """A word of like meaning, as in the name of an inn or a ship."""
        nearest = np.argsort(self._meanings @ -vectors.of([word])[0])[:15]
        return self._nouns[self._random.choice(nearest.tolist())]

    def _likeliest(self, word: str, names: list[str]) -> str:
        drawn = self._random.choices(names, k=self._random.randint(1, 5))
        return min(
            drawn,
            key=lambda name: Indel.distance(word, name) + abs(len(word) - len(name)) + 99 * (name == word),
        )


def _surnames() -> list[str]:
    providers = (import_module(f"faker.providers.person.{locale}").Provider for locale in _LOCALES)
    return [name.lower() for provider in providers for name in provider.last_names if name.isalpha()]
