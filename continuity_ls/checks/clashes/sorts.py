"""What kind of word a lemma is: a colour, a weekday, a job, an artifact."""

from functools import cache, lru_cache

from continuity_ls.reading import kin, lexicon, numbers, qualities

NUMBER = "number"


@cache
def _listed() -> dict[str, str]:
    sorts = {word: sort for sort in ("species", "job") for word in lexicon.groups("kinds", sort)}
    for sort in ("material", "colour", "bearing", "side"):
        sorts |= dict.fromkeys(qualities.table(sort), sort)
    for sort in ("weekdays", "months", "seasons"):
        sorts |= dict.fromkeys(map(str.lower, lexicon.words("calendar", sort)), sort)
    return sorts


@lru_cache(1 << 16)
def sort_of(lemma: str) -> str:
    """The sort of value that a word can be, or ""."""
    if numbers.is_number(lemma):
        return "" if lemma in ("one", "first") else NUMBER
    if lemma in _listed():
        return _listed()[lemma]
    return "kin" if kin.path_of(lemma) else "plant" if lexicon.category(lemma) == "plant" else ""


@lru_cache(1 << 15)
def dimensions(term: str) -> dict[str, frozenset[str]]:
    """The dimensions in which a word is a value, each with its families there."""
    return {
        name: table[term] for name in lexicon.data("qualities") if term in (table := qualities.table(name))
    }


@lru_cache(1 << 15)
def classes(term: str, tag: str) -> tuple[str, ...]:
    """What kind of word it is, most telling first."""
    part = {"N": "noun", "V": "verb"}.get(tag[0])
    broad = f"{part} {lexicon.category(term, part)}" if part else ""
    return tuple(dict.fromkeys(filter(None, (sort_of(term), *dimensions(term), broad))))
