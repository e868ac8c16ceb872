"""Checks and repairs a new scene, against the story and against what has been observed since."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from canon_store import Fact, Verdict
from continuity_ls.api.drafts import DRAFT, Draft, DraftRecorder
from continuity_ls.findings import Code, Finding, Keep, Place, Repair, Repairs, Severity, apply_edits
from continuity_ls.memory.memory import Memory
from continuity_ls.memory.observing import rehearse
from continuity_ls.project.cache import digest
from continuity_ls.project.project import named
from continuity_ls.project.records import Record, place_of
from continuity_ls.story.opinion import Opinion

_OBSERVED = 0.8  # the confidence in a difference from what was only observed


@dataclass(frozen=True, slots=True)
class Claude:
    """The user's consent, given when the server was started."""

    agrees_to_large_runs: bool


class Trial:
    def __init__(self, memory: Memory, draft: Draft, claude: Claude | None) -> None:
        self._memory, self._engine, self._draft, self._claude = memory, memory.engine, draft, claude
        self._faults: list[str] = []
        # Clips come after the last page, so they say nothing of a flashback or a branch.
        is_present = not (draft.when or draft.branch)
        self._current = (
            [*memory.in_force(None, None, None), *memory.in_force(None, None, None, extras=True)]
            if is_present
            else []
        )
        self._outdated = {
            place_of(e)
            for f in memory.written.latest.values()
            if is_present and not self._stands(f)
            for e in f.evidence
        }
        self._rulings = rehearse(memory, draft.text) if is_present else []

    def check(self) -> Record:
        with self._findings() as (findings, recorder):
            records = [recorder.finding(finding) for finding in findings]
            return {"findings": [*records, *self._drifts(findings, recorder)], **self._completeness()}

    def repair(self, ids: list[str]) -> Record:
        with self._findings() as (findings, recorder):
            drifts = {record["id"]: record for record in self._drifts(findings, recorder)}
            wanted = (
                named(findings, [i for i in ids if i not in drifts])
                if ids
                else [f for f in findings if f.is_alarm]
            )
            offers = {finding: self._repair(finding) for finding in wanted}
            fixes = [
                {"finding": recorder.finding(finding), "repair": recorder.repair(repair) if repair else None}
                for finding, repair in offers.items()
            ]
            fixes += [
                {"finding": record, "repair": None} for key, record in drifts.items() if key in ids or not ids
            ]
            return {
                "fixes": fixes,
                "text": self._repaired({f: r for f, r in offers.items() if r}),
                **self._completeness(),
            }

    @contextmanager
    def _findings(self) -> Iterator[tuple[list[Finding], DraftRecorder]]:
        snapshot = self._draft.added_to(self._memory.snapshot)
        try:
            self._draft.findings(self._engine.update(snapshot).findings)  # a bad marker is refused unsent
            if self._claude:
                self._consult(self._claude)
            found = self._draft.findings(self._engine.report.findings)
            yield (
                [f for f in found if self._outdated.isdisjoint(f.evidence)],
                DraftRecorder(snapshot, self._draft),
            )
        finally:
            self._engine.story.opinion = Opinion()
            self._engine.update(self._memory.snapshot)

    def _consult(self, claude: Claude) -> None:
        from continuity_ls.claude import runs

        async def agrees(tokens: int) -> bool:
            return claude.agrees_to_large_runs

        self._faults.append(asyncio.run(runs.consult(self._engine, agrees)).fault)

    def _completeness(self) -> Record:
        faults = list(filter(None, self._faults))
        return {"complete": self._engine.report.complete and not faults, "faults": faults}

    def _stands(self, fact: Fact) -> bool:
        return any(now.evidence[0] == fact.evidence[0] and now.value == fact.value for now in self._current)

    def _drifts(self, findings: list[Finding], recorder: DraftRecorder) -> Iterator[Record]:
        """Differences from memory that the engine has not already reported."""
        for ruling in self._rulings:
            seen = ruling.observation.value
            if ruling.verdict is not Verdict.DRIFT or not ruling.canon:
                continue
            topic, held = (seen.subject, seen.attribute), ruling.canon.value
            fact = (
                next((f for f in self._current if (f.subject, f.attribute) == topic), None)
                or self._memory.written.latest[topic]
            )
            if any(place_of(fact.evidence[0]) in finding.evidence for finding in findings):
                continue
            start = len(self._draft.front_matter) + max(self._draft.text.find(seen.quote), 0)
            source = f"clip {held.source}" if held.turn else fact.evidence[0].source
            finding = Finding(
                digest(*topic, seen.value)[:8],
                Code.ATTRIBUTE,
                Severity.WARNING,
                _OBSERVED,
                f"{seen.subject}'s {seen.attribute} is {seen.value} here, but {held.value} in {source}.",
                Place(DRAFT, start, start + len(seen.quote), seen.quote),
            )
            yield recorder.finding(finding) | {"evidence": [self._memory.cited(fact.evidence[0])]}

    def _repair(self, finding: Finding) -> Repair | None:
        repair = _of_the_draft(self._engine.repairs(finding))
        if repair or not self._claude or any(self._faults):
            return repair
        from continuity_ls.claude import runs

        outcome = asyncio.run(runs.rewrite(self._engine, [finding]))
        self._faults.append(outcome.fault)
        return _of_the_draft(outcome.repairs.get(finding.id, Repairs()))

    def _repaired(self, repairs: dict[Finding, Repair]) -> str | None:
        """The scene with every repair made; None if they do not work together."""
        edits = list(dict.fromkeys(edit for repair in repairs.values() for edit in repair.edits))
        if len(repairs) > 1 and self._engine.objection(list(repairs), edits):
            return None
        added = self._draft.front_matter
        return apply_edits(added + self._draft.text, edits).removeprefix(added)


def _of_the_draft(repairs: Repairs) -> Repair | None:
    """The first verified repair that leaves canon as it is and changes only the new scene."""
    own = (
        r for r in repairs.verified if r.keep is Keep.BIBLE and all(e.place.file == DRAFT for e in r.edits)
    )
    return next(own, None)
