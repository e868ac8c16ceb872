"""A new scene, checked as if it were the project's last chapter. Nothing is written."""

import glob
import json
from dataclasses import dataclass

import tomlkit

from continuity_ls.findings import Code, Finding, Place
from continuity_ls.project.records import Record, Recorder
from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.settings import SETTINGS_FILE
from continuity_ls.workspace.snapshot import Snapshot

DRAFT = "(new scene).md"


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    when: str | None = None
    branch: str | None = None

    @property
    def front_matter(self) -> str:
        markers = {"when": self.when, "branch": self.branch}
        lines = [
            f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in markers.items() if value
        ]
        return f"---\n{''.join(lines)}---\n" if lines else ""

    def added_to(self, snapshot: Snapshot) -> Snapshot:
        """Its role and its place are given as settings, so that neither is guessed from its words."""
        settings = snapshot.settings.model_dump(mode="json")
        chapters = [entry.file for entry in snapshot.files if entry.role is Role.MANUSCRIPT]
        settings["order"] = [*map(glob.escape, chapters), DRAFT]
        settings["roles"]["manuscript"].append(DRAFT)
        return snapshot.edited(SETTINGS_FILE, tomlkit.dumps(settings)).edited(
            DRAFT, self.front_matter + self.text
        )

    def findings(self, found: tuple[Finding, ...]) -> list[Finding]:
        own = [f for f in found if f.status == "open" and any(p.file == DRAFT for p in (f.place, *f.repeats))]
        for finding in own:
            if finding.code is Code.SETUP and finding.place.start < len(self.front_matter):
                raise WorkspaceError(finding.message)
        return own


class DraftRecorder(Recorder):
    """Counts lines from the start of the text that was sent."""

    def __init__(self, snapshot: Snapshot, draft: Draft) -> None:
        super().__init__(snapshot)
        self._added = draft.front_matter.count("\n")

    def place(self, place: Place) -> Record:
        record = super().place(place)
        for edge in ("start", "end") if place.file == DRAFT else ():
            record[edge]["line"] = max(record[edge]["line"] - self._added, 1)
        return record
