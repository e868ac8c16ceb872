"""Names that the cast keeps apart, but that most likely mean one person: Mr Vidal and Teo Vidal."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import given_gender, kind_of, listed
from continuity_ls.story.story import Story, derived

_SHORTEST = 4  # letters, in a name that is cut from a longer one


@derived
def names_of(story: Story, name: str) -> frozenset[str]:
    """Someone's name, and any that is likely theirs too."""
    return frozenset({name, *_doubles(story).get(name, ())})


def is_someone(story: Story, name: str) -> bool:
    """Whether it is one person throughout, as "the sailor" need not be."""
    is_ranked = name.removeprefix("the ") in listed("ranks") and not is_crowded(story)
    return is_ranked or story.entity(name) is not None or len(names_of(story, name)) > 1


@derived
def _doubles(story: Story) -> dict[str, set[str]]:
    names: defaultdict[Entity, list[Name]] = defaultdict(list)
    bearers: defaultdict[Hashable, set[Entity]] = defaultdict(set)
    for name, entity in story.cast.by_name.items():
        if entity.kind is Kind.PERSON:
            names[entity].append(name)
            for key in _keys(name):
                bearers[key].add(entity)
    found: defaultdict[str, set[str]] = defaultdict(set)
    for short, full in _pairs(names, bearers):
        found[short].add(full)
        found[full].add(short)
    return found


def _rank_in(name: Name) -> str:
    if name.title or len(name.words) < 2:
        return name.title if name.words and name.title in listed("ranks") else ""
    first = name.words[0]
    return first if kind_of(first) is Kind.PERSON and not given_gender(first) else ""


def _keys(name: Name) -> Iterator[Hashable]:
    if rank := _rank_in(name):
        yield "rank", rank
    if len(name.words) > 1:
        yield "last", name.words[-1]
        yield from (("first", name.words[0][:end]) for end in range(_SHORTEST, len(name.words[0]) + 1))


def _pairs(
    names: dict[Entity, list[Name]], bearers: dict[Hashable, set[Entity]]
) -> Iterator[tuple[str, str]]:
    for rank in {_rank_in(name) for own in names.values() for name in own}:
        if len(holders := bearers.get(("rank", rank), ())) == 1:
            yield f"the {rank}", next(iter(holders)).name
    for entity, own in names.items():
        if all(len(name.words) < 2 for name in own):
            fuller = {other for name in own for other in bearers.get(_sought(name), ()) if other != entity}
            fitting = [other for other in fuller if {other.gender, entity.gender} != {"f", "m"}]
            if len(fitting) == 1:
                yield entity.name, fitting[0].name


def _sought(name: Name) -> Hashable:
    """What a short name is part of. A Mrs Vidal is seldom the only woman of her name."""
    if not name.words:
        return "rank", name.title
    if name.title == "mr":
        return "last", name.words[0]
    return ("first", name.words[0]) if name.title in ("", *listed("family")) else None
