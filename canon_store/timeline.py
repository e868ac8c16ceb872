"""Positions in time, the events that name them, and branches that fork from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

# Compared like a version number, so a position can always be refined without renumbering others.
Position = tuple[float, ...]

FIRST: Position = (-inf,)
LAST: Position = (inf,)
MAIN = "main"


@dataclass(frozen=True, slots=True)
class Moment:
    """Some time from `earliest` to `latest` on a branch. The two are equal when the time is known."""

    earliest: Position
    latest: Position
    branch: str = MAIN

    @classmethod
    def at(cls, position: Position, branch: str = MAIN) -> "Moment":
        return cls(position, position, branch)


@dataclass(frozen=True, slots=True)
class Window:
    """The positions `start <= position < end`."""

    start: Position = FIRST
    end: Position = LAST

    def covers(self, moment: Moment) -> bool:
        return self.start <= moment.earliest and (moment.latest < self.end or self.end == LAST)


ALWAYS = Window()


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    position: Position


@dataclass(frozen=True, slots=True)
class Branch:
    name: str
    fork: Position
    parent: str = MAIN


@dataclass(frozen=True)
class Timeline:
    events: tuple[Event, ...] = ()
    branches: Mapping[str, Branch] = field(default_factory=dict)

    def in_force(self, window: Window, branch: str, moment: Moment) -> bool:
        """Whether something true in `window` on `branch` holds throughout `moment`.

        A branch inherits what was true before its fork, and nothing that began or ended after it.
        """
        here, seen = moment.branch, set()
        while here != branch:
            fork = self.branches.get(here)
            if fork is None or here in seen or window.start >= fork.fork:
                return False
            if window.end >= fork.fork:
                window = Window(window.start)
            seen.add(here)
            here = fork.parent
        return window.covers(moment)

    def last_event(self, position: Position) -> Event | None:
        """The latest event at or before `position`."""
        passed = (event for event in self.events if event.position <= position)
        return max(passed, key=lambda event: event.position, default=None)
