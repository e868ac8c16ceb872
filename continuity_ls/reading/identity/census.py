"""A running tally of how a story uses names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeVar

from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.casting import draw_up
from continuity_ls.reading.identity.chapters import Chapter, Roll, Voice, billing, roll_call, voice_of
from continuity_ls.reading.identity.entries import entries
from continuity_ls.reading.identity.full_names import Pairs
from continuity_ls.reading.identity.names import Name, name_of, namings_in
from continuity_ls.reading.identity.profiles import Profile, profile
from continuity_ls.reading.identity.sightings import Clue, Sighting, sightings
from continuity_ls.reading.identity.ties import Tie, ties
from continuity_ls.reading.passages import Passage

K = TypeVar("K")


class Rulings(Protocol):
    """The writer's decisions on which names are one person's."""

    @property
    def same(self) -> Collection[Iterable[str]]: ...

    @property
    def different(self) -> Collection[Iterable[str]]: ...


class _Return(NamedTuple):
    """What one passage adds to the census."""

    sightings: list[Sighting]
    ties: list[Tie]
    chapter: Chapter
    roll: list[Name | Voice]


class Census:
    """Its cast depends on which passages it holds, and never on the order in which they came."""

    def __init__(self) -> None:
        self._returns: dict[Passage, _Return] = {}
        self._clues: dict[Name, Counter[Clue]] = defaultdict(Counter)
        self._ties: Counter[Tie] = Counter()
        self._rolls: dict[Chapter, Roll] = defaultdict(Counter)
        self._whole: Roll = Counter()
        self._profiles: dict[Name, Profile] = {}
        self._premises: tuple[Pairs, Pairs, bool] | None = None
        self._cast = Cast()
        # What has changed since the cast was drawn up
        self._names: set[Name] = set()
        self._chapters: set[Chapter] = set()
        self._toggled: set[Tie] = set()

    def add(self, passage: Passage) -> None:
        found, headings = namings_in(passage), entries(passage)
        self._returns[passage] = counted = _Return(
            list(sightings(passage, found, headings)),
            list(ties(passage, found, headings)),
            Chapter.of(passage.setting),
            roll_call(passage, found),
        )
        self._count(counted, step=1)

    def remove(self, passage: Passage) -> None:
        self._count(self._returns.pop(passage), step=-1)

    def cast(self, decisions: Rulings) -> Cast:
        """The same object as last time, unless the cast has changed."""
        cast = old = self._cast
        premises = _pairs(decisions.same), _pairs(decisions.different), bool(voice_of(self._whole))
        if self._refresh_profiles() or self._toggled or premises != self._premises:
            self._premises = premises
            self._toggled.clear()
            cast = replace(draw_up(self._profiles, self._ties, *premises), billings=old.billings)
            cast = old if cast == old else cast
        self._cast = self._billed(cast, old)
        return self._cast

    def _count(self, counted: _Return, step: int) -> None:
        for name, clue in counted.sightings:
            _step(self._clues[name], clue, step)
            self._names.add(name)
        for tie in counted.ties:
            if _step(self._ties, tie, step) == (step > 0):
                self._toggled ^= {tie}
        for key in counted.roll:
            _step(self._rolls[counted.chapter], key, step)
            if isinstance(key, Voice):
                _step(self._whole, key, step)
            self._chapters.add(counted.chapter)

    def _refresh_profiles(self) -> bool:
        changed = False
        while self._names:
            name = self._names.pop()
            fresh, old = profile(name, self._clues[name]), self._profiles.get(name)
            if not fresh:
                del self._clues[name]
                changed |= self._profiles.pop(name, None) is not None
            elif not old or vars(fresh) != vars(old):
                self._profiles[name] = fresh
                changed = True
        return changed

    def _billed(self, cast: Cast, old: Cast) -> Cast:
        """The cast, with the billings of chapters whose names or people have changed brought up to date."""
        stale, self._chapters = self._chapters, set()
        if renamed := cast.changed_names(old):
            stale |= {
                c
                for c, roll in self._rolls.items()
                if not (renamed.isdisjoint(roll) and renamed.isdisjoint(c.names))
            }
        billings = dict(cast.billings)
        for chapter in list(self._rolls) if cast.narrator != old.narrator else stale:
            if roll := self._rolls[chapter]:
                billings[chapter] = billing(chapter, roll, cast.by_name, cast.narrator)
            else:
                del self._rolls[chapter]
                billings.pop(chapter, None)
        return cast if billings == cast.billings else replace(cast, billings=billings)


def _step(counter: Counter[K], key: K, step: int) -> int:
    count = counter[key] = counter[key] + step
    if not count:
        del counter[key]
    return count


def _pairs(pairs: Iterable[Iterable[str]]) -> Pairs:
    return frozenset(frozenset(map(name_of, pair)) for pair in pairs)
