"""Which names are one person's: "Ines", "Ines Vidal" and "Dr Vidal", but not "Mr Vidal".

Full names found groups. Then the names of one word join them, each word's by themselves, so that an edit
reopens only the questions that it bears on.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.identity.nouns import gender_of, given_gender, listed
from continuity_ls.reading.identity.profiles import Profile, gender_by, votes

Pairs = frozenset[frozenset[Name]]
Group = tuple[Profile, ...]  # one entity's names, the fullest first
_MARITAL = frozenset({"mr", "mrs", "miss"})
_PET_ENDING = re.compile(r"(.)\1?(?:ie|ey|y)$")


class _Bearer(NamedTuple):
    """A group that a short name might belong to."""

    group: Group
    first_name: Profile | None = None  # as it is used alone

    @property
    def gender(self) -> str:
        return gender_by(*votes((*self.group, *filter(None, [self.first_name]))))

    def could_be(self, gender: str) -> bool:
        """By the first name alone, for when the text has said too little."""
        return {gender, given_gender(self.group[0].name.words[0])} != {"f", "m"}

    def has_first_name(self, word: str) -> bool:
        words = self.group[0].name.words
        return len(words) > 1 and _formal(words[0]) == _formal(word)


def merge(profiles: Mapping[Name, Profile], different: Pairs) -> list[Group]:
    surnames: dict[str, list[Profile]] = defaultdict(list)
    singles: dict[str, list[Profile]] = defaultdict(list)
    groups: dict[Profile, Group] = {}  # by the fullest name
    for name, profile in profiles.items():
        if len(name.words) == 1:
            singles[name.words[0]].append(profile)
        elif name.words and _is_full_name(profile, profiles):
            surnames[name.words[-1]].append(profile)
        elif profile.certain:
            groups[profile] = (profile,)

    bearers: dict[str, list[_Bearer]] = defaultdict(list)
    for surname, family in surnames.items():
        for group in _full_names(frozenset(family), different):
            groups[group[0]] = group
            first = group[0].name.words[0]
            for word in {surname, _formal(first)}:
                bearers[word].append(_Bearer(group, profiles.get(Name("", (first,)))))

    lone: list[Group] = []
    for word in sorted(singles):
        sharing = frozenset((*bearers.get(word, ()), *bearers.get(_formal(word), ())))
        for fullest, added in _short_names(frozenset(singles[word]), sharing, different):
            groups[fullest] = groups.get(fullest, ()) + added
            if fullest is added[0]:
                lone.append(added)
    _join_pet_names(lone, groups, different)
    return list(groups.values())


def _formal(word: str) -> str:
    return lexicon.groups("identity", "nicknames").get(word, word)


def _is_full_name(profile: Profile, profiles: Mapping[Name, Profile]) -> bool:
    """A heading such as "Hope Winter" is a name if the text calls someone Hope."""
    if profile.certain or not profile.entry:
        return profile.certain
    words = profile.name.words
    shorts = (profiles.get(Name("", (word,))) for word in (words[0], words[-1]))
    return bool(profile.seen) or any(short and short.certain and short.living for short in shorts)


def _is_a_surname(profile: Profile) -> bool:
    """As "De Witt" is, for all its two words."""
    return profile.name.words[0] in listed("particles")


def _rank(profile: Profile) -> tuple[bool, bool, bool, int, Name]:
    return _is_a_surname(profile), not profile.entry, bool(profile.name.title), -profile.seen, profile.name


def _is_free(group: Iterable[Profile], profile: Profile, different: Pairs) -> bool:
    return not different or not any(frozenset((other.name, profile.name)) in different for other in group)


@lru_cache(1 << 13)
def _full_names(family: frozenset[Profile], different: Pairs) -> list[Group]:
    groups: list[Group] = []
    for profile in sorted(family, key=_rank):
        homes = [
            at for at, g in enumerate(groups) if _is_same(profile, g) and _is_free(g, profile, different)
        ]
        if homes:
            groups[homes[0]] += (profile,)
        else:
            groups.append((profile,))
    return groups


def _is_same(profile: Profile, group: Group) -> bool:
    mine, theirs = profile.name.words, group[0].name.words
    if not (profile.is_personal and group[0].is_personal):
        return mine == theirs
    if _is_a_surname(profile) and not profile.name.title and mine == theirs[-len(mine) :]:
        return True
    short, long = sorted((mine[0], theirs[0]), key=len)
    if (
        _formal(short) != _formal(long)
        and not _is_pet_name(short, long)
        and not (len(short) == 1 and short == long[0])
    ):
        return False
    # Mrs John Smith is not John Smith.
    titled = {gender_of(p.name.title) for p in (*group, profile)} - {""}
    return len(titled | ({given_gender(long)} & {"f", "m"} if "f" in titled else set())) < 2 or (
        profile.name.title == group[0].name.title
    )


def _is_pet_name(short: str, long: str) -> bool:
    """As Teo is for Teodor and Dessie for Desmond, but not Ann for Anne."""
    stem = _PET_ENDING.sub(r"\1", short)
    is_clipped = len(long) >= len(short) + 2 and long.startswith(short)
    return (is_clipped or (stem != short and long.startswith(stem) and not _PET_ENDING.search(long))) and (
        len(stem) > 2 and len(long) > len(stem) + 2 - is_clipped
    )


@lru_cache(1 << 14)
def _short_names(
    names: frozenset[Profile], sharing: frozenset[_Bearer], different: Pairs
) -> list[tuple[Profile, Group]]:
    """Each group that gains some of these names of one word, by its fullest name, with what it gains."""
    bearers = sorted(sharing, key=lambda bearer: bearer.group[0].name)
    gains: dict[Profile, Group] = {}
    bare = next((profile for profile in names if not profile.name.title), None)
    for profile in sorted(names, key=lambda profile: (profile is bare, _rank(profile))):
        free = [bearer for bearer in bearers if _is_free(bearer.group, profile, different)]
        home = _bare_home(profile, free) if profile is bare else _titled_home(profile, free, bare)
        if home:
            bearers[bearers.index(home)] = home._replace(group=(*home.group, profile))
            gains[home.group[0]] = (*gains.get(home.group[0], ()), profile)
        elif profile.certain or (
            profile.entry and (profile.article or (profile.seen and (profile.living or profile.filed)))
        ):
            bearers.append(_Bearer((profile,)))
            gains[profile] = (profile,)
    return list(gains.items())


def _bare_home(profile: Profile, bearers: Sequence[_Bearer]) -> _Bearer | None:
    (word,) = profile.name.words
    if not profile.is_personal:
        things = [b for b in bearers if not b.group[0].is_personal and b.group[0].name.words[-1] == word]
        return things[0] if len(things) == 1 and profile.article and things[0].group[0].entry else None
    people = [bearer for bearer in bearers if bearer.group[0].is_personal]
    if is_word(word) and not profile.certain:
        people = [b for b in people if b.group[0].entry or any(p.living or p.name.title for p in b.group)]
    if by_first := [bearer for bearer in people if bearer.has_first_name(word)]:
        return _likeliest(by_first) or _original(by_first)
    gender = gender_by(profile.she, profile.he)
    fitting = [bearer for bearer in people if not gender or bearer.gender in ("", gender)]
    # Those who go by a first name, or as Mrs or Miss, are seldom called by a bare surname.
    surnamed = [
        b
        for b in fitting
        if not (b.first_name and b.first_name.narrated) and not _titles(b) & {"mrs", "miss"}
    ]
    return _likeliest(surnamed or fitting)


def _titles(bearer: _Bearer) -> set[str]:
    return {profile.name.title for profile in bearer.group} - {""}


def _titled_home(profile: Profile, bearers: Sequence[_Bearer], bare: Profile | None) -> _Bearer | None:
    title, (word,) = profile.name.title, profile.name.words
    gender = gender_of(title)
    people = [b for b in bearers if b.group[0].is_personal and (not gender or b.gender in ("", gender))]
    if so_titled := [bearer for bearer in people if title in _titles(bearer)]:
        return _likeliest(so_titled)
    fitting = [bearer for bearer in people if not _is_relative(profile, bearer, bare)]
    if title in listed("before_first_names") or title in listed("family"):
        fitting = [bearer for bearer in fitting if bearer.has_first_name(word)] or fitting
    if len(fitting) > 1 and gender:
        fitting = [bearer for bearer in fitting if bearer.could_be(gender)]
    if len(fitting) > 1 and not gender:
        fitting = [bearer for bearer in fitting if _titles(bearer) & listed("ranks")]
    return fitting[0] if len(fitting) == 1 else None


def _is_relative(profile: Profile, bearer: _Bearer, bare: Profile | None) -> bool:
    """Whether a titled surname is more likely someone else of the bearer's family."""
    title, others = profile.name.title, _titles(bearer)
    titles = {title, *others}
    if len(titles & _MARITAL) > 1 or (title in listed("family") and others & listed("family")):
        return True
    if profile.entry and any(p.entry for p in bearer.group) and title in listed("courtesy"):
        return True
    if titles & {"mrs", "miss", "lady"} and titles & listed("ranks"):
        is_she = bare is not None and bare.she > bare.he
        untitled = [p for p in (*bearer.group, profile) if not gender_of(p.name.title)]
        return not is_she and not (untitled and gender_by(*votes(untitled)) == "f")
    first = bearer.first_name
    if not first or bearer.has_first_name(profile.name.words[0]):
        return False
    # Narration keeps to one way of naming a person.
    return bool(first.narrated and profile.narrated) and title in listed("courtesy") and title != "miss"


