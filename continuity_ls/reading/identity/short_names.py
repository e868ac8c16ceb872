"""Whose a name of one word is: "Ines", "Vidal", "Miss Vidal", "Nessie"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from continuity_ls.reading.identity.full_names import (
    DWARFS,
    FAMILIAR,
    Group,
    Pairs,
    first_names,
    formal,
    is_free,
    is_short_for,
    rank,
    use,
)
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import gender_of, given_gender, listed
from continuity_ls.reading.identity.profiles import Profile, gender_by, votes

_MARITAL = frozenset({"mr", "mrs", "miss"})


class Bearer(NamedTuple):
    """A group that a short name might belong to."""

    group: Group
    narrates: bool = False

    @property
    def gender(self) -> str:
        return gender_by(*votes(self.group))

    @property
    def seen(self) -> int:
        return sum(profile.seen for profile in self.group)

    @property
    def seen_in_full(self) -> int:
        """Without its first names, which may have been given to it on no better ground than this."""
        return sum(
            p.seen for p in self.group if len(p.name.words) > 1 or not self.has_first_name(p.name.words[0])
        )

    @property
    def narrated(self) -> int:
        return sum(profile.narrated for profile in self.group)

    @property
    def first_name(self) -> Profile | None:
        """As it is most used alone."""
        alone = (p for p in self.group if len(p.name.words) == 1 and not p.name.title)
        return max((p for p in alone if self.has_first_name(p.name.words[0])), key=use, default=None)

    @property
    def goes_by_first_name(self) -> bool:
        first = self.first_name
        return first is not None and _is_told(first) and 8 * first.narrated > self.narrated

    def could_be(self, gender: str) -> bool:
        """By the first name alone, for when the text has said too little."""
        return {gender, given_gender(self.group[0].name.words[0])} != {"f", "m"}

    def has_first_name(self, word: str) -> bool:
        return formal(word) in first_names(self.group)


@lru_cache(1 << 14)
def short_names(
    names: frozenset[Profile], sharing: frozenset[Bearer], different: Pairs
) -> list[tuple[Profile, Group]]:
    """Each group that gains some of these names of one word, by its fullest name, with what it gains."""
    bearers = sorted(sharing, key=lambda bearer: bearer.group[0].name)
    gains: dict[Profile, Group] = {}
    bare = next((p for p in names if not p.name.title and len(p.name.words) == 1), None)
    # A first name that is much used alone shows whose it is with a title too.
    leads = bare and bare.seen >= FAMILIAR and any(b.has_first_name(bare.name.words[0]) for b in bearers)
    turn = -1 if leads else 1
    for profile in sorted(names, key=lambda p: (2 * (len(p.name.words) > 1) + turn * (p is bare), rank(p))):
        free = [bearer for bearer in bearers if is_free(bearer.group, profile, different)]
        if len(profile.name.words) > 1:
            home = next((bearer for bearer in free if bare in bearer.group), None)
        else:
            free = [bearer for bearer in free if not _is_namesake(profile, bearer)]
            home = _bare_home(profile, free) if profile is bare else _titled_home(profile, free, bare)
        if home:
            bearers[bearers.index(home)] = home._replace(group=(*home.group, profile))
            gains[home.group[0]] = (*gains.get(home.group[0], ()), profile)
        elif profile.certain or (
            profile.entry and (profile.article or (profile.seen and (profile.living or profile.filed)))
        ):
            bearers.append(Bearer((profile,)))
            gains[profile] = (profile,)
    return list(gains.items())


def _is_namesake(profile: Profile, bearer: Bearer) -> bool:
    """Polly may be short for Mary, but not where the narration tells of both."""
    (word,) = profile.name.words
    if profile.narrated < FAMILIAR or _bears(bearer, word):
        return False
    first = bearer.first_name
    return first is not None and first.narrated >= FAMILIAR and not any(p.entry for p in bearer.group)


def _bare_home(profile: Profile, bearers: Sequence[Bearer]) -> Bearer | None:
    (word,) = profile.name.words
    if not profile.is_personal:
        things = [b for b in bearers if not b.group[0].is_personal and b.group[0].name.words[-1] == word]
        return things[0] if len(things) == 1 and profile.article and things[0].group[0].entry else None
    people = [bearer for bearer in bearers if bearer.group[0].is_personal]
    if is_word(word) and not profile.certain:
        people = [b for b in people if b.group[0].entry or any(p.living or p.name.title for p in b.group)]
    if profile.is_epithet and profile.seen >= FAMILIAR:
        people = [bearer for bearer in people if bearer.group[0].name.words[-1] == word]
    if by_first := [bearer for bearer in people if bearer.has_first_name(word)]:
        so_spelt = [bearer for bearer in by_first if _bears(bearer, word)]
        return _likeliest(by_first) or _original(by_first) or _likeliest(so_spelt)
    gender = gender_by(profile.she, profile.he)
    fitting = [bearer for bearer in people if not gender or bearer.gender in ("", gender)]
    # Those who go by a first name, or as Mrs or Miss, are seldom called by a bare surname.
    surnamed = [b for b in fitting if not b.goes_by_first_name and not _titles(b) & {"mrs", "miss"}]
    return _likeliest(surnamed or fitting) or _most_told(profile, surnamed)


def _is_told(profile: Profile) -> bool:
    """Whether the narration uses a name, and not only by exception."""
    return 8 * profile.narrated > profile.seen


def _most_told(profile: Profile, bearers: Sequence[Bearer]) -> Bearer | None:
    """A name that the narration often uses is likeliest his of whom it tells most."""
    ranked = sorted(bearers, key=lambda bearer: -bearer.narrated)
    is_clear = len(ranked) > 1 and ranked[0].narrated > 2 * ranked[1].narrated
    return ranked[0] if is_clear and profile.narrated >= FAMILIAR else None


def _bears(bearer: Bearer, word: str) -> bool:
    return any(word in profile.name.words for profile in bearer.group)


def _titles(bearer: Bearer) -> set[str]:
    return {profile.name.title for profile in bearer.group} - {""}


def _titled_home(profile: Profile, bearers: Sequence[Bearer], bare: Profile | None) -> Bearer | None:
    title, (word,) = profile.name.title, profile.name.words
    gender = gender_of(title)
    people = [b for b in bearers if b.group[0].is_personal and (not gender or b.gender in ("", gender))]
    people = [b for b in people if _bears(b, word)] or people
    fitting = [bearer for bearer in people if not _is_relative(profile, bearer, bare)]
    teller = next((bearer for bearer in fitting if bearer.narrates), None)
    if teller and profile.addressed >= FAMILIAR and not profile.narrated:
        return teller
    usual = next((b for b in fitting if bare in b.group and b.has_first_name(word)), None)
    so_titled = [
        bearer
        for bearer in people
        if any(
            p.name.title == title and (len(p.name.words) > 1 or word in p.name.words) for p in bearer.group
        )
    ]
    is_rival = any(4 * bearer.seen > profile.seen for bearer in so_titled)
    if usual and title in listed("before_first_names") and profile.narrated >= FAMILIAR and not is_rival:
        return usual
    if so_titled:
        return _likeliest(so_titled)
    if title in listed("before_first_names") or title in listed("family"):
        fitting = [bearer for bearer in fitting if bearer.has_first_name(word)] or fitting
    if len(fitting) > 1 and gender:
        fitting = [bearer for bearer in fitting if bearer.could_be(gender)]
    if len(fitting) > 1 and not gender:
        fitting = [bearer for bearer in fitting if _titles(bearer) & listed("ranks")] or fitting
    return fitting[0] if len(fitting) == 1 else _foremost(profile, fitting)


def _foremost(profile: Profile, bearers: Sequence[Bearer]) -> Bearer | None:
    """The one who is named far more than the rest, unless the narration has another way to name them."""
    ranked = sorted(bearers, key=lambda bearer: -bearer.seen)
    if not ranked or ranked[0].seen < max(FAMILIAR, 3 * ranked[1].seen):
        return None
    return ranked[0] if min(profile.narrated, ranked[0].narrated) < FAMILIAR else None


def _is_relative(profile: Profile, bearer: Bearer, bare: Profile | None) -> bool:
    """Whether a titled surname is more likely someone else of the bearer's family."""
    title, others = profile.name.title, _titles(bearer)
    titles = {title, *others}
    if len(titles & _MARITAL) > 1 or (title in listed("family") and others - {title} & listed("family")):
        return True
    if profile.entry and any(p.entry for p in bearer.group) and title in listed("courtesy"):
        return True
    if titles & {"mrs", "miss", "lady"} and titles & listed("ranks"):
        is_she = bare is not None and bare.she > bare.he
        ranked = [p for p in (*bearer.group, profile) if p.name.title in listed("ranks")]
        is_child = title in listed("ranks") and "miss" in others and bearer.goes_by_first_name
        if is_child or not (is_she or gender_by(*votes(ranked)) == "f"):
            return True
    if not bearer.goes_by_first_name or bearer.has_first_name(profile.name.words[0]):
        return False
    # Narration keeps to one way of naming a person.
    is_both = _is_told(profile) and DWARFS * bearer.narrated > profile.narrated
    return is_both and title in listed("courtesy") and title != "miss"


