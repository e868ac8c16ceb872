"""A story's canon with its store of clips: the one door for commands and servers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from canon_store import FIRST, LAST, Evidence, Fact, Moment, Verdict, Window
from canon_store.sightings import MOST_EVIDENCE, Baseline, Sighting, Topic, Track, tenures
from continuity_ls.engine import Engine
from continuity_ls.memory.genders import gender_in
from continuity_ls.memory.roster import Roster
from continuity_ls.memory.stores import ProjectStore
from continuity_ls.memory.written import Written, written
from continuity_ls.project import queries
from continuity_ls.project.records import Record, Recorder, place_of
from continuity_ls.reading.identity.nouns import given_gender
from continuity_ls.story import canon, placing
from continuity_ls.workspace.errors import WorkspaceError

# Clips follow all that is written, and precede what is only planned.
_CLIPS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class ClipEvidence(Evidence):
    """Its source is a clip's id."""

    turn: int


class Memory:
    """Good for one state of the project's files. The store is read anew for each question."""

    def __init__(self, engine: Engine, store: ProjectStore, only: str | None = None) -> None:
        """With `only`, it is quicker, and answers for that subject alone."""
        self.engine, self.store, self._only = engine, store, only
        self.snapshot = engine.snapshot
        self.recorder = Recorder(engine.snapshot)

    @cached_property
    def written(self) -> Written:
        return written(self.engine.story, self._only)

    def roster(self) -> Roster:
        with self.store.reading() as ledger:
            return Roster(self.engine.story.cast, ledger.subjects() if ledger else {}, self._gender)

    def _gender(self, subject: str) -> str:
        if (usual := given_gender(subject.split()[0].lower())) in ("f", "m"):
            return usual
        with self.store.reading() as ledger:
            return gender_in(ledger.sightings([subject])) if ledger else ""

    def baseline(self, roster: Roster) -> Baseline:
        return Baseline(self.written.declared, roster.known_as)

    def subject_named(self, name: str) -> str:
        roster = self.roster()
        found = roster.identify(name)
        if found and found.entity:
            return found.entity
        subjects = {known.casefold(): known for known in canon.subjects(self.engine.story)}
        if found:
            raise WorkspaceError(f"“{name}” fits more than one name. Give it in full.")
        if name.casefold() not in subjects:
            raise WorkspaceError(
                placing.unknown("person or thing", name, [*subjects.values(), *roster.names])
            )
        return subjects[name.casefold()]

    def tracks(self, subjects: Collection[str] | None = None, until: int | None = None) -> dict[Topic, Track]:
        """The rulings on what clips have shown of some subjects, or of all, up to a turn."""
        with self.store.reading() as ledger:
            stored = ledger.subjects() if ledger else {}
            roster = Roster(self.engine.story.cast, stored)
            wanted = [name for name in stored if subjects is None or roster.known_as(name) in subjects]
            seen = ledger.sightings(wanted) if ledger and wanted else []
        early = [each for each in seen if until is None or each.turn <= until]
        return self.baseline(roster).tracks(early) if early else {}

    def facts(
        self, subjects: Collection[str] | None = None, until: int | None = None, extras: bool = False
    ) -> list[Fact]:
        """Every fact, written or observed, past or present. `extras` adds the bible's clothes and figures."""
        stated = self.written.with_extras() if extras else self.written.canon.facts()
        facts = {fact: [fact] for fact in stated if subjects is None or fact.subject in subjects}
        observed: list[Fact] = []
        for topic, track in self.tracks(subjects, until).items():
            start = self.written.latest.get(topic)
            if start and start in facts:
                facts[start] = list(_succession(topic, track, start))
            else:
                observed += _succession(topic, track, None)
        merged = [*(fact for own in facts.values() for fact in own), *observed]
        return sorted(merged, key=lambda fact: (fact.subject, fact.attribute))

    def in_force(
        self, subjects: Collection[str] | None, at: str | None, branch: str | None, extras: bool = False
    ) -> list[Fact]:
        """`at` is a clip's id, FILE:LINE, "before EVENT" or "after EVENT". By default, it is now."""
        turn = self._turn_of(at) if at else None
        moment = self._moment(None if turn else at, branch)
        holds = self.written.canon.timeline.in_force
        return [
            fact for fact in self.facts(subjects, turn, extras) if holds(fact.window, fact.branch, moment)
        ]

    def listing(self, about: str | None, at: str | None, branch: str | None) -> list[Record]:
        """Every fact or, given a time or a branch, those in force there."""
        subjects = [self.subject_named(about)] if about else None
        facts = self.in_force(subjects, at, branch) if at or branch else self.facts(subjects)
        ends = clip_names(facts if not (at or branch) else self.facts(subjects))
        return [self.record(fact, ends) for fact in facts]

    def record(self, fact: Fact, clips: dict[float, str]) -> Record:
        record = self.recorder.fact(replace(fact, evidence=()), self._when(fact, clips))
        return record | {"evidence": [self.cited(evidence) for evidence in fact.evidence]}

    def cited(self, evidence: Evidence) -> Record:
        if isinstance(evidence, ClipEvidence):
            return {"clip": evidence.source, "quote": evidence.quote}
        return self.recorder.place(place_of(evidence))

    def _when(self, fact: Fact, clips: dict[float, str]) -> str:
        start, end, first = fact.window.start, fact.window.end, fact.evidence[0]
        is_replaced = end[0] == _CLIPS
        if isinstance(first, ClipEvidence):
            since = f"since clip {clips[start[1]] if start[0] == _CLIPS else first.source}"
        else:
            since = canon.describe_window(self.engine.story, Window(start, LAST if is_replaced else end))
        return f"{since}, until clip {clips[end[1]]}".removeprefix("throughout, ") if is_replaced else since

    def _turn_of(self, clip: str) -> int | None:
        with self.store.reading() as ledger:
            return ledger.turn_of(clip) if ledger else None

    def _moment(self, at: str | None, branch: str | None) -> Moment:
        try:
            moment = queries.moment(self.engine, at, branch)
        except WorkspaceError as error:
            if at and self.store.may_exist and ":" not in at and not placing.relations(at):
                raise WorkspaceError(f"No clip has the id “{at}”. {error}") from error
            raise
        return moment if at else Moment.at((_CLIPS + 1,), moment.branch)


def clip_names(facts: list[Fact]) -> dict[float, str]:
    """The id of each turn that some facts cite."""
    return {e.turn: e.source for fact in facts for e in fact.evidence if isinstance(e, ClipEvidence)}


def _succession(topic: Topic, track: Track, start: Fact | None) -> Iterator[Fact]:
    """The facts of one attribute, each ending where the next begins."""
    first, *later = tenures(track)
    fact = start and replace(
        start, evidence=(*start.evidence, *map(_evidence, first.support))[:MOST_EVIDENCE]
    )
    for tenure in later:
        assert tenure.ruling
        seen = tenure.ruling.observation.value
        begins = FIRST if tenure.ruling.verdict is Verdict.NEW else (_CLIPS, seen.turn)
        if fact:
            yield replace(fact, window=Window(fact.window.start, begins))
        support = tenure.support if seen in tenure.support[:MOST_EVIDENCE] else [seen, *tenure.support]
        fact = Fact(*topic, seen.value, tuple(map(_evidence, support[:MOST_EVIDENCE])), Window(begins))
    if fact:
        yield fact


def _evidence(seen: Sighting) -> ClipEvidence:
    return ClipEvidence(seen.source, seen.quote, turn=seen.turn)
