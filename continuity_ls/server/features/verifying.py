"""Verifies the nearest repairs while the writer pauses, so that a code action is answered from memory."""

import asyncio
from functools import partial
from time import thread_time

from continuity_ls.findings import Finding
from continuity_ls.server.app import LULL, server
from continuity_ls.server.session import Session
from continuity_ls.server.view import View

_AHEAD = 8  # findings
_REACH = 20_000  # characters from the last edit
_SLOW = 0.15  # seconds: a verification that takes longer would hold up the next keystroke

_verifying: dict[Session, asyncio.Task[None]] = {}
_slow_points: set[str] = set()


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
    distances = {
        finding: abs(finding.place.start - view.buffers[file].caret)
        for finding in view.findings
        if finding.is_alarm and finding.place.file == file and not finding.repeats
    }
    near = (finding for finding, distance in distances.items() if distance < _REACH)
    return sorted(near, key=distances.__getitem__)[:_AHEAD]


def _verify(finding: Finding, view: View) -> None:
    if finding in view.findings and finding.point not in _slow_points:
        began = thread_time()
        view.project.repairs(finding)
        if thread_time() - began > _SLOW:
            _slow_points.add(finding.point)