def _likeliest(bearers: Sequence[Bearer]) -> Bearer | None:
    """The only one, the only one with a note, or one that is named far more than the rest."""
    bearers = [bearer for bearer in bearers if any(p.entry for p in bearer.group)] or bearers
    bearers = [bearer for bearer in bearers if any(p.noted for p in bearer.group)] or bearers
    counts = sorted(((b.seen_in_full, at) for at, b in enumerate(bearers)), reverse=True)
    if len(counts) == 1 or (counts and counts[0][0] >= max(2 * counts[1][0], 1)):
        return bearers[counts[0][1]]
    return None


def _original(bearers: Sequence[Bearer]) -> Bearer | None:
    """Of two full names that may be one and a slip, the one that the book probably began with."""
    surnames = [bearer.group[0].name.words[-1] for bearer in bearers]
    are_fleeting = all(bearer.seen_in_full <= 1 for bearer in bearers)
    if len(surnames) != 2 or not (are_fleeting or Levenshtein.distance(surnames[0], surnames[1]) <= 2):
        return None
    return min(bearers, key=lambda bearer: (bearer.group[0].first_file, -bearer.group[0].acts))


def join_pet_names(lone: list[Group], groups: dict[Profile, Group], different: Pairs) -> None:
    """A name that is heard in speech, and little in narration, may be short for another."""
    by_start: dict[str, list[Profile]] = defaultdict(list)
    for fullest in groups:
        if fullest.name.words:
            by_start[formal(fullest.name.words[0])[:3]].append(fullest)
    for pet, *_ in lone:
        word = pet.name.words[0]
        if (
            pet.entry
            or pet.name.title
            or len(pet.name.words) > 1
            or 2 * pet.narrated > pet.seen
            or not pet.addressed
        ):
            continue
        longer = [
            groups[fullest]
            for fullest in by_start[formal(word)[:3]]
            if fullest is not pet and fullest in groups and fullest.is_personal
            if any(
                is_short_for(word, first) for first in {fullest.name.words[0], *first_names(groups[fullest])}
            )
        ]
        bearers = [Bearer(group) for group in sorted(longer, key=lambda group: group[0].name)]
        home = bearers[0] if len(bearers) == 1 else _foremost(pet, bearers)
        if home and is_free(home.group, pet, different):
            groups[home.group[0]] += groups.pop(pet)