def _likeliest(bearers: Sequence[_Bearer]) -> _Bearer | None:
    """The only one, the only one with a note, or one that is named far more than the rest."""
    bearers = [bearer for bearer in bearers if any(p.entry for p in bearer.group)] or bearers
    bearers = [bearer for bearer in bearers if any(p.noted for p in bearer.group)] or bearers
    counts = sorted(((sum(p.seen for p in b.group), at) for at, b in enumerate(bearers)), reverse=True)
    if len(counts) == 1 or (counts and counts[0][0] >= max(2 * counts[1][0], 1)):
        return bearers[counts[0][1]]
    return None


def _original(bearers: Sequence[_Bearer]) -> _Bearer | None:
    """Of two full names that may be one and a slip, the one that the book probably began with."""
    surnames = [bearer.group[0].name.words[-1] for bearer in bearers]
    are_fleeting = all(sum(profile.seen for profile in bearer.group) <= 1 for bearer in bearers)
    if len(surnames) != 2 or not (are_fleeting or Levenshtein.distance(surnames[0], surnames[1]) <= 2):
        return None
    return min(bearers, key=lambda bearer: (bearer.group[0].first_file, -bearer.group[0].acts))


def _join_pet_names(lone: list[Group], groups: dict[Profile, Group], different: Pairs) -> None:
    """A name that is heard in speech, and little in narration, may be short for another."""
    by_start: dict[str, list[Profile]] = defaultdict(list)
    for fullest in groups:
        if fullest.name.words:
            by_start[_formal(fullest.name.words[0])[:3]].append(fullest)
    for pet, *_ in lone:
        word = pet.name.words[0]
        if pet.entry or pet.name.title or 2 * pet.narrated > pet.seen or not pet.addressed:
            continue
        longer = [
            groups[fullest]
            for fullest in by_start[_formal(word)[:3]]
            if fullest is not pet and fullest in groups and fullest.is_personal
            if _formal(word) == fullest.name.words[0] or _is_pet_name(word, fullest.name.words[0])
        ]
        if len(longer) == 1 and _is_free(longer[0], pet, different):
            groups[longer[0][0]] += groups.pop(pet)
