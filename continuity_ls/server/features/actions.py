"""Code actions: verified repairs with their edits attached, and the writer's decisions."""

import asyncio
from collections.abc import Iterator
from functools import partial

from lsprotocol import types

from continuity_ls.findings import Code, Finding, Keep
from continuity_ls.server.app import server
from continuity_ls.server.features.decisions import UNDO, Decision
from continuity_ls.server.features.diagnostics import diagnostic
from continuity_ls.server.session import Session
from continuity_ls.server.view import View

_FIX = types.CodeActionKind.QuickFix
_LULL = 0.75  # seconds without an edit, after which repairs are verified ahead of being asked for
_AHEAD = 8  # findings, nearest the last edit first
_MOST = 5  # findings in one selection

_verifying: dict[Session, asyncio.Task[None]] = {}


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_FIX]))
async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    def offered(view: View, file: str, start: int) -> list[types.CodeAction]:
        findings = list(view.findings_at(file, start, view.ruler(file).offset(params.range.end)))
        return [action for finding in findings[:_MOST] for action in _for_finding(view, finding)]

    if params.context.only and not any(_FIX.startswith(kind) for kind in params.context.only):
        return []
    return await server.ask_at(params.text_document.uri, params.range.start, offered) or []


def _for_finding(view: View, finding: Finding) -> Iterator[types.CodeAction]:
    intentional = Decision(uri=view.uri(finding.place.file), kind="intentional", value=finding.point)
    if finding.status == "intentional":
        yield _commanding(intentional.command("Undo “This is intentional”", UNDO))
        return
    squiggle = [diagnostic(view, finding)]
    for repair in view.project.repairs(finding):
        edit = view.edit(repair.edits, server.versions_edits)
        yield types.CodeAction(repair.title, _FIX, squiggle, repair.keep is Keep.BIBLE, edit=edit)
    if finding.code is Code.DEATH:
        alive = Decision(uri=intentional.uri, kind="alive", value=finding.subject)
        yield _commanding(alive.command(f"{finding.subject} only seems dead"), squiggle)
    yield _commanding(intentional.command("This is intentional"), squiggle)


def _commanding(command: types.Command, squiggle: list[types.Diagnostic] | None = None) -> types.CodeAction:
    return types.CodeAction(command.title, _FIX, squiggle, command=command)


@server.desk.after_check.append
async def _verify_soon(session: Session) -> None:
    if waiting := _verifying.pop(session, None):
        waiting.cancel()
    if session.is_story and session.buffers:
        _verifying[session] = asyncio.create_task(_verify_ahead(session))


async def _verify_ahead(session: Session) -> None:
    await asyncio.sleep(_LULL)
    for finding in await session.peek(_nearest) or ():
        if session.is_current:
            await session.peek(partial(_verify, finding))


def _nearest(view: View) -> list[Finding]:
    file = next(reversed(list(view.buffers)), "")
    alarms = [finding for finding in view.findings if finding.is_alarm and finding.place.file == file]
    return sorted(alarms, key=lambda finding: abs(finding.place.start - view.buffers[file].caret))[:_AHEAD]


def _verify(finding: Finding, view: View) -> None:
    if finding in view.findings:
        view.project.repairs(finding)
