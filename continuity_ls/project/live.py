"""A project that is being written: checked again at each edit, and of use before all of it has been read."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from continuity_ls.engine import Engine
from continuity_ls.findings import Code, Finding, Repair
from continuity_ls.project.genre import is_story
from continuity_ls.project.parsing import CachedParser
from continuity_ls.project.verdicts import Kept, Verdict
from continuity_ls.story.opinion import Opinion
from continuity_ls.workspace.documents import Document, Role
from continuity_ls.workspace.folder import Workspace
from continuity_ls.workspace.snapshot import Snapshot

_BACKLOG = 60_000  # characters: with more than this to read, the open chapters go first
_EXCERPT = 30_000  # characters of a long document, around the writer's place in it
_EXCERPTS = 3
# A chapter that is still unread may settle these, or be where the bible's fact comes about.
_UNSETTLED = (Code.SETUP, Code.THREAD)
_BEGUN_SOMEWHERE = (Code.DEATH, Code.BODY, Code.OBJECT, Code.KNOWLEDGE)


class LiveProject:
    """Belongs to one thread.

    Until `is_whole`, its engine holds only the bible and what is open. Meanwhile another thread gives a new
    engine the whole `snapshot`, and hands it to `adopt`. An unchanged book shows last time's findings.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.snapshot = Snapshot()
        self.is_story = False
        self.is_whole = True
        self.opinion: Opinion | None = None
        self._verdicts = Kept(workspace, Verdict)
        self._recalled: Verdict | None = None
        self._cast_is_due = False
        self._repairs: dict[Finding, tuple[Repair, ...]] = {}

    @cached_property
    def engine(self) -> Engine:
        engine = Engine(CachedParser(), is_partial=not self.is_whole)
        engine.update(Snapshot())
        return engine

    @classmethod
    def recalled(cls, workspace: Workspace) -> "LiveProject | None":
        """An unchanged story with last time's findings and nothing read, to show until the first check."""
        project = cls(workspace)
        # A sketch will not do if a file must be converted, or if only the prose shows it to be a story.
        for take in (workspace.sketch, workspace.snapshot):
            snapshot = take()
            if is_story(workspace.root, snapshot) and (verdict := project._verdicts.recall(snapshot)):
                project.snapshot, project.is_whole, project._recalled = snapshot, False, verdict
                return project
        return None

    def check(self, carets: Mapping[str, int], in_mid_word: bool = False) -> None:
        """Catch up with the workspace, given the writer's place in each open file, the latest last.

        `in_mid_word`, it leaves the cast for the next check: each letter of a name would bring in a new
        character.
        """
        snapshot = self.workspace.snapshot()
        self.is_story = self.is_story or is_story(self.workspace.root, snapshot)
        if not self.is_story or (self.is_whole and snapshot is self.snapshot):
            self._settle()
            return
        if snapshot is not self.snapshot:
            self._recalled = None
        if self.is_whole and self._backlog(snapshot, carets) > _BACKLOG:
            self.is_whole = False
            vars(self).pop("engine", None)
            self._recalled = self._verdicts.recall(snapshot)
        self.snapshot = snapshot
        self._repairs.clear()
        is_first = not self.engine.snapshot.documents
        self._cast_is_due = in_mid_word and not is_first
        self.engine.update(snapshot if self.is_whole else _foreground(snapshot, carets), self._cast_is_due)
        if is_first:
            self.keep_verdict()

    def consider(self, opinion: Opinion | None) -> None:
        """Show another reader's findings and facts, or with None, stop showing them."""
        self.opinion = opinion
        if self.engine.story.opinion != (wanted := opinion or Opinion()):
            self._repairs.clear()
            self.engine.consider(wanted)

    def adopt(self, engine: Engine) -> None:
        self.engine, self.snapshot, self.is_whole = engine, engine.snapshot, True
        self.keep_verdict()

    def keep_verdict(self) -> None:
        self._settle()
        if self.is_whole and self.engine.story.opinion == Opinion():
            self._verdicts.keep(self.engine, Verdict.of(self.engine))

    @property
    def findings(self) -> tuple[Finding, ...]:
        if self._recalled and not self.is_whole:
            return self._recalled.report.findings
        findings = self.engine.report.findings
        return findings if self.is_whole else tuple(filter(self._stands_alone, findings))

    def repairs(self, finding: Finding) -> tuple[Repair, ...]:
        """The verified repairs. There are none until the whole project has been read."""
        if self.is_whole and finding not in self._repairs:
            self._settle()
            self._repairs[finding] = self.engine.repairs(finding).verified
        return self._repairs.get(finding, ())

    def _settle(self) -> None:
        if self._cast_is_due:
            self._cast_is_due = False
            self.engine.update(self.engine.snapshot)

    def _backlog(self, snapshot: Snapshot, carets: Mapping[str, int]) -> int:
        """At most how many characters are new to the engine."""
        backlog = 0
        for document in snapshot.documents:
            old = self.snapshot.document(document.file)
            if old and document.file in carets:
                backlog += max(len(document.text) - len(old.text), 0)
            elif not old or old.text != document.text:
                backlog += len(document.text)
        return backlog

    def _stands_alone(self, finding: Finding) -> bool:
        sources = (self.snapshot.document(place.file) for place in finding.evidence)
        is_shown = any(source and source.role is Role.MANUSCRIPT for source in sources)
        return finding.code not in _UNSETTLED and (is_shown or finding.code not in _BEGUN_SOMEWHERE)


def _foreground(snapshot: Snapshot, carets: Mapping[str, int]) -> Snapshot:
    """The bible, and the pages that the writer is looking at."""
    latest = list(carets)[-_EXCERPTS:]
    documents = tuple(
        document if document.role is Role.BIBLE else _excerpt(document, carets[document.file])
        for document in snapshot.documents
        if document.role is Role.BIBLE or document.file in latest
    )
    return replace(snapshot, documents=documents)


def _excerpt(document: Document, caret: int) -> Document:
    if len(document.text) <= _EXCERPT:
        return document
    first = max(min(caret - _EXCERPT // 2, len(document.text) - _EXCERPT), 0)
    scenes = {}
    for start, end, scene in zip(
        document.starts, (*document.starts[1:], None), document.scenes, strict=False
    ):
        if start < first + _EXCERPT and (end is None or end > first):
            blocks = tuple(block for block in scene.blocks if 0 <= start + block.start - first < _EXCERPT)
            scenes[start] = replace(scene, blocks=blocks)
    return replace(document, scenes=tuple(scenes.values()), starts=tuple(scenes))
