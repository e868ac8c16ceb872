"""The open projects, and which of them each document belongs to."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, NamedTuple

from pygls.uris import to_fs_path

from continuity_ls.server.buffers import Buffer
from continuity_ls.server.session import Desk, Session
from continuity_ls.workspace.decisions import DECISIONS_FILE
from continuity_ls.workspace.folder import Workspace, WorkspaceError


class Home(NamedTuple):
    session: Session
    file: str


def key_of(uri: str) -> str:
    """The same for every spelling of a file's URI, such as `c%3A` and `C:`. Empty if it names no file."""
    return os.path.normcase(to_fs_path(uri) or "")


class Shelf:
    def __init__(self, desk: Desk, complain: Callable[[str], None]) -> None:
        self.sessions: list[Session] = []
        self._desk = desk
        self._complain = complain
        self._buffers: dict[str, Buffer] = {}
        self._homes: dict[str, Home] = {}
        self._turn = asyncio.Lock()  # projects are found one at a time, in the order of asking
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def buffer(self, uri: str) -> Buffer | None:
        return self._buffers.get(key_of(uri))

    def put(self, buffer: Buffer) -> None:
        key = key_of(buffer.uri)
        if not key or Path(key).name == DECISIONS_FILE:  # we write to that one, so the disk has the truth
            return
        is_new, self._buffers[key] = key not in self._buffers, buffer
        if home := self._homes.get(key):
            home.session.set_buffer(home.file, buffer)
        elif is_new:
            self.spawn(self.home(buffer.uri))

    def drop(self, uri: str) -> None:
        self._buffers.pop(key_of(uri), None)
        if home := self._homes.pop(key_of(uri), None):
            home.session.set_buffer(home.file, None)
            if home.session.workspace.alone:
                self._close(home.session)

    async def home(self, uri: str) -> Home | None:
        """A document's project. An open document that is in none gets the one that it seems to belong to."""
        key = key_of(uri)
        if key in self._homes or not key:
            return self._homes.get(key)
        async with self._turn:
            path = await asyncio.to_thread(Path(to_fs_path(uri) or "").resolve)
            if key in self._buffers and not self._holder(path) and await asyncio.to_thread(path.is_file):
                await self._open(path)
            home = self._holder(path)
            if home and key in self._buffers and key not in self._homes:
                self._homes[key] = home
                home.session.set_buffer(home.file, self._buffers[key])
            return home

    def is_home(self, session: Session, file: str) -> bool:
        """Whether a project is the innermost that holds one of its files."""
        return self.sessions == [session] or self._holder(session.workspace.root / file) == (session, file)

    async def opened(self) -> list[Session]:
        """The projects, once those that are being opened are."""
        async with self._turn:
            return list(self.sessions)

    async def add_folder(self, uri: str) -> None:
        async with self._turn:
            path = Path(to_fs_path(uri) or Path.home())
            # Some editors name whatever folder they were started in.
            if path not in (Path.home(), Path.home() / "Documents", Path(path.anchor)):
                await self._open(path, uri)
                self._rehome()

    async def remove_folder(self, uri: str) -> None:
        async with self._turn:
            for session in [s for s in self.sessions if key_of(s.root_uri) == key_of(uri)]:
                self._close(session)
            self._rehome()

    async def changed_on_disk(self, uris: list[str]) -> None:
        homes = [await self.home(uri) for uri in uris]
        for session, file in filter(None, homes):
            session.recheck([session.workspace.root / file])

    async def _open(self, path: Path, root_uri: str = "") -> None:
        try:
            workspace = await asyncio.to_thread(Workspace.open, path)
        except (WorkspaceError, OSError) as error:
            self._complain(str(error))
            return
        for session in [
            s for s in self.sessions if not workspace.alone and s.workspace.root == workspace.root
        ]:
            self._close(session)
        self.sessions.append(Session(workspace, root_uri or workspace.root.as_uri(), self._desk))

    def _close(self, session: Session) -> None:
        self.sessions.remove(session)
        session.close()

    def _rehome(self) -> None:
        homes, self._homes = self._homes, {}
        for home in homes.values():
            home.session.set_buffer(home.file, None)
        for buffer in self._buffers.values():
            self.spawn(self.home(buffer.uri))

    def _holder(self, path: Path) -> Home | None:
        """The innermost project that holds a path."""
        homes = [
            Home(session, file)
            for session in self.sessions
            if path.is_relative_to(session.workspace.root)
            for file in [path.relative_to(session.workspace.root).as_posix()]
            if not session.workspace.alone or file == session.workspace.focus
        ]
        return min(homes, key=lambda home: (len(home.file), home.session.workspace.alone), default=None)
