"""Whom a long book means by "the doctor" or "the painter": the one who comes and goes with those words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import sqrt
from typing import NamedTuple

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import Holder
from continuity_ls.reading.identity.chapters import Epithet, Roll
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import gender_of, listed
from continuity_ls.reading.identity.profiles import rounded

Company = frozenset[tuple[Entity | Epithet, int]]  # how often a chapter's narration has each, roughly
Holders = Mapping[str, frozenset[Holder]]
_Spread = dict[int, float]  # over the chapters, as a vector of length one
_Shares = defaultdict[int, list[tuple[Entity, float]]]  # each chapter's part in the spreads of its people
_HABITUAL = 10  # uses of an epithet
_TOLD_OF = 4  # uses of a name


class _Bar(NamedTuple):
    """What it takes to settle an epithet on someone."""

    chapters: int
    likeness: float
    lead: float  # over the next likeliest


_TITLED, _CALLED, _UNSAID = _Bar(3, 0.74, 0.08), _Bar(3, 0.74, 0.05), _Bar(8, 0.84, 0.2)


def company(roll: Roll, people: Mapping[Name, Entity]) -> Company:
    counts: Counter[Entity | Epithet] = Counter()
    for key, count in roll.items():
        if isinstance(key, Epithet):
            counts[key] = count
        elif isinstance(key, Name) and (entity := people.get(key)) and entity.kind is Kind.PERSON:
            counts[entity] += count
    return frozenset((key, rounded(count)) for key, count in counts.items())


def settled(holders: Holders, companies: Iterable[Company]) -> Holders:
    """The holders, with each habitual epithet settled on one if it can be, and rid of chance ones."""
    counts: dict[Entity | Epithet, dict[int, int]] = defaultdict(dict)
    for chapter, present in enumerate(companies):
        for key, count in present:
            counts[key][chapter] = count
    habitual = [key for key, uses in counts.items() if isinstance(key, Epithet) and _total(uses) >= _HABITUAL]
    if not habitual:
        return holders
    people: _Shares = defaultdict(list)
    for key, uses in counts.items():
        if isinstance(key, Entity) and _total(uses) >= _TOLD_OF:
            for chapter, share in _spread(uses).items():
                people[chapter].append((key, share))
    return {
        **holders,
        **{
            key.noun: frozenset(_holders(key.noun, holders.get(key.noun, ()), _spread(counts[key]), people))
            for key in habitual
        },
    }


def _total(uses: dict[int, int]) -> int:
    return sum(uses.values())


def _spread(uses: dict[int, int]) -> _Spread:
    total = _total(uses)
    return {chapter: sqrt(count / total) for chapter, count in uses.items()}


def _holders(noun: str, said: Iterable[Holder], spread: _Spread, people: _Shares) -> Iterator[Holder]:
    firm = [holder for holder in said if holder.in_bible or holder.owner or holder.is_titled]
    yield from firm
    if any(holder.in_bible for holder in firm):
        return
    overlaps, gender = defaultdict[Entity, float](float), gender_of(noun)
    for chapter, share in spread.items():
        for entity, theirs in people[chapter]:
            overlaps[entity] += share * theirs
    likeness = {who: round(overlap, 3) for who, overlap in overlaps.items() if gender in ("", who.leaning)}
    titled = {holder.entity for holder in firm if holder.is_titled}
    ranked = sorted(likeness, key=lambda entity: (-likeness[entity], entity.name))
    for rivals, bar in ([entity for entity in ranked if entity in titled], _TITLED), (ranked, None):
        if not rivals or (not bar and rivals[0] in titled):
            continue
        is_called = noun not in listed("general") and any(holder.entity == rivals[0] for holder in said)
        first, second = [*map(likeness.__getitem__, rivals[:2]), 0][:2]
        chapters, least, lead = bar or (_CALLED if is_called else _UNSAID)
        if len(spread) >= chapters and first >= least and first - second >= lead:
            yield Holder(rivals[0], "", in_bible=False, is_settled=True)
            return
    yield from (holder for holder in said if len(spread) < _CALLED.chapters)
