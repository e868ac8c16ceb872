"""One open project, with the thread that owns its engine. Everything else here runs on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import TypeVar

from continuity_ls.engine import Engine
from continuity_ls.project.live import LiveProject
from continuity_ls.project.parsing import CachedParser
from continuity_ls.project.watching import watch_folder
from continuity_ls.reading import parser
from continuity_ls.server import collector
from continuity_ls.server.buffers import Buffer
from continuity_ls.server.settings import EditorSettings
from continuity_ls.server.view import View
from continuity_ls.story.opinion import Opinion
from continuity_ls.workspace.folder import Workspace
from continuity_ls.workspace.snapshot import Snapshot

T = TypeVar("T")
log = logging.getLogger(__name__)


class Followers(list[T]):
    """Functions to call. Decorating one with the list adds it."""

    def __call__(self, follow: T) -> T:
        self.append(follow)
        return follow


@dataclass
class Desk:
    """What every session shares."""

    encoding: str = "utf-16"
    settings: EditorSettings = field(default_factory=EditorSettings)
    # Called after each check that no edit has overtaken. They may `peek`, but not `ask`.
    after_check: Followers[Callable[["Session"], Awaitable[None]]] = field(default_factory=Followers)
    on_recall: Followers[Callable[["Session"], Awaitable[None]]] = field(default_factory=Followers)
    on_save: Followers[Callable[["Session"], Awaitable[None]]] = field(default_factory=Followers)
    on_progress: Followers[Callable[["Session"], None]] = field(default_factory=Followers)


@dataclass
class News:
    """What has come in since the last check, besides edits."""

    paths: set[Path] = field(default_factory=set)  # changed on disk
    engine: Engine | None = None  # that has read the whole book


class Session:
    def __init__(self, workspace: Workspace, root_uri: str, desk: Desk) -> None:
        self.workspace = workspace
        self.root_uri = root_uri
        self.buffers: dict[str, Buffer] = {}  # by file, the most recently touched last
        self.opinion: Opinion | None = None  # Claude's, while it is on
        self.is_story = False
        self.progress: int | None = None  # per cent, while the whole book is being read
        self.fault = ""  # why the last check failed
        self._desk = desk
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "engine")
        self._aside = ThreadPoolExecutor(1, "reader")  # the loop's own would be waited for on the way out
        self._view: View | None = None
        self._laid: dict[str, Buffer] = {}  # the buffers that the workspace has
        self._has_read_a_book = False
        self._news = News()
        self._is_stale = True
        self._closed = Event()
        self._reading: asyncio.Task[None] | None = None
        self._checking = asyncio.create_task(self._open())

    @property
    def is_current(self) -> bool:
        """Whether the last check saw every change that we know of."""
        return not self._is_stale and self._checking.done()

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    def set_buffer(self, file: str, buffer: Buffer | None) -> None:
        self.buffers.pop(file, None)
        if buffer:
            self.buffers[file] = buffer
        self.recheck(() if buffer else [self.workspace.root / file])

    def recheck(self, changed_on_disk: Iterable[Path] = ()) -> None:
        self._news.paths.update(changed_on_disk)
        self._is_stale = True
        if self._checking.done():
            self._checking = asyncio.create_task(self._catch_up())

    def consider(self, opinion: Opinion | None) -> None:
        self.opinion = opinion
        if not self.is_closed:
            self.recheck()

    def close(self) -> None:
        self._closed.set()
        self.recheck()

    async def caught_up(self, whole: bool = False) -> None:
        """Wait until every change has been checked and, if `whole`, the whole book has been read."""
        while busy := [t for t in (self._checking, whole and self._reading) if t and not t.done()]:
            await asyncio.wait(busy)

    async def ask(self, question: Callable[[View], T], whole: bool = False) -> T | None:
        """Put a question to the project as it now is. None if it is no story."""
        await self.caught_up(whole)
        return await self.peek(question)

    async def peek(self, question: Callable[[View], T]) -> T | None:
        """Put a question to the project as it was last checked."""
        return await self._run(lambda: question(self._view) if self._view and self.is_story else None)

    async def _run(self, job: Callable[[], T]) -> T:
        return await self._loop.run_in_executor(self._thread, job)

    async def _open(self) -> None:
        """Show last time's findings if they still hold, and then check."""
        while self._is_stale:
            self._is_stale = False
            if not await self._run(partial(self._recall, dict(self.buffers))):
                break
        else:
            for follow in self._desk.on_recall:
                await follow(self)
        self._view, self.is_story, self._is_stale = None, False, True
        await self._catch_up()

    def _recall(self, buffers: dict[str, Buffer]) -> bool:
        with suppress(Exception), collector.building():  # the check will meet any fault, and own up to it
            self._take_in(buffers, set())
            if project := LiveProject.recalled(self.workspace):
                self._view, self.is_story = View(project, self.root_uri, self._desk.encoding), True
                self._view.show(buffers, project.findings, self._desk.settings)
                return True
        return False

    async def _catch_up(self) -> None:
        """Check until nothing is left. All the changes made during one check go into the next."""
        while self._is_stale:
            self._is_stale, was_story = False, self.is_story
            news, self._news = self._news, News()
            unread = await self._run(partial(self._check, dict(self.buffers), news))
            if self.is_story and not was_story:
                self._watch()
            for follow in self._desk.after_check:
                if not self._is_stale:
                    await follow(self)
            is_due = not self._reading or (unread and self._reading.done())
            if self.is_story and is_due and not self._is_stale:
                self._reading = asyncio.create_task(self._read(unread))

    def _check(self, buffers: dict[str, Buffer], news: News) -> Snapshot | None:
        """Returns the project if it has yet to be read whole."""
        if self.is_closed:
            self._view, self.is_story = None, False
            self._reclaim()
            return None
        try:
            with nullcontext() if self._view else collector.building():
                in_mid_word = self._is_in_mid_word(buffers)
                self._take_in(buffers, news.paths)
                project = self._update(buffers, news.engine, in_mid_word)
        except Exception as fault:  # the engine may be half updated, so the next check starts afresh
            log.exception("The check failed")
            self._view, self.fault = None, repr(fault)
            return None
        self.is_story, self.fault = project.is_story, ""
        return None if project.is_whole else project.snapshot

    def _is_in_mid_word(self, buffers: dict[str, Buffer]) -> bool:
        """Whether this check is for a keystroke within a word. Another follows if the writer then pauses."""
        latest = next(reversed(buffers.values()), None)
        return latest is not None and latest.is_typing and latest not in self._laid.values()

    def _take_in(self, buffers: dict[str, Buffer], paths: set[Path]) -> None:
        for file in self._laid.keys() | buffers.keys():
            if self._laid.get(file) is not (buffer := buffers.get(file)):
                self.workspace.set_buffer(file, buffer.text if buffer else None)
        self._laid = buffers
        if paths:
            self.workspace.refresh(None if self.workspace.root in paths else paths)

    def _update(self, buffers: dict[str, Buffer], engine: Engine | None, in_mid_word: bool) -> LiveProject:
        self._view = view = self._view or View(
            LiveProject(self.workspace), self.root_uri, self._desk.encoding
        )
        project = view.project
        if engine:
            project.adopt(engine)
        carets = {file: buffer.caret for file, buffer in buffers.items()}
        project.check(carets, in_mid_word)
        project.consider(self.opinion)
        view.show(buffers, project.findings, self._desk.settings)
        return project

    def _reclaim(self) -> None:
        if self._has_read_a_book:
            collector.reclaim()

    def _watch(self) -> None:
        changed = partial(self._loop.call_soon_threadsafe, self.recheck)
        arguments = self.workspace.root, not self.workspace.alone, changed, self._closed
        Thread(target=watch_folder, args=arguments, daemon=True).start()

    async def _read(self, unread: Snapshot | None) -> None:
        """Read the whole book on another thread, and have the parser ready for the first edit."""
        try:
            if unread:
                self._report(0)
                self._news.engine = await self._loop.run_in_executor(self._aside, self._read_whole, unread)
                self.recheck()
        except Exception as fault:
            log.exception("The book could not be read")
            self.fault = repr(fault)
        finally:
            self._report(None)
        self._loop.run_in_executor(self._aside, parser.warm_up)

    def _read_whole(self, snapshot: Snapshot) -> Engine:
        def parsed(done: int, total: int) -> None:
            self._loop.call_soon_threadsafe(self._advance, 95 * done // total)

        self._reclaim()
        self._has_read_a_book = True
        with collector.building():
            engine = Engine(CachedParser(parsed))
            engine.update(snapshot)
        return engine

    def _advance(self, progress: int) -> None:
        if self.progress is not None and progress > self.progress:
            self._report(progress)

    def _report(self, progress: int | None) -> None:
        self.progress = progress
        for follow in self._desk.on_progress:
            follow(self)
