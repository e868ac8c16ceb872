"""The server that features register with."""

import asyncio
import os
from collections.abc import Callable, Sequence
from importlib.metadata import PackageNotFoundError, version
from typing import Any, NoReturn, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from continuity_ls.server.protocol import Protocol
from continuity_ls.server.session import Desk
from continuity_ls.server.settings import Handshake
from continuity_ls.server.shelf import Shelf
from continuity_ls.server.view import View

T = TypeVar("T")
LULL = 0.75  # seconds without an edit, after which there is time for other work
_LONG = 200_000  # characters


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("continuity-ls", _version(), protocol_cls=Protocol)
        self.desk = Desk()
        self.shelf = Shelf(self.desk, self.complain)
        self.handshake = Handshake()
        self.exit_status = 1  # until the editor asks us to shut down

    def can(self, capability: str) -> Any:
        """A capability of the editor, by its dotted name."""
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    @property
    def versions_edits(self) -> bool:
        """An editor that can create or rename files takes versioned edits, even if it does not say so."""
        return bool(self.can("workspace.workspace_edit.document_changes") or self._file_operations)

    @property
    def _file_operations(self) -> Sequence[str]:
        return self.can("workspace.workspace_edit.resource_operations") or ()

    def can_do_to_files(self, operation: str) -> bool:
        return operation in self._file_operations

    def tell(self, message: str, level: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(level, f"Continuity: {_inert(message)}"))

    def complain(self, message: str) -> None:
        self.tell(message, types.MessageType.Warning)

    async def confirm(self, question: str, agreement: str) -> bool:
        """False too if the editor cannot ask."""
        choices = [types.MessageActionItem(agreement), types.MessageActionItem("Cancel")]
        asking = types.ShowMessageRequestParams(types.MessageType.Info, _inert(question), choices)
        try:
            return await self.window_show_message_request_async(asking) == choices[0]
        except JsonRpcException:
            self.complain("This editor cannot ask for your agreement, so nothing was done.")
            return False

    async def ask(self, uri: str, question: Callable[[View, str], T], whole: bool = False) -> T | None:
        """Put a question about a document to its project."""
        home = await self.shelf.home(uri)
        return await home.session.ask(lambda view: question(view, home.file), whole) if home else None

    async def ask_at_leisure(self, uri: str, question: Callable[[View, str], T]) -> T | None:
        """For what an editor asks of a whole document after each edit. In a long one, typing goes first."""
        waited_on = None
        while (buffer := self.shelf.buffer(uri)) and buffer is not waited_on and len(buffer.text) > _LONG:
            waited_on = buffer
            await asyncio.sleep(LULL)
        return await self.ask(uri, question, whole=waited_on is not None)

    async def ask_at(
        self, uri: str, position: types.Position, question: Callable[[View, str, int], T], whole: bool = False
    ) -> T | None:
        """Put a question about a place in a document. There is no answer once the document has changed."""
        asked_of = self.shelf.buffer(uri)

        def at_offset(view: View, file: str) -> T | None:
            if view.buffers.get(file) is not asked_of:
                return None
            return question(view, file, view.ruler(file).offset(position))

        answer = await self.ask(uri, at_offset, whole)
        return answer if self.shelf.buffer(uri) is asked_of else None

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls has logged it, and a writer can do nothing about it."""

    def shutdown(self) -> NoReturn:
        """Leave at once. A thread may be deep in a book, and all that is stored was written atomically."""
        os._exit(self.exit_status)


def _inert(message: str) -> str:
    """Editors turn [text](target) in a message into a link."""
    return message.replace("](", "] (")


def _version() -> str:
    try:
        return version("continuity-ls")
    except PackageNotFoundError:
        return "unreleased"


server = Server()
