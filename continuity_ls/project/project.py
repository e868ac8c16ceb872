"""A writer's folder with an engine that has read it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from continuity_ls.findings import Finding
from continuity_ls.project.parsing import CachedParser, Progress
from continuity_ls.project.verdicts import Kept, Verdict
from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.folder import Workspace, WorkspaceError

if TYPE_CHECKING:
    from continuity_ls.engine import Engine

_LONG = 500  # paragraphs, in which the checks all but always ask for a second reading


class Project:
    def __init__(self, path: Path, progress: Progress | None = None) -> None:
        self.workspace = Workspace.open(path)
        self.snapshot = self.workspace.snapshot()
        self._progress = progress

    @cached_property
    def engine(self) -> "Engine":
        from continuity_ls.reading import notes

        texts = [
            notes.wording(block.paragraph, document.role is Role.BIBLE).text
            for document in self.snapshot.documents
            for scene in document.scenes
            for block in scene.blocks
        ]
        parser = CachedParser(self._progress)
        parser.begin(texts, then=_load_second_reading if len(texts) >= _LONG else None)
        # It loads while the workers parse, and commands that read no prose start faster without it.
        from continuity_ls.engine import Engine

        engine = Engine(parser)
        engine.update(self.snapshot)
        return engine

    @property
    def is_read(self) -> bool:
        return "engine" in vars(self)

    def verdict(self) -> Verdict:
        """What the engine finds. If it has yet to start and nothing has changed, what it found last time."""
        if self.is_read:
            return Verdict.of(self.engine)
        verdicts = Kept(self.workspace, Verdict)
        if not (verdict := verdicts.recall(self.snapshot)):
            verdicts.keep(self.engine, verdict := Verdict.of(self.engine))
        return verdict

    def require_manuscript(self) -> None:
        """Refuse to let silence pass for approval when there is nothing to check."""
        focus = next((entry for entry in self.snapshot.files if entry.file == self.workspace.focus), None)
        if focus and focus.role is Role.IGNORED:
            raise WorkspaceError(f"{focus.file} is not checked: {focus.reason}.")
        if self.workspace.focus and not focus:
            raise WorkspaceError(f"{self.workspace.focus} is not a kind of file that can be checked.")
        if not any(
            document.role is Role.MANUSCRIPT and document.scenes for document in self.snapshot.documents
        ):
            causes = "".join(f"\n{problem.file}: {problem.message}" for problem in self.snapshot.problems)
            raise WorkspaceError(
                f"{self.workspace.root}: there is no manuscript to check. "
                f"`continuity files` shows how each file was understood.{causes}"
            )

    def in_focus(self, findings: Sequence[Finding]) -> list[Finding]:
        """The findings for what was named: all of a folder's, or those that touch the one file."""
        focus = self.workspace.focus
        return [
            finding
            for finding in findings
            if focus is None
            or any(place.file == focus for place in (finding.place, *finding.repeats))
            or not self.snapshot.document(finding.place.file)
        ]


def _load_second_reading() -> None:
    """On a core that the parsing has left free."""
    from continuity_ls.checks.clashes import second_reading

    second_reading.warm_up()


def named(findings: Sequence[Finding], ids: Sequence[str]) -> list[Finding]:
    by_id = {finding.id: finding for finding in findings}
    if unknown := [name for name in ids if name not in by_id]:
        raise WorkspaceError(f"No finding has the id {unknown[0]}. `continuity check --all` lists them.")
    return [by_id[name] for name in dict.fromkeys(ids)]
