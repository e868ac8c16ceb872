"""Drawing up the cast from the profiles of names and the ties between them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from continuity_ls.reading.entities import NARRATOR, Entity, Kind
from continuity_ls.reading.identity.cast import NAMELESS_NARRATOR, Cast, Holder
from continuity_ls.reading.identity.merging import Group, Pairs, merge
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import LIVING, gender_of, kind_of, listed
from continuity_ls.reading.identity.profiles import Profile, gender_by
from continuity_ls.reading.identity.sightings import NARRATOR_NAME
from continuity_ls.reading.identity.ties import Alias, Calling, Reference, Tie

_LEADS = 4


def draw_up(
    profiles: Mapping[Name, Profile], ties: Collection[Tie], same: Pairs, different: Pairs, says_i: bool
) -> Cast:
    groups = {p.name: group for group in merge(profiles.values(), different) for p in group}
    aliases = sorted(tie for tie in ties if isinstance(tie, Alias))
    for who, name in aliases:
        if (group := _first(who, groups)) and frozenset((group[0].name, name)) not in different:
            _join(group, name, groups, profiles)
    for first, *others in sorted(map(sorted, same)):
        if others and first in groups:
            _join(groups[first], others[0], groups, profiles)

    callings: dict[Name, list[Calling]] = defaultdict(list)
    for tie in ties:
        if isinstance(tie, Calling) and (group := _first(tie.who, groups)):
            callings[group[0].name].append(tie)
    distinct = {group[0].name: group for group in groups.values()}
    founded = {key: _entity(group, frozenset(callings.get(key, ()))) for key, group in distinct.items()}
    by_name = {name: founded[group[0].name] for name, group in groups.items()}
    cast = Cast({entity.name: entity for entity in founded.values()}, by_name)

    people = [group for key, group in distinct.items() if founded[key].kind is Kind.PERSON]
    narrators = frozenset(p.name for group in people for p in group if p.narrates)
    narrator = _narrator(cast, aliases, people if says_i else [], narrators)
    if narrator is NAMELESS_NARRATOR and says_i:
        cast = replace(cast, entities={**cast.entities, NARRATOR: narrator})
    cast = replace(cast, narrator=narrator, narrators=narrators, leads=_leads(cast, people))
    return replace(cast, holders=_holders(cast, distinct, callings))


def _first(names: Reference, groups: Mapping[Name, Group]) -> Group | None:
    return next((groups[name] for name in names if name in groups), None)


def _join(group: Group, name: Name, groups: dict[Name, Group], profiles: Mapping[Name, Profile]) -> None:
    other = groups.get(name) or ((profiles[name],) if name in profiles else ())
    if other is not group:
        joined = sorted(group + other, key=lambda p: (not p.entry, len(p.name.words) < 2))
        groups.update(dict.fromkeys((p.name for p in joined), tuple(joined)))


@lru_cache(1 << 13)
def _entity(group: Group, callings: frozenset[Calling]) -> Entity:
    kind = _kind(group, callings)
    nouns = sorted(
        (not calling.in_bible, bool(calling.owner), calling.noun in listed("general"), calling.noun)
        for calling in callings
        if kind_of(calling.noun) is kind
    )
    noun = nouns[0][-1] if nouns else ""
    last = group[0].name.words[-1:]
    if not noun and kind not in LIVING and last and kind_of(last[0]) is kind:
        noun = last[0]
    votes = Counter(gender_of(noun) for *_, noun in nouns)
    she = sum(p.she for p in group) + 4 * votes["f"]
    he = sum(p.he for p in group) + 4 * votes["m"]
    name = group[0].spelling
    return Entity(
        name,
        kind,
        gender_by(she, he) if kind in LIVING else "",
        noun,
        aliases=frozenset(p.spelling for p in group) - {name},
        in_bible=any(p.entry or p.noted for p in group),
    )


def _kind(group: Group, callings: frozenset[Calling]) -> Kind:
    votes: Counter[Kind | None] = Counter()
    for calling in callings:
        votes[kind_of(calling.noun)] += 6 if calling.in_bible else 2
    living = sum(p.living + (p.she + p.he) // 2 + 6 * bool(p.name.title) for p in group)
    is_animal = votes[Kind.ANIMAL] > votes[Kind.PERSON] and (votes[Kind.ANIMAL] > 4 or living < 40)
    alive = Kind.ANIMAL if is_animal else Kind.PERSON
    if filed := next((p.filed for p in group if p.filed), None):
        return alive if filed is Kind.PERSON else filed
    words = group[0].name.words
    if words and (len(words) > 1 or group[0].article) and (kind := kind_of(words[-1])) not in (None, *LIVING):
        votes[kind] += 2 if words[-1] in listed("places") or group[0].article else 0
    scores = {
        alive: living + votes[Kind.PERSON] + votes[Kind.ANIMAL] + 0.4 * sum(p.acts for p in group),
        Kind.PLACE: sum(p.place for p in group) + votes[Kind.PLACE] + 0.1,
        Kind.THING: sum(p.article for p in group) * 0.9 + votes[Kind.THING],
    }
    return max(scores, key=scores.__getitem__)


def _narrator(
    cast: Cast, aliases: Iterable[Alias], people: list[Group], narrators: frozenset[Name]
) -> Entity:
    """Whoever is said to tell the story, or else is spoken to but never told of."""
    said = {cast.first(who) for who, name in aliases if name == NARRATOR_NAME} - {None}
    unseen = {
        cast.by_name[group[0].name]: sum(p.addressed + 2 * p.entry for p in group)
        for group in people
        if group[0].name.words and 4 * sum(p.narrated for p in group) <= sum(p.addressed for p in group)
    }
    if len(said) > 1:
        said &= unseen.keys()
    if len(said) == 1:
        return said.pop() or NAMELESS_NARRATOR
    ranked = sorted(unseen, key=unseen.__getitem__, reverse=True)
    best, second = [*(unseen[entity] for entity in ranked[:2]), 0, 0][:2]
    is_clear = best >= 3 and best > 1.4 * second and len(narrators) < 2
    return ranked[0] if is_clear else NAMELESS_NARRATOR


def _leads(cast: Cast, people: list[Group]) -> tuple[Entity, ...]:
    told = sorted(((sum(p.narrated for p in group), group[0].name) for group in people), reverse=True)
    leads = [cast.by_name[name] for count, name in told[:_LEADS] if count and 3 * count >= told[0][0]]
    return tuple(sorted(leads, key=lambda entity: entity.name))


def _holders(
    cast: Cast, groups: Mapping[Name, Group], callings: Mapping[Name, list[Calling]]
) -> dict[str, frozenset[Holder]]:
    holders: dict[str, set[Holder]] = defaultdict(set)
    for key, group in groups.items():
        entity = cast.by_name[key]
        for _, noun, owner, in_bible in callings.get(key, ()):
            if kind_of(noun) is entity.kind:
                whose = cast.narrator if owner == (NARRATOR_NAME,) else cast.first(owner)
                holders[noun].add(Holder(entity, whose.name if whose else "?" if owner else "", in_bible))
        for p in group:
            if p.name.title in listed("ranks"):
                holders["doctor" if p.name.title == "dr" else p.name.title].add(Holder(entity, "", p.entry))
            elif p.name.title in listed("family") and p.narrated:
                holders[p.name.title].add(Holder(entity, cast.narrator.name, p.entry))
            elif p.entry and len(p.name.words) == 1 and p.spelling.startswith("The "):
                holders[p.name.words[0]].add(Holder(entity, "", in_bible=True))
    return {noun: frozenset(found) for noun, found in holders.items()}
