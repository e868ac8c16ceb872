"""Long work that the writer can watch and call off."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from continuity_ls.server.app import server


@asynccontextmanager
async def errand(title: str, cancel: Callable[[], None]) -> AsyncIterator[Callable[[str, int, int], None]]:
    """Gives a function that shows what is being done, how much of it is, and of how much."""
    token, bar = str(uuid4()), server.work_done_progress

    def show(doing: str, done: int, total: int) -> None:
        if token in bar.tokens:
            report = types.WorkDoneProgressReport(message=doing, percentage=100 * done // max(total, 1))
            bar.report(token, report)

    if server.can("window.work_done_progress"):
        with suppress(JsonRpcException):  # the editor may decline
            await bar.create_async(token)
            bar.begin(token, types.WorkDoneProgressBegin(title, cancellable=True, percentage=0))
            bar.tokens[token].add_done_callback(lambda _: cancel())
    try:
        yield show
    finally:
        if token in bar.tokens:
            bar.end(token, types.WorkDoneProgressEnd())
