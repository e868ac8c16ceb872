"""Which names are one person's: "Ines", "Ines Vidal" and "Dr Vidal", but not "Mr Vidal".

Full names found groups. Then the names of one word join them, each word's by themselves, so that an edit
reopens only the questions that it bears on.
"""

from collections import defaultdict
from collections.abc import Container, Mapping

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.full_names import (
    DWARFS,
    FAMILIAR,
    Group,
    Pairs,
    first_names,
    formal,
    full_names,
    join_beginnings,
    use,
)
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.identity.nouns import given_gender, kind_of
from continuity_ls.reading.identity.profiles import Profile
from continuity_ls.reading.identity.short_names import Bearer, join_pet_names, short_names


def merge(profiles: Mapping[Name, Profile], different: Pairs, tellers: Container[Name]) -> list[Group]:
    """`tellers` are said to be the narrator's names."""
    surnames: dict[str, list[Profile]] = defaultdict(list)
    singles: dict[str, list[Profile]] = defaultdict(list)
    groups: dict[Profile, Group] = {}  # by the fullest name
    for name, profile in profiles.items():
        if len(name.words) == 1 or (name.words and _is_byname(profile, profiles)):
            singles[name.words[-1]].append(profile)
        elif name.words and _is_full_name(profile, profiles):
            surnames[name.words[-1]].append(profile)
        elif profile.certain:
            groups[profile] = (profile,)
    for family in surnames.values():
        groups.update((group[0], group) for group in full_names(frozenset(family), different))
    join_beginnings(groups, different)

    by_first: dict[str, list[Profile]] = defaultdict(list)
    by_last: dict[str, list[Profile]] = defaultdict(list)
    for fullest, group in groups.items():
        if fullest.name.words and not _is_run_together(fullest, profiles):
            by_last[fullest.name.words[-1]].append(fullest)
            for word in first_names(group):
                by_first[word].append(fullest)

    lone: list[Group] = []
    # First names go first, since how someone is called by one tells whether a surname is theirs.
    for word in sorted(singles, key=lambda word: (word in by_last, formal(word) not in by_first, word)):
        sharing = frozenset(
            Bearer(groups[fullest], any(profile.name in tellers for profile in groups[fullest]))
            for fullest in (*by_last.get(word, ()), *by_first.get(formal(word), ()))
        )
        for fullest, added in short_names(frozenset(singles[word]), sharing, different):
            groups[fullest] = groups.get(fullest, ()) + added
            if fullest is added[0]:
                lone.append(added)
    join_pet_names(lone, groups, different)
    return [_as_known(group) for group in groups.values()]


def _as_known(group: Group) -> Group:
    """With the name first that the story favours: no rare title, but a fuller name if it is as common."""
    first = group[0]
    if len(group) == 1 or first.entry:
        return group
    if len(words := first.name.words) > 1:
        fuller = [p for p in group if p.name.words[1:] == words and p.seen >= max(first.seen, 2)]
    else:
        fuller = [p for p in group if p.name.words == words and p.seen >= DWARFS * first.seen]
    usual = max(fuller, key=use, default=first)
    return usual, *(profile for profile in group if profile is not usual)


def _is_full_name(profile: Profile, profiles: Mapping[Name, Profile]) -> bool:
    """A heading such as "Hope Winter" is a name if the text calls someone Hope."""
    if profile.certain or not profile.entry:
        return profile.certain
    words = profile.name.words
    shorts = (profiles.get(Name("", (word,))) for word in (words[0], words[-1]))
    return bool(profile.seen) or any(short and short.certain and short.living for short in shorts)


def _is_byname(profile: Profile, profiles: Mapping[Name, Profile]) -> bool:
    """Whether it only dresses up a much commoner name: "Boss Ferrar", "Clever Ines"."""
    *before, last = profile.name.words
    bare = profiles.get(Name("", (last,)))
    if not bare or bare.seen < FAMILIAR or not bare.living or profile.entry or profile.noted:
        return False
    alone = profiles.get(Name("", (before[0],)))
    if alone and alone.is_epithet and alone.living and len(before) == 1:
        return True
    if not all(is_word(word) and len(word) > 2 and not given_gender(word) for word in before):
        return False
    is_office = kind_of(before[-1]) is Kind.PERSON and (
        profile.seen < 4 or lexicon.is_a(before[-1], "leader")
    )
    if is_office and not profile.article:
        return bare.seen >= 2 * profile.seen
    is_own = "of" in before or (alone and alone.certain and alone.living) or profile.place
    return bare.seen >= DWARFS * profile.seen and not is_own


def _is_run_together(profile: Profile, profiles: Mapping[Name, Profile]) -> bool:
    """As in "but for Mrs Ferrar Ines would have gone"."""
    title, words = profile.name
    if profile.seen > 1 or not title or len(words) != 2 or not given_gender(words[1]):
        return False
    halves = profiles.get(Name(title, words[:1])), profiles.get(Name("", words[1:]))
    return all(half and half.narrated >= FAMILIAR for half in halves)
