"""Findings as squiggles, pushed to the editor or pulled by it, never both."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from lsprotocol import types

from continuity_ls.findings import Finding
from continuity_ls.server.app import server
from continuity_ls.server.buffers import Buffer
from continuity_ls.server.markup import shortened
from continuity_ls.server.session import Session
from continuity_ls.server.view import View

SOURCE = "continuity"
_PAUSE = 1.5  # seconds without a keystroke, after which a word counts as finished
_LAST_WORD = re.compile(r"\w*$")


class Sheet(NamedTuple):
    """The squiggles of one document."""

    diagnostics: list[types.Diagnostic]
    buffer: Buffer | None = None
    file: str = ""
    inputs: object = None  # all that they were made from


@dataclass
class Board:
    """What one project has to show."""

    sheets: dict[str, Sheet] = field(default_factory=dict)  # by URI
    shown: set[str] = field(default_factory=set)  # the ids of findings
    paused_at: Buffer | None = None
    timer: asyncio.TimerHandle | None = None


_boards: defaultdict[Session, Board] = defaultdict(Board)
_given: dict[str, Sheet] = {}  # what the editor has, by URI


def diagnostic(view: View, finding: Finding) -> types.Diagnostic:
    evidence = [(place, f"“{shortened(place.quote)}”") for place in finding.evidence]
    repeats = [(place, f"The same again: “{shortened(place.quote)}”") for place in finding.repeats]
    message = finding.message
    if not server.can("text_document.publish_diagnostics.related_information"):
        message += "".join(f"\n{view.citation(place)}: {words}" for place, words in evidence)
    return types.Diagnostic(
        range=view.range(finding.place),
        message=message,
        severity=types.DiagnosticSeverity[finding.severity.title()],
        code=finding.code.value,
        source=SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(view.location(place), words)
            for place, words in (*evidence, *repeats)
        ],
        data={"id": finding.id},
    )


def choose_delivery() -> None:
    """Called before the capabilities are announced."""
    if _is_pulled():
        options = types.DiagnosticOptions(
            identifier=SOURCE, inter_file_dependencies=True, workspace_diagnostics=False
        )
        server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(_pull)


def _is_pulled() -> bool:
    """Pushing is quicker and reaches closed files, so an editor that can do both is pushed to."""
    can_push = server.can("text_document.publish_diagnostics") or not server.can("text_document.diagnostic")
    return server.handshake.diagnostics == "pull" if server.handshake.diagnostics else not can_push


async def _pull(params: types.DocumentDiagnosticParams) -> types.RelatedFullDocumentDiagnosticReport:
    home = await server.shelf.home(params.text_document.uri)
    uri = await server.ask(params.text_document.uri, View.uri)
    sheet = _boards[home.session].sheets.get(uri) if home and uri else None
    return types.RelatedFullDocumentDiagnosticReport(sheet.diagnostics if sheet else [])


@server.desk.on_recall
@server.desk.after_check
async def _deliver(session: Session) -> None:
    board = _boards[session]
    board.sheets = await session.peek(lambda view: _sheets(view, board)) or {}
    _publish()
    _await_pause(session, board)
    if session.is_closed:
        del _boards[session]


def _publish() -> None:
    """Give the editor what has changed. Of two folders that hold a file, the inner one speaks for it."""
    old = _given.copy()
    _given.clear()
    for session, board in _boards.items():
        _given.update({uri: s for uri, s in board.sheets.items() if server.shelf.is_home(session, s.file)})
    cleared = {uri: Sheet([]) for uri in old if uri not in _given}
    news = {uri: sheet for uri, sheet in _given.items() if uri not in old or old[uri][:2] != sheet[:2]}
    if not _is_pulled():
        for uri, sheet in (cleared | news).items():
            version = sheet.buffer.version if sheet.buffer else None
            server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, sheet.diagnostics, version)
            )
    elif (cleared or news) and server.can("workspace.diagnostics.refresh_support"):
        server.workspace_diagnostic_refresh(None)


def _sheets(view: View, board: Board) -> dict[str, Sheet]:
    """A sheet for each open document, the latest first, and for any other that has findings."""
    by_file: dict[str, list[Finding]] = {file: [] for file in reversed(list(view.buffers))}
    for finding in view.findings:
        if finding.status == "open" and (
            finding.id in board.shown or not _is_half_typed(view, finding, board)
        ):
            by_file.setdefault(finding.place.file, []).append(finding)
    board.shown = {finding.id for findings in by_file.values() for finding in findings}
    return {view.uri(file): _sheet(view, file, findings, board) for file, findings in by_file.items()}


def _sheet(view: View, file: str, findings: list[Finding], board: Board) -> Sheet:
    cited = {file, *(place.file for finding in findings for place in (*finding.evidence, *finding.repeats))}
    inputs = findings, {name: (view.ruler(name), view.buffers.get(name)) for name in cited}
    old = board.sheets.get(view.uri(file))
    if old and old.inputs == inputs:
        return old
    return Sheet([diagnostic(view, finding) for finding in findings], view.buffers.get(file), file, inputs)


def _is_half_typed(view: View, finding: Finding, board: Board) -> bool:
    """Whether a finding rests on the word being typed. A pause ends a word, unless it begins a name."""
    file, buffer = next(reversed(list(view.buffers.items())), ("", None))
    if not buffer or not buffer.is_typing:
        return False
    places = (finding.place, *finding.evidence)
    if not any(place.file == file and place.start < buffer.caret <= place.end for place in places):
        return False
    word = _LAST_WORD.findall(buffer.text[max(buffer.caret - 40, 0) : buffer.caret])[0]
    names = (part for name in view.story.cast.entities for part in name.split())
    return board.paused_at is not buffer or any(name.startswith(word) and name != word for name in names)


def _await_pause(session: Session, board: Board) -> None:
    def pause() -> None:
        board.paused_at = latest
        session.recheck()

    latest = next(reversed(session.buffers.values()), None)
    if board.timer:
        board.timer.cancel()
    if latest and latest.is_typing and board.paused_at is not latest:
        board.timer = asyncio.get_running_loop().call_later(_PAUSE, pause)
