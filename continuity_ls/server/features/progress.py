"""Shows that a book is being read, and says so if it could not be."""

import asyncio
from contextlib import suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from continuity_ls.server.app import server
from continuity_ls.server.session import Session

_advanced: dict[Session, asyncio.Event] = {}
_faults: set[str] = set()


@server.desk.on_progress
def _advance(session: Session) -> None:
    _own_up(session)
    if session in _advanced:
        _advanced[session].set()
    elif session.progress is not None and server.can("window.work_done_progress"):
        _advanced[session] = asyncio.Event()
        server.shelf.spawn(_show(session))


@server.desk.after_check
async def _checked(session: Session) -> None:
    _own_up(session)


def _own_up(session: Session) -> None:
    if session.fault and session.fault not in _faults:
        _faults.add(session.fault)
        server.complain(f"{session.workspace.root.name} could not be checked, because of {session.fault}.")


async def _show(session: Session) -> None:
    token, bar = str(uuid4()), server.work_done_progress
    with suppress(JsonRpcException):  # the editor may decline
        await bar.create_async(token)
        bar.begin(token, types.WorkDoneProgressBegin("Reading the book", percentage=0))
        while session.progress is not None:
            bar.report(token, types.WorkDoneProgressReport(percentage=session.progress))
            _advanced[session].clear()
            await _advanced[session].wait()
        bar.end(token, types.WorkDoneProgressEnd())
    del _advanced[session]
