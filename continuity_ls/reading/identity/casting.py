"""Drawing up the cast from the profiles of names and the ties between them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import permutations

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import NAMELESS_NARRATOR, Cast, Holder
from continuity_ls.reading.identity.full_names import Group, Pairs
from continuity_ls.reading.identity.merging import merge
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import listed, suits
from continuity_ls.reading.identity.portraits import aliases_in, portrait
from continuity_ls.reading.identity.profiles import Profile, votes
from continuity_ls.reading.identity.ties import NARRATOR_NAME, Alias, Calling, Reference, Tie

_OFTEN = 6


def draw_up(
    profiles: Mapping[Name, Profile], ties: Collection[Tie], same: Pairs, different: Pairs, is_told: bool
) -> Cast:
    """`is_told` says that the story has a narrator in it."""
    aliases = sorted(tie for tie in ties if isinstance(tie, Alias))
    tellers = {each for who, name in aliases if name == NARRATOR_NAME and is_told for each in who[:1]}
    groups = {profile.name: group for group in merge(profiles, different, tellers) for profile in group}
    aliases += sorted(Alias((one,), other) for pair in same for one, other in permutations(pair, 2))
    for who, name in aliases:
        if (group := _first(who, groups)) and not any(frozenset((p.name, name)) in different for p in group):
            _join(group, name, groups, profiles)

    for name in _narrators_nicknames(tellers, groups):
        _join(groups[min(tellers & groups.keys())], name, groups, profiles)

    callings: dict[Group, list[Calling]] = defaultdict(list)
    for tie in ties:
        if isinstance(tie, Calling) and (group := _first(tie.who, groups)):
            callings[group].append(tie)
    members = {group: portrait(group, frozenset(callings.get(group, ()))) for group in set(groups.values())}
    by_name = {name: members[group] for name, group in groups.items()}
    people = {group: entity for group, entity in members.items() if entity.kind is Kind.PERSON}
    said = {
        members[group] for who, name in aliases if name == NARRATOR_NAME and (group := _first(who, groups))
    }
    narrator = _narrator(said, people if is_told else {}, callings)
    entities = {entity.name: entity for entity in (*members.values(), *[narrator] * is_told)}
    cast = Cast(
        dict(sorted(entities.items())), _first_names(people) | by_name, {}, narrator, tuple(_leads(people))
    )
    others = {entity: aliases_in(group) for group, entity in members.items() if len(group) > 1}
    return replace(cast, holders=_holders(cast, members, callings), aliases=others)


def _first(names: Reference, groups: Mapping[Name, Group]) -> Group | None:
    return next((groups[name] for name in names if name in groups), None)


def _narrators_nicknames(tellers: set[Name], groups: Mapping[Name, Group]) -> list[Name]:
    """Names that open as the narrator's does, which are often heard but never told of."""
    narrators = {groups[name] for name in tellers if name in groups}
    if len(narrators) != 1:
        return []
    (narrator,) = narrators
    starts = {word[:2] for profile in narrator for word in profile.name.words}
    return sorted(
        name
        for name, (only, *others) in groups.items()
        if only.addressed >= _OFTEN and not (others or only.narrated or only.entry)
        if len(name.words) == 1 and name.words[0][:2] in starts
    )


def _join(group: Group, name: Name, groups: dict[Name, Group], profiles: Mapping[Name, Profile]) -> None:
    other = groups.get(name) or ((profiles[name],) if name in profiles else ())
    if other is not group:
        joined = tuple(sorted(group + other, key=lambda p: (not p.entry, len(p.name.words) < 2)))
        groups.update(dict.fromkeys((profile.name for profile in joined), joined))


def _first_names(people: Mapping[Group, Entity]) -> dict[Name, Entity]:
    """Of those with notes, for a chapter's heading to use even if its text does not."""
    bearers = defaultdict(list)
    for (fullest, *_), entity in people.items():
        if fullest.entry and len(fullest.name.words) > 1:
            bearers[Name("", fullest.name.words[:1])].append(entity)
    return {name: found[0] for name, found in bearers.items() if len(found) == 1}


def _narrator(
    said: set[Entity], people: Mapping[Group, Entity], callings: Mapping[Group, list[Calling]]
) -> Entity:
    """Whoever is said to tell the story, or else is spoken to but never told of."""
    unseen = {
        entity: signs for group, entity in people.items() if (signs := _signs_of_narrating(group, callings))
    }
    if len(said) > 1:
        said = said & unseen.keys()
    if len(said) == 1:
        return next(iter(said))
    ranked = sorted(unseen, key=unseen.__getitem__, reverse=True)
    best, second = [*(unseen[entity] for entity in ranked[:2]), 0, 0][:2]
    return ranked[0] if best >= 2 and best > 1.4 * second else NAMELESS_NARRATOR


def _signs_of_narrating(group: Group, callings: Mapping[Group, list[Calling]]) -> int:
    addressed = sum(profile.addressed for profile in group)
    if not group[0].name.words or 4 * sum(profile.narrated for profile in group) > addressed:
        return 0
    owners = [calling.owner for calling in callings.get(group, ()) if calling.owner]
    # A note on someone who never appears may as well be on a relative, or on the dead.
    if (NARRATOR_NAME,) in owners or (not addressed and (owners or any(p.mourned for p in group))):
        return 0
    is_featured = any(p.entry or (p.featured and any(votes(group))) for p in group)
    return addressed + (2 if is_featured else any(profile.noted for profile in group))


def _leads(people: Mapping[Group, Entity]) -> Iterator[Entity]:
    for gender in "fm":
        told = [(sum(p.narrated for p in g), e.name, e) for g, e in people.items() if e.leaning == gender]
        if told and (best := max(told, key=lambda each: each[:2]))[0]:
            yield best[2]


def _holders(
    cast: Cast, members: Mapping[Group, Entity], callings: Mapping[Group, list[Calling]]
) -> dict[str, frozenset[Holder]]:
    holders: dict[str, set[Holder]] = defaultdict(set)
    for group, called in callings.items():
        for calling in called:
            for noun, holder in _called(members[group], calling, cast):
                holders[noun].add(holder)
    for group, entity in members.items():
        for profile in group:
            title, words = profile.name
            if title and words:
                rank = title if title in listed("ranks") else ""
                for noun in lexicon.data("identity")["callings"].get(title, rank).split():
                    holders[noun].add(Holder(entity, "", profile.entry, is_titled=True))
                if title in listed("family") and profile.narrated:
                    holders[title].add(Holder(entity, cast.narrator.name, profile.entry))
            elif profile.entry and len(words) == 1 and profile.has_article:
                holders[words[0]].add(Holder(entity, "", in_bible=True))
    return {noun: frozenset(found) for noun, found in holders.items()}


def _called(entity: Entity, calling: Calling, cast: Cast) -> Iterator[tuple[str, Holder]]:
    """If Ana is Teo's daughter, then Teo is Ana's father too."""
    _, noun, owner, in_bible, _ = calling
    whose = cast.narrator if owner == (NARRATOR_NAME,) else cast.first(owner)
    if whose == entity or not suits(noun, entity):
        return
    holder = Holder(entity, whose.name if whose else "?" if owner else "", in_bible)
    yield noun, holder
    if entity.kind is Kind.ANIMAL:
        yield from ((kind, holder) for kind in listed("species") if lexicon.is_a(noun, kind, most=3))
    converses = lexicon.data("identity")["converses"]
    if whose and whose.gender and noun in converses:
        yield converses[noun].split()[whose.gender == "m"], Holder(whose, entity.name, in_bible)
