"""A running tally of how a story uses names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeVar

from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.casting import draw_up
from continuity_ls.reading.identity.chapters import Call, Chapter, Roll, Voice, billing, roll_call, voice_of
from continuity_ls.reading.identity.entries import entries
from continuity_ls.reading.identity.epithets import Company, company, settled
from continuity_ls.reading.identity.full_names import Pairs
from continuity_ls.reading.identity.names import Name, name_of, namings_in
from continuity_ls.reading.identity.profiles import Profile, profile
from continuity_ls.reading.identity.sightings import Clue, Sighting, sightings
from continuity_ls.reading.identity.ties import Tie, ties
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.sharing import shared

K = TypeVar("K")


class Rulings(Protocol):
    """The writer's decisions on which names are one person's."""

    @property
    def same(self) -> Collection[Iterable[str]]: ...

    @property
    def different(self) -> Collection[Iterable[str]]: ...


class _Return(NamedTuple):
    """What one passage adds to the census."""

    sightings: tuple[Sighting, ...]
    ties: tuple[Tie, ...]
    chapter: Chapter
    roll: tuple[Call, ...]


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
        self._companies: dict[Chapter, Company] = {}
        self._drawn = self._cast = Cast()  # before and after the chapters have had their say
        # What has changed since the cast was drawn up
        self._names: set[Name] = set()
        self._chapters: set[Chapter] = set()
        self._toggled: set[Tie] = set()

    def add(self, passage: Passage) -> None:
        found, headings = namings_in(passage), entries(passage)
        self._returns[passage] = counted = _Return(
            tuple(map(shared, sightings(passage, found, headings))),
            tuple(ties(passage, found, headings)),
            shared(Chapter.of(passage.setting)),
            tuple(roll_call(passage, found)),
        )
        self._count(counted, step=1)

    def remove(self, passage: Passage) -> None:
        self._count(self._returns.pop(passage), step=-1)

    def refile(self, passage: Passage) -> None:
        """Count a passage under the heading that its chapter now has."""
        before = self._returns[passage]
        self._returns[passage] = after = before._replace(chapter=shared(Chapter.of(passage.setting)))
        self._call_roll(before, step=-1)
        self._call_roll(after, step=1)

    def cast(self, decisions: Rulings) -> Cast:
        """The same object as last time, unless the cast has changed."""
        before, was_told = self._drawn, self._premises and self._premises[2]
        premises = _pairs(decisions.same), _pairs(decisions.different), bool(voice_of(self._whole))
        if self._refresh_profiles() or self._toggled or premises != self._premises:
            self._premises = premises
            self._toggled.clear()
            drawn = draw_up(self._profiles, self._ties, *premises)
            self._drawn = before if drawn == before else drawn
        stale, self._chapters = self._chapters, set()
        if self._drawn.narrator != before.narrator or premises[2] != was_told:
            stale.update(self._rolls)
        elif renamed := self._drawn.changed_names(before):
            stale.update(
                chapter
                for chapter, roll in self._rolls.items()
                if not (renamed.isdisjoint(roll) and renamed.isdisjoint(chapter.names))
            )
        cast = self._billed(stale, premises[2], is_redrawn=self._drawn is not before)
        self._cast = self._cast if cast == self._cast else cast
        return self._cast

    def _count(self, counted: _Return, step: int) -> None:
        for name, clue in counted.sightings:
            _step(self._clues[name], clue, step)
            self._names.add(name)
        for tie in counted.ties:
            if _step(self._ties, tie, step) == (step > 0):
                self._toggled ^= {tie}
        self._call_roll(counted, step)

    def _call_roll(self, counted: _Return, step: int) -> None:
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

    def _billed(self, stale: set[Chapter], is_told: bool, is_redrawn: bool) -> Cast:
        """The cast as drawn, with what some chapters show brought up to date."""
        drawn, billings, companies = self._drawn, dict(self._cast.billings), dict(self._companies)
        for chapter in stale:
            if roll := self._rolls[chapter]:
                billings[chapter] = billing(chapter, roll, drawn.by_name, drawn.narrator, is_told)
                companies[chapter] = company(roll, drawn.by_name)
            else:
                del self._rolls[chapter]
                billings.pop(chapter, None)
                companies.pop(chapter, None)
        holders = self._cast.holders
        if is_redrawn or companies != self._companies:
            holders, self._companies = settled(drawn.holders, companies.values()), companies
        return replace(drawn, holders=holders, billings=billings)


def _step(counter: Counter[K], key: K, step: int) -> int:
    count = counter[key] = counter[key] + step
    if not count:
        del counter[key]
    return count


def _pairs(pairs: Iterable[Iterable[str]]) -> Pairs:
    return frozenset(frozenset(map(name_of, pair)) for pair in pairs)
