"""Verifies the nearest repairs while the writer pauses, so that a code action is answered from memory."""

import asyncio
from functools import partial

from continuity_ls.findings import Finding
from continuity_ls.server.app import LULL, server
from continuity_ls.server.session import Session
from continuity_ls.server.view import View

_AHEAD = 8  # findings

_verifying: dict[Session, asyncio.Task[None]] = {}


@server.desk.after_check
async def _verify_soon(session: Session) -> None:
    if waiting := _verifying.pop(session, None):
        waiting.cancel()
    if session.is_story and session.buffers:
        _verifying[session] = asyncio.create_task(_verify_ahead(session))


async def _verify_ahead(session: Session) -> None:
    await asyncio.sleep(LULL)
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
