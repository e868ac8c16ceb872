"""A checked project, in the editor's terms. A view is used only on its project's thread."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from lsprotocol import types

from continuity_ls.findings import Code, Edit, Finding, Place, Severity
from continuity_ls.project.live import LiveProject
from continuity_ls.server.buffers import Buffer, Ruler
from continuity_ls.server.settings import EditorSettings
from continuity_ls.story.story import Story
from continuity_ls.workspace.lines import LineIndex


class View:
    def __init__(self, project: LiveProject, root_uri: str, encoding: str) -> None:
        self.project = project
        self.buffers: Mapping[str, Buffer] = {}
        self.findings: Sequence[Finding] = ()  # of the kinds that the writer wants, dismissed or not
        self._root_uri = root_uri.rstrip("/")
        self._encoding = encoding
        self._rulers: dict[str, Ruler] = {}

    def show(
        self, buffers: Mapping[str, Buffer], findings: Iterable[Finding], wanted: EditorSettings
    ) -> None:
        self.buffers = buffers
        self.findings = [finding for finding in findings if self._is_wanted(finding, wanted)]

    @property
    def story(self) -> Story:
        return self.project.engine.story

    def text(self, file: str) -> str:
        return self.project.snapshot.text(file)

    def uri(self, file: str) -> str:
        return self.buffers[file].uri if file in self.buffers else f"{self._root_uri}/{quote(file)}"

    def version(self, file: str) -> int | None:
        return self.buffers[file].version if file in self.buffers else None

    def ruler(self, file: str) -> Ruler:
        text, buffer = self.text(file), self.buffers.get(file)
        if file not in self._rulers or self._rulers[file].text is not text:
            known = buffer.ruler if buffer and buffer.text is text else None
            self._rulers[file] = known or Ruler(LineIndex(text), self._encoding)
        return self._rulers[file]

    def range(self, place: Place) -> types.Range:
        return self.ruler(place.file).range(place.start, place.end)

    def location(self, place: Place) -> types.Location:
        return types.Location(self.uri(place.file), self.range(place))

    def citation(self, place: Place) -> str:
        """ "bible/Ines.md:4", or a chapter or page for a file that has no lines."""
        document = self.project.snapshot.document(place.file)
        if locator := document and document.locator(place.start):
            return f"{place.file}, {locator}"
        return f"{place.file}:{self.ruler(place.file).position(place.start).line + 1}"

    def findings_at(self, file: str, start: int, end: int) -> Iterator[Finding]:
        for finding in self.findings:
            sites = (finding.place, *finding.repeats)
            if any(site.file == file and site.start <= end and start <= site.end for site in sites):
                yield finding

    def edit(self, edits: Sequence[Edit], versioned: bool) -> types.WorkspaceEdit:
        """With versions, the editor refuses the edit if a document has changed since."""
        by_file: dict[str, list[types.TextEdit]] = {}
        for edit in edits:
            by_file.setdefault(edit.place.file, []).append(types.TextEdit(self.range(edit.place), edit.text))
        if not versioned:
            return types.WorkspaceEdit(changes={self.uri(file): own for file, own in by_file.items()})
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(
                    types.OptionalVersionedTextDocumentIdentifier(self.uri(file), self.version(file)), own
                )
                for file, own in by_file.items()
            ]
        )

    def _is_wanted(self, finding: Finding, wanted: EditorSettings) -> bool:
        snapshot = self.project.snapshot
        document = snapshot.document(finding.place.file)
        by_default = finding.code is not Code.CLEARANCE or bool(document and document.is_script)
        is_on = wanted.checks.get(finding.code, snapshot.settings.checks.get(finding.code, by_default))
        return is_on and (wanted.hints or finding.severity is not Severity.HINT)
