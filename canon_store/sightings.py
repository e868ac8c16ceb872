"""What was observed, turn by turn, and the canon that follows from it.

Only sightings are kept. Canon is worked out from them each time, so a turn can be replaced, and what is
declared can be edited, without leaving stale conclusions behind.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from canon_store.drift import Change, Observation, Ruling, Verdict, classify

PROMOTE_AFTER = 3
MOST_EVIDENCE = 5  # for one fact, its first included
BYTE_BUDGET = 256_000
SETTLING = (Verdict.NEW, Verdict.EXPECTED, Verdict.PROMOTED)

Topic = tuple[str, str]  # a subject and an attribute


class StoreError(Exception):
    """The store cannot be used. The message names it and the cause."""


@dataclass(frozen=True, slots=True)
class Sighting:
    subject: str
    attribute: str
    value: str
    senses: frozenset[str]  # what the value may mean, each as "dimension:family"
    quote: str = ""
    change: Change = Change.UNEXPLAINED
    reason: str = ""  # the words that account for a change
    source: str = ""  # the id of its turn
    turn: int = 0  # from 1, in the order in which ids were first observed; 0 for what is declared
    promote_after: int = PROMOTE_AFTER

    def agrees(self, other: "Sighting") -> bool:
        """Whether the two share a sense in every dimension that both speak of."""
        if self.senses == other.senses:
            return True
        shared = _dimensions(self.senses) & _dimensions(other.senses)
        return shared == _dimensions(self.senses & other.senses)


def _dimensions(senses: frozenset[str]) -> set[str]:
    return {sense.partition(":")[0] for sense in senses}


Track = list[Ruling[Sighting]]


@dataclass(frozen=True)
class Baseline:
    """What holds before the first turn."""

    declared: Mapping[Topic, Observation[Sighting]] = field(default_factory=dict)
    known_as: Callable[[str], str] = str  # a subject's name now, which may be fuller than when it was seen

    def tracks(self, sightings: Iterable[Sighting]) -> dict[Topic, Track]:
        """A ruling on each of some sightings, which are in the order of their turns."""
        histories: defaultdict[Topic, list[Observation[Sighting]]] = defaultdict(list)
        for seen in sightings:
            histories[self.known_as(seen.subject), seen.attribute].append(Observation(seen, seen.change))
        return {topic: self._track(topic, history) for topic, history in histories.items()}

    def _track(self, topic: Topic, history: list[Observation[Sighting]]) -> Track:
        start = [self.declared[topic]] if topic in self.declared else []
        return classify([*start, *history], Sighting.agrees, lambda seen: seen.promote_after)[len(start) :]


@dataclass(frozen=True, slots=True)
class Tenure:
    """A value for as long as it was canon."""

    ruling: Ruling[Sighting] | None  # that made it so; None if it was declared
    support: list[Sighting]  # the first, then those that agreed
    drifts: list[Sighting]

    @property
    def founders(self) -> int:
        """How many of its support made it canon."""
        return max(len(self.ruling.run), 1) if self.ruling else 0


def tenures(track: Track) -> list[Tenure]:
    found = [Tenure(None, [], [])]
    for ruling in track:
        seen = ruling.observation.value
        if ruling.verdict in SETTLING:
            found.append(Tenure(ruling, [drift.value for drift in ruling.run] or [seen], []))
        elif ruling.verdict is Verdict.CONSISTENT:
            found[-1].support.append(seen)
        elif ruling.verdict is Verdict.DRIFT:
            found[-1].drifts.append(seen)
    return found


def essentials(track: Track) -> Iterator[Sighting]:
    """What must be kept of a track: each change with its first evidence, and the drift now under way."""
    for tenure in tenures(track):
        yield from tenure.support[: tenure.founders or 1]
    yield from _open_run(track)


def spares(track: Track, until: int) -> list[Sighting]:
    """The sightings up to a turn whose loss changes no later ruling."""
    early = [ruling for ruling in track if ruling.observation.value.turn <= until]
    kept = {*essentials(track), *_open_run(early)}
    return [ruling.observation.value for ruling in early if ruling.observation.value not in kept]


def _open_run(track: Track) -> list[Sighting]:
    """The last drifts in a row to one value, if more of them could promote it."""
    counted = (r for r in reversed(track) if r.verdict not in (Verdict.TEMPORARY, Verdict.AMBIGUOUS))
    drifts = takewhile(
        lambda r: r.verdict is Verdict.DRIFT and r.canon and not r.canon.authoritative, counted
    )
    seen = [ruling.observation.value for ruling in drifts]
    return list(takewhile(seen[0].agrees, seen))[: seen[0].promote_after] if seen else []


def consistency(verdicts: Mapping[Verdict, int]) -> float | None:
    """The share of comparisons that found no drift; None if nothing could be compared."""
    kept = sum(verdicts.get(v, 0) for v in (Verdict.CONSISTENT, Verdict.EXPECTED, Verdict.TEMPORARY))
    broken = sum(verdicts.get(v, 0) for v in (Verdict.DRIFT, Verdict.PROMOTED))
    return round(kept / (kept + broken), 3) if kept + broken else None
