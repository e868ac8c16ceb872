"""Which names of several words are one person's: "Ines Vidal", "Dr I. Vidal" and "Nessa Vidal"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import gender_of, given_gender, listed
from continuity_ls.reading.identity.profiles import Profile, gender_by, votes

Pairs = frozenset[frozenset[Name]]
Group = tuple[Profile, ...]  # one entity's names, the fullest first
FAMILIAR = 8  # sightings
DWARFS = 12  # times as many
_NOBLE = frozenset({"sir", "lord", "lady", "dame"})
_PET_ENDING = re.compile(r"(.)\1?(?:ie|ey|y)$")


@lru_cache(1 << 14)
def formal(word: str) -> str:
    return lexicon.groups("identity", "nicknames").get(word, word)


def use(profile: Profile) -> tuple[int, Name]:
    return profile.seen, profile.name


def _is_a_surname(profile: Profile) -> bool:
    """As "De Witt" is, for all its two words."""
    return profile.name.words[0] in listed("particles") - listed("given_particles")


def rank(profile: Profile) -> tuple[bool, bool, bool, int, Name]:
    return _is_a_surname(profile), not profile.entry, bool(profile.name.title), -profile.seen, profile.name


def is_free(group: Iterable[Profile], profile: Profile, different: Pairs) -> bool:
    return not different or not any(frozenset((other.name, profile.name)) in different for other in group)


@lru_cache(1 << 14)
def first_names(group: Group) -> frozenset[str]:
    full = (p.name.words for p in group if len(p.name.words) > 1 and not _is_a_surname(p))
    return frozenset(formal(words[0]) for words in full if len(group[0].name.words) > 1)


@lru_cache(1 << 13)
def full_names(family: frozenset[Profile], different: Pairs) -> list[Group]:
    groups: list[Group] = []
    for profile in sorted(family, key=rank):
        homes = [at for at, g in enumerate(groups) if _is_same(profile, g) and is_free(g, profile, different)]
        if homes:
            groups[homes[0]] += (profile,)
        else:
            groups.append((profile,))
    return groups


def _is_same(profile: Profile, group: Group) -> bool:
    mine, theirs = profile.name.words, group[0].name.words
    if not (profile.is_personal and group[0].is_personal):
        return mine == theirs
    if _is_a_surname(profile) and mine == theirs[-len(mine) :]:
        return gender_of(profile.name.title) in ("", gender_by(*votes(group)))
    short, long = sorted((mine[0], theirs[0]), key=len)
    if not any(_ends_alike(mine, other.name.words) for other in group) and (
        formal(short) != formal(long)
        and not _is_pet_name(short, long)
        and not (len(short) == 1 and short == long[0])
    ):
        return False
    told = {p.name.title in _NOBLE for p in (profile, group[0]) if p.narrated > 2}
    if short != long and len(told) > 1:
        return False  # Sir Thomas Ferrar and his son Tom
    # Mrs John Smith is not John Smith.
    titled = {gender_of(p.name.title) for p in (*group, profile)} - {""}
    return len(titled | ({given_gender(long)} & {"f", "m"} if "f" in titled else set())) < 2 or (
        profile.name.title == group[0].name.title
    )


def _ends_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """As "Tall Leo Ferrar" and "Leo Ferrar" do. John Leo Ferrar may be his son."""
    short, long = sorted((one, other), key=len)
    if short[0] in listed("particles") or "of" in long or (given_gender(short[0]) and given_gender(long[0])):
        return False
    return len(short) < len(long) and long[-len(short) :] == short


def is_short_for(word: str, name: str) -> bool:
    return formal(word) == name or _is_pet_name(word, name) or word in (f"{name}y", f"{name}ie")


def _is_pet_name(short: str, long: str) -> bool:
    """As Teo is for Teodor and Dessie for Desmond, but not Ann for Anne."""
    stem = _PET_ENDING.sub(r"\1", short)
    is_clipped = len(long) >= len(short) + 2 and long.startswith(short)
    return (is_clipped or (stem != short and long.startswith(stem) and not _PET_ENDING.search(long))) and (
        len(stem) > 2 and len(long) > len(stem) + 2 - is_clipped
    )


def join_beginnings(groups: dict[Profile, Group], different: Pairs) -> None:
    """Mary Ann is Mary Ann Ferrar, if she is no other."""
    longer: dict[tuple[str, ...], list[Profile]] = defaultdict(list)
    for fullest, group in groups.items():
        for words in {p.name.words[:2] for p in group if len(p.name.words) == 3 and p.is_personal}:
            longer[words].append(fullest)
    for short in sorted((p for p in groups if len(longer.get(p.name.words, ())) == 1), key=use):
        (fullest,) = longer[short.name.words]
        is_place = fullest.name.words[-1] in listed("places") or not short.is_personal
        is_like = fullest.name.title == short.name.title or not short.name.title
        is_open = fullest is not short and fullest in groups and not short.entry
        if is_open and is_like and not is_place and is_free(groups[fullest], short, different):
            groups[fullest] += groups.pop(short)
