"""What the lexicon says of two different words."""

from enum import IntFlag, auto
from functools import lru_cache

from continuity_ls.checks.clashes.sorts import dimensions
from continuity_ls.reading import kin, lexicon


class Relation(IntFlag):
    SYNONYMS = auto()
    NARROWER = auto()
    BROADER = auto()
    ONE_VALUE = auto()  # "crimson" and "red"
    ANTONYMS = auto()
    TWO_VALUES = auto()  # "crimson" and "blue"
    NUMBERS = auto()
    CLOSE = auto()
    FAR = auto()


AKIN = Relation.SYNONYMS | Relation.NARROWER | Relation.BROADER | Relation.ONE_VALUE
OPPOSED = Relation.ANTONYMS | Relation.TWO_VALUES | Relation.NUMBERS


@lru_cache(1 << 14)
def relations(one: str, other: str) -> int:
    if one[0] == other[0] == "#":
        low, high = sorted((float(one[1:]), float(other[1:])))
        return Relation.NUMBERS + Relation.CLOSE * (high - low <= 1) + Relation.FAR * (high > 5 * low)
    (senses, kinds), (other_senses, other_kinds) = _meanings(one), _meanings(other)
    own, others = dimensions(one), dimensions(other)
    agreeing = [not own[name].isdisjoint(others[name]) for name in own if name in others]
    if (path := kin.path_of(one)) and (other_path := kin.path_of(other)):
        agreeing.append(other_path in (path, kin.turned(path)))
    return (
        Relation.SYNONYMS * (not senses.isdisjoint(other_senses) or other in lexicon.derived(one))
        + Relation.NARROWER * (not senses.isdisjoint(other_kinds))
        + Relation.BROADER * (not kinds.isdisjoint(other_senses))
        + Relation.ONE_VALUE * any(agreeing)
        + Relation.ANTONYMS * (other in lexicon.antonyms(one))
        + Relation.TWO_VALUES * (bool(agreeing) and not any(agreeing))
    )


@lru_cache(1 << 12)
def _meanings(word: str) -> tuple[frozenset[str], frozenset[str]]:
    senses = frozenset(sense for part in ("noun", "verb") for sense in lexicon.senses(word, part)[:3])
    kinds = frozenset(lexicon.kinds(word, "noun", 2) + lexicon.kinds(word, "verb", 2))
    return senses | set(lexicon.senses(word, "adj")[:3]), kinds
