"""Findings, repairs and facts as JSON. Lines and columns count from 1, and `end` is exclusive."""

from typing import Any

from canon_store import Evidence, Fact
from continuity_ls.findings import Finding, Place, Repair
from continuity_ls.workspace.lines import LineIndex
from continuity_ls.workspace.snapshot import Snapshot

Record = dict[str, Any]


class Recorder:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._lines: dict[str, LineIndex] = {}

    def lines(self, file: str) -> LineIndex:
        if file not in self._lines:
            self._lines[file] = LineIndex(self._snapshot.text(file))
        return self._lines[file]

    def locator(self, place: Place) -> str:
        document = self._snapshot.document(place.file)
        return document.locator(place.start) if document else ""

    def place(self, place: Place) -> Record:
        record: Record = {"file": place.file}
        for key, offset in (("start", place.start), ("end", place.end)):
            line, column = self.lines(place.file).position(offset)
            record[key] = {"line": line + 1, "column": column + 1}
        record["quote"] = place.quote
        return record | ({"locator": locator} if (locator := self.locator(place)) else {})

    def finding(self, finding: Finding) -> Record:
        repeats = [self.place(place) | {"repeat": True} for place in finding.repeats]
        return {
            "id": finding.id,
            "code": finding.code,
            "severity": finding.severity,
            "confidence": finding.confidence,
            "engine": finding.engine,
            "status": finding.status,
            "message": finding.message,
            **self.place(finding.place),
            "evidence": [*map(self.place, finding.evidence), *repeats],
        }

    def repair(self, repair: Repair) -> Record:
        edits = [self.place(edit.place) | {"text": edit.text} for edit in repair.edits]
        return {"title": repair.title, "keep": repair.keep, "edits": edits}

    def fact(self, fact: Fact, since: str) -> Record:
        return {
            "subject": fact.subject,
            "attribute": fact.attribute,
            "value": fact.value,
            "since": since,
            "branch": fact.branch,
            "confidence": round(fact.confidence, 2),
            "evidence": [self.place(place_of(evidence)) for evidence in fact.evidence],
        }


def place_of(evidence: Evidence) -> Place:
    return Place(evidence.source, evidence.start, evidence.end, evidence.quote)
