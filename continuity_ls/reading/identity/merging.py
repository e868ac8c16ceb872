"""Which names are one person's: "Ines", "Ines Vidal" and "Dr Vidal", but not "Mr Vidal"."""

from collections.abc import Iterable
from functools import lru_cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import listed
from continuity_ls.reading.identity.profiles import Profile, gender_by

Pairs = frozenset[frozenset[Name]]
Group = tuple[Profile, ...]  # one entity's names, the fullest first
_BEFORE_FIRST_NAMES = frozenset({"sir", "dame", "don", "doña", "king", "queen", "prince", "princess"})
_MARITAL = frozenset({"mr", "mrs", "miss"})


def merge(profiles: Iterable[Profile], different: Pairs) -> list[Group]:
    return [group for family in _families(profiles) for group in _merge_family(family, different)]


def _formal(word: str) -> str:
    return lexicon.groups("identity", "nicknames").get(word, word)


def _families(profiles: Iterable[Profile]) -> list[frozenset[Profile]]:
    """Sets of names that share words. Each is merged alone, and remembered while it stays the same."""
    families: dict[str, list[Profile]] = {}
    for profile in profiles:
        family = [profile]
        for key in _keys(profile.name):
            other = families.setdefault(key, family)
            if other is not family:
                family, other = sorted((family, other), key=len, reverse=True)
                family += other
                families.update((shared, family) for member in other for shared in _keys(member.name))
    return [frozenset(family) for family in {id(family): family for family in families.values()}.values()]


@lru_cache(1 << 15)
def _keys(name: Name) -> tuple[str, ...]:
    return tuple({_formal(name.words[0]), _formal(name.words[-1])}) if name.words else (name.title,)


def _fullness(profile: Profile) -> tuple[bool, bool, bool, int, Name]:
    name = profile.name
    return (
        len(name.words) < 2,
        len(name.words) > 1 and bool(name.title),
        not profile.entry,
        -profile.seen,
        name,
    )


@lru_cache(1 << 13)
def _merge_family(family: frozenset[Profile], different: Pairs) -> list[Group]:
    groups: list[list[Profile]] = []
    known = {profile.name.words[0] for profile in family if profile.certain and len(profile.name.words) == 1}
    for profile in sorted(family, key=lambda profile: (_stage(profile), _fullness(profile))):
        free = [g for g in groups if not any(frozenset((p.name, profile.name)) in different for p in g)]
        if home := _home(profile, free, family):
            home.append(profile)
        elif profile.certain or (profile.entry and known.intersection(profile.name.words[:1])):
            groups.append([profile])
    return [tuple(group) for group in groups]


def _stage(profile: Profile) -> int:
    """Full names found groups; first names then tell their genders, which titles need; surnames come last."""
    return 0 if len(profile.name.words) > 1 else 1 if profile.name.title else 2


def _home(profile: Profile, groups: list[list[Profile]], family: frozenset[Profile]) -> list[Profile] | None:
    words = profile.name.words
    if not words:
        return None
    if not profile.is_personal:
        return _likeliest([group for group in groups if group[0].name.words == words])
    groups = [group for group in groups if group[0].is_personal and group[0].name.words]
    if len(words) > 1:
        return _likeliest([group for group in groups if _same_full_name(profile, group)])
    if profile.name.title:
        return _home_of_titled(profile, groups, family)
    by_first = [group for group in groups if _has_first_name(group, words[0])]
    by_last = [group for group in groups if group[0].name.words[-1] == words[0]]
    if not by_first and len(by_last) > 1:
        by_last = [group for group in by_last if _gender(group, family) in ("", profile.gender or "m")]
    return _likeliest(by_first or [group for group in by_last if _agrees(profile, group, family)])


def _same_full_name(profile: Profile, group: list[Profile]) -> bool:
    mine, theirs = profile.name.words, group[0].name.words
    if (_formal(mine[0]), mine[-1]) != (_formal(theirs[0]), theirs[-1]):
        return False
    gender = gender_by(sum(p.she for p in group), sum(p.he for p in group))
    return not (profile.name.title and profile.gender and gender and profile.gender != gender)


def _has_first_name(group: list[Profile], word: str) -> bool:
    return any(len(p.name.words) > 1 and _formal(p.name.words[0]) == _formal(word) for p in group)


def _home_of_titled(
    profile: Profile, groups: list[list[Profile]], family: frozenset[Profile]
) -> list[Profile] | None:
    title, (word,) = profile.name.title, profile.name.words
    groups = [group for group in groups if _agrees(profile, group, family)]
    sharing = [group for group in groups if group[0].name.words[-1] == word or _has_first_name(group, word)]
    if so_titled := [group for group in sharing if any(p.name.title == title for p in group)]:
        return _likeliest(so_titled)
    fitting = [group for group in sharing if not _is_relative(profile, group, family)]
    if title in _BEFORE_FIRST_NAMES or title in listed("family"):
        fitting = [group for group in fitting if _has_first_name(group, word)] or fitting
    return fitting[0] if len(fitting) == 1 else None


def _is_relative(profile: Profile, group: list[Profile], family: frozenset[Profile]) -> bool:
    """Whether a titled surname belongs to someone else of the group's family."""
    title = profile.name.title
    others = {p.name.title for p in group} - {""}
    if title in _MARITAL and others & _MARITAL:
        return True
    if profile.gender == "f" and others and _gender(group, family) != "f":
        return True
    if not profile.gender and others and _gender(group, family) == "f" and len(group[0].name.words) == 1:
        return True
    if profile.entry and any(p.entry for p in group) and title in listed("courtesy"):
        return True
    first = _by_first_name(group, family)
    if not first or first.name.words == profile.name.words:
        return False
    # Narration keeps to one way of naming a person.
    return bool(first.narrated and profile.narrated) and title in listed("courtesy")


def _by_first_name(group: list[Profile], family: frozenset[Profile]) -> Profile | None:
    words = group[0].name.words
    return _by_name(family).get(Name("", words[:1])) if len(words) > 1 else None


@lru_cache(64)
def _by_name(family: frozenset[Profile]) -> dict[Name, Profile]:
    return {profile.name: profile for profile in family}


def _gender(group: list[Profile], family: frozenset[Profile]) -> str:
    first = _by_first_name(group, family)
    profiles = {*group, first} if first else group
    return gender_by(sum(p.she for p in profiles), sum(p.he for p in profiles))


def _agrees(profile: Profile, group: list[Profile], family: frozenset[Profile]) -> bool:
    return not profile.gender or _gender(group, family) in ("", profile.gender)


def _likeliest(groups: list[list[Profile]]) -> list[Profile] | None:
    """The only one, the only one with a note, or one that is named far more than the rest."""
    for is_noted in (lambda p: p.entry, lambda p: p.noted):
        groups = [group for group in groups if any(map(is_noted, group))] or groups
    counts = sorted(((sum(p.seen for p in group), at) for at, group in enumerate(groups)), reverse=True)
    if len(counts) == 1 or (counts and counts[0][0] >= 2 * counts[1][0]):
        return groups[counts[0][1]]
    return None
