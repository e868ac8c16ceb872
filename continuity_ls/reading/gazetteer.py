"""What size of place a name stands for, and whether two names rule each other out."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from continuity_ls.reading import lexicon

_ALSO, _DISTRICTS = lexicon.groups("gazetteer", "also"), lexicon.groups("gazetteer", "districts")
_PROVINCES, _CITIES = lexicon.groups("gazetteer", "provinces"), lexicon.groups("gazetteer", "cities")
_COUNTRIES = {*lexicon.words("gazetteer", "countries"), *_PROVINCES.values(), *_CITIES.values()}
_STREETS = lexicon.words("places", "streets")


class Size(StrEnum):
    STREET = "street"
    TOWN = "town"
    PROVINCE = "county or state"
    COUNTRY = "country"
    WORLD = "world"
    REGION = "region"


class Toponym(NamedTuple):
    name: str  # in lower case, and the same for all its spellings
    size: Size
    country: str = ""
    city: str = ""  # that it is a district of
    is_real: bool = True

    def excludes(self, other: "Toponym") -> bool:
        if self.country and other.country and self.country != other.country:
            return True
        one, two = set(self.name.split()), set(other.name.split())
        is_within = one <= two or two <= one or self.city == other.name or other.city == self.name
        return self.size is other.size and self.size is not Size.REGION and not is_within


def is_listed(name: str) -> bool:
    """Whether a name, in lower case, is a real city's or province's."""
    return (name in _CITIES or name in _PROVINCES) and name not in _COUNTRIES


def provinces(country: str) -> list[str]:
    return [name for name, whole in _PROVINCES.items() if whole == country]


def within(written: str) -> list[str]:
    """A place's own name in lower case, and those of the real places that lie in it."""
    name = toponym(written).name
    tables = (_CITIES, _PROVINCES, _DISTRICTS)
    inside = {part for table in tables for part, whole in table.items() if name in (whole, "earth")}
    return sorted({written.lower(), *inside})


@lru_cache(1 << 12)
def toponym(written: str) -> Toponym:
    name = written.lower().replace("st. ", "st ").replace("saint ", "st ")
    name = _ALSO.get(name, name)
    first, last = name.split()[0], name.split()[-1]
    if name in lexicon.words("gazetteer", "regions"):
        return Toponym(name, Size.REGION)
    if name in lexicon.words("gazetteer", "worlds"):
        return Toponym(name, Size.WORLD)
    if name in _COUNTRIES:
        return Toponym(name, Size.COUNTRY, name)
    if name in _CITIES:
        return Toponym(name, Size.TOWN, _CITIES[name])
    if name in _DISTRICTS:
        return Toponym(name, Size.TOWN, _CITIES[_DISTRICTS[name]], _DISTRICTS[name])
    if name in _PROVINCES or name.endswith("shire") or (name != last and "county" in (first, last)):
        return Toponym(name.removesuffix("shire"), Size.PROVINCE, _PROVINCES.get(name, ""))
    is_street = name != last and (last in _STREETS or first in ("rue", "via", "calle"))
    return Toponym(name, Size.STREET if is_street else Size.TOWN, is_real=False)
