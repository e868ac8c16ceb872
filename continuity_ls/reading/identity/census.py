"""A running tally of how a story uses names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Protocol

from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.casting import draw_up
from continuity_ls.reading.identity.merging import Pairs
from continuity_ls.reading.identity.names import Name, name_of
from continuity_ls.reading.identity.profiles import Profile, profile
from continuity_ls.reading.identity.sightings import NARRATOR_NAME, Cue, Sighting, namings_in, sightings
from continuity_ls.reading.identity.ties import Tie, ties
from continuity_ls.reading.passages import Passage


class Rulings(Protocol):
    """The writer's decisions on which names are one person's."""

    @property
    def same(self) -> Collection[Iterable[str]]: ...

    @property
    def different(self) -> Collection[Iterable[str]]: ...


class Census:
    """Its cast depends on which passages it holds, and never on the order in which they came."""

    def __init__(self) -> None:
        self._counted: dict[Passage, tuple[list[Sighting], list[Tie]]] = {}
        self._tallies: dict[Name, Counter[Cue | str]] = defaultdict(Counter)
        self._ties: Counter[Tie] = Counter()
        self._profiles: dict[Name, Profile] = {}
        self._touched: set[Name] = set()
        self._toggled: set[Tie] = set()  # came or went since the cast was drawn up
        self._premises: tuple[Pairs, Pairs, bool] | None = None
        self._cast = Cast()

    def add(self, passage: Passage) -> None:
        found = namings_in(passage)
        self._counted[passage] = counted = list(sightings(passage, found)), list(ties(passage, found))
        self._count(*counted, step=1)

    def remove(self, passage: Passage) -> None:
        self._count(*self._counted.pop(passage), step=-1)

    def cast(self, decisions: Rulings) -> Cast:
        """The same object as last time, unless the cast has changed."""
        says_i = bool(self._tallies[NARRATOR_NAME])
        premises = _pairs(decisions.same), _pairs(decisions.different), says_i
        if self._refresh_profiles() or self._toggled or premises != self._premises:
            self._premises = premises
            self._toggled.clear()
            cast = draw_up(self._profiles, self._ties, *premises)
            if cast != self._cast:
                self._cast = cast
        return self._cast

    def _count(self, sighted: list[Sighting], tied: list[Tie], step: int) -> None:
        for name, cue in sighted:
            tally = self._tallies[name]
            tally[cue] += step
            if not tally[cue]:
                del tally[cue]
            self._touched.add(name)
        for tie in tied:
            self._ties[tie] += step
            if self._ties[tie] == (step > 0):
                self._toggled ^= {tie}
            if not self._ties[tie]:
                del self._ties[tie]

    def _refresh_profiles(self) -> bool:
        changed = False
        for name in self._touched:
            fresh = profile(name, self._tallies[name])
            changed |= fresh != self._profiles.get(name)
            if fresh:
                self._profiles[name] = fresh
            else:
                self._profiles.pop(name, None)
            if not self._tallies[name]:
                del self._tallies[name]
        self._touched.clear()
        return changed


def _pairs(pairs: Iterable[Iterable[str]]) -> Pairs:
    return frozenset(frozenset(map(name_of, pair)) for pair in pairs)
