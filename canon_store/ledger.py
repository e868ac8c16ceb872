"""Reads and writes sightings within one transaction."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, true, update

from canon_store.drift import Change, Verdict
from canon_store.schema import aliases, header, sightings, sources, tallies
from canon_store.sightings import Baseline, Sighting, Topic, Track, essentials, spares

_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})([^0-9]*(?:\.\w+)?)")
_ROW = 32  # bytes that a row costs besides its text
_TRIMMED = 0.8  # of the budget, so that trimming is rare
_RECENT = 20  # turns that are kept whole whatever the budget
_KEY = ("subject", "attribute", "turn")
_IS_KEYED = [sightings.c[name] == bindparam(f"old_{name}") for name in _KEY]


class Ledger:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute

    def subjects(self) -> dict[str, set[str]]:
        """Each subject that has been seen, with its other names."""
        found: dict[str, set[str]] = {
            name: set() for name in self._run(select(sightings.c.subject).distinct()).scalars()
        }
        for subject, alias in self._run(select(aliases.c.subject, aliases.c.alias)):
            found.setdefault(subject, set()).add(alias)
        return found

    def topics(self) -> list[Topic]:
        rows = self._run(select(sightings.c.subject, sightings.c.attribute).distinct())
        return [(subject, attribute) for subject, attribute in rows]

    def turn_of(self, source: str) -> int | None:
        pattern, number = _split(source)
        holds = sources.c.pattern == pattern, sources.c.low <= number, sources.c.high >= number
        return self._run(select(sources.c.turn + number - sources.c.low).where(*holds)).scalar()

    def sightings(self, subjects: Collection[str] | None = None) -> list[Sighting]:
        """In the order of their turns."""
        return list(self._select(true() if subjects is None else sightings.c.subject.in_(subjects)))

    def verdicts(self) -> dict[str, Counter[Verdict]]:
        """How often each verdict has been given, by attribute."""
        grouping = sightings.c.attribute, sightings.c.verdict
        found: dict[str, Counter[Verdict]] = defaultdict(Counter)
        for query in (select(*grouping, func.count()).group_by(*grouping), select(tallies)):
            for attribute, verdict, number in self._run(query):
                found[attribute][Verdict(verdict)] += number
        return dict(found)

    def usage(self) -> tuple[int, int]:
        """The bytes held, and the budget."""
        size, budget = self._run(select(header.c.size, header.c.budget)).one()
        return size, budget

    def set_budget(self, budget: int) -> None:
        self._run(update(header).values(budget=budget))

    def record(
        self, source: str, seen: Sequence[Sighting], baseline: Baseline, names: Mapping[str, Iterable[str]]
    ) -> dict[Topic, Track]:
        """Take in a turn, in place of any with its id. Returns the tracks that it touches."""
        turn = self.turn_of(source) or self._add_source(source)
        old = list(self._select(sightings.c.turn == turn))
        new = [replace(each, source=source, turn=turn) for each in seen]
        self._remove(old)
        self._add(new)
        known = self._name(turn, names)
        touched = [*old, *new]
        wanted = {baseline.known_as(each.subject) for each in touched}
        ruled = self._select(
            sightings.c.subject.in_([name for name in known if baseline.known_as(name) in wanted]),
            sightings.c.attribute.in_({each.attribute for each in touched}),
        )
        tracks = baseline.tracks(ruled)
        rulings = (ruling for track in tracks.values() for ruling in track)
        if changed := [
            _key(r.observation.value) | {"verdict": r.verdict.value}
            for r in rulings
            if ruled[r.observation.value] != r.verdict
        ]:
            self._run(update(sightings).where(*_IS_KEYED), changed)
        self._trim(baseline)
        return tracks

    def _select(self, *conditions: ColumnElement[bool]) -> dict[Sighting, str]:
        """Sightings, each with its last verdict."""
        rows = self._run(select(sightings).where(*conditions).order_by(sightings.c.turn)).all()
        return {
            Sighting(subject, attribute, value, _senses(senses), quote, Change(change), *rest): verdict
            for subject, attribute, value, senses, quote, change, *rest, verdict in rows
        }

    def _add(self, new: Sequence[Sighting]) -> None:
        if new:
            self._run(insert(sightings), [_row(each) for each in new])
            self._grow(sum(map(_size, new)))

    def _remove(self, old: Sequence[Sighting]) -> None:
        if old:
            self._run(delete(sightings).where(*_IS_KEYED), [_key(each) for each in old])
            self._grow(-sum(map(_size, old)))

    def _grow(self, size: int) -> None:
        self._run(update(header).values(size=header.c.size + size))

    def _add_source(self, source: str) -> int:
        turn: int = self._run(
            update(header).values(turns=header.c.turns + 1).returning(header.c.turns)
        ).scalar_one()
        pattern, number = _split(source)
        follows = sources.c.high == number - 1, sources.c.turn + number - sources.c.low == turn
        if not self._run(
            update(sources).where(sources.c.pattern == pattern, *follows).values(high=number)
        ).rowcount:
            self._run(insert(sources).values(pattern=pattern, low=number, high=number, turn=turn))
            self._grow(_ROW + len(pattern.encode()))
        return turn

    def _name(self, turn: int, names: Mapping[str, Iterable[str]]) -> set[str]:
        """Note the names that a turn is the first to use. Returns every subject."""
        self._run(delete(aliases).where(aliases.c.turn == turn))
        known = self.subjects()
        for subject, used in names.items():
            for alias in set(used) - {subject, *known.get(subject, ())}:
                self._run(insert(aliases).values(subject=subject, alias=alias, turn=turn))
        return set(known)

    def _trim(self, baseline: Baseline) -> None:
        """Drop the oldest sightings that canon does not rest on, until the rest fit the budget."""
        state = self._run(select(header)).one()
        # When the essentials alone are over budget, looking again at every turn would find nothing.
        if state.size <= state.budget or state.budget < state.trimmed_size > state.size / 1.1:
            return
        ruled = self._select()
        tracks = baseline.tracks(ruled).values()
        kept = {seen for track in tracks for seen in essentials(track)}
        excess, until = state.size - _TRIMMED * state.budget, 0
        for seen in ruled:
            if excess > 0 and seen not in kept and seen.turn <= state.turns - _RECENT:
                excess, until = excess - _size(seen), seen.turn
        dropped = [seen for track in tracks for seen in spares(track, until)]
        self._remove(dropped)
        self._tally(Counter((seen.attribute, ruled[seen]) for seen in dropped))
        self._run(update(header).values(trimmed_size=header.c.size))

    def _tally(self, counts: Counter[tuple[str, str]]) -> None:
        for (attribute, verdict), number in counts.items():
            row = update(tallies).where(tallies.c.attribute == attribute, tallies.c.verdict == verdict)
            if not self._run(row.values(number=tallies.c.number + number)).rowcount:
                self._run(insert(tallies).values(attribute=attribute, verdict=verdict, number=number))


def _split(source: str) -> tuple[str, int]:
    """An id's last number, and the pattern that it shares with its neighbours."""
    if found := _NUMBERED.fullmatch(source):
        return json.dumps([found[1], len(found[2]), found[3]]), int(found[2])
    return json.dumps([source]), 0


@lru_cache(1 << 10)
def _senses(stored: str) -> frozenset[str]:
    return frozenset(json.loads(stored))


def _row(seen: Sighting) -> dict[str, Any]:
    return asdict(seen) | {
        "senses": json.dumps(sorted(seen.senses)),
        "change": seen.change.value,
        "verdict": "",
    }


def _key(seen: Sighting) -> dict[str, Any]:
    return {f"old_{name}": getattr(seen, name) for name in _KEY}


def _size(seen: Sighting) -> int:
    texts = seen.subject, seen.attribute, seen.value, seen.quote, seen.reason, seen.source, *seen.senses
    return _ROW + len("".join(texts).encode())
