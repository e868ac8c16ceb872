"""The lists of real people, brands, organisations and works, and how a name is looked up in them."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from continuity_ls.reading import lexicon

Sort = Literal["person", "brand", "organisation", "work", "lyrics"]
LONGEST = 6  # words in a listed name

_UNSPOKEN = re.compile(r"^the |['’\u0300-\u036f]")
_WORD = re.compile(r"[\w&]+")


class RealName(NamedTuple):
    name: str
    sort: Sort


def key_of(name: str) -> str:
    """A name without the accents, capitals and stops that writers differ over."""
    return " ".join(_WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFD", name.lower()))))


@cache
def _listed() -> dict[str, RealName]:
    derived = (lexicon.DATA / "wordnet" / "real-names.tsv").read_text("utf-8").splitlines()
    entries = [line.split("\t") for line in derived]
    entries += [
        [sort, entry]
        for sort, names in lexicon.data("clearance")["names"].items()
        for entry in names.split(",")
    ]
    listed: dict[str, RealName] = {}
    for sort, entry in entries:
        forms = entry.strip().split("/")
        listed.update(dict.fromkeys(map(key_of, forms), RealName(forms[0], cast(Sort, sort))))
    return listed


@cache
def _first_words() -> frozenset[str]:
    return frozenset(key.partition(" ")[0] for key in _listed())


@cache
def surnames() -> frozenset[str]:
    return frozenset(key.rpartition(" ")[2] for key, real in _listed().items() if real.sort == "person")


@lru_cache(1 << 15)
def may_begin(word: str) -> bool:
    """Whether some listed name begins with this word, give or take a final "s"."""
    first = key_of(word).partition(" ")[0]
    return not _first_words().isdisjoint((first, f"{first}s", first.removesuffix("s")))


def look_up(name: str) -> RealName | None:
    key = key_of(name)
    found = _listed().get(key)
    if found is None and key.endswith("s") and (one := _listed().get(key[:-1])):
        return one if one.sort == "brand" else None  # "two Volvos"
    return found
