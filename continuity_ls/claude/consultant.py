"""The Claude engine for a surface that must not wait: it has a thread, an event loop and an engine."""

import asyncio
from collections.abc import Coroutine
from functools import cached_property
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from continuity_ls.engine import Engine
from continuity_ls.project.parsing import CachedParser
from continuity_ls.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from continuity_ls.claude.asking import Progress
    from continuity_ls.claude.reading import Agrees
    from continuity_ls.claude.runs import Outcome

T = TypeVar("T")


class Consultant:
    """Made and awaited on the caller's loop, where its callbacks run too. Cancelling a call stops its job.

    `runs` is imported by each job, on the thread: the SDK takes seconds to load.
    """

    def __init__(self) -> None:
        self._home = asyncio.get_running_loop()
        self._loop = asyncio.new_event_loop()
        self._turn = asyncio.Lock()
        Thread(target=self._serve, name="claude", daemon=True).start()

    def close(self) -> None:
        async def stop() -> None:
            async with self._turn:
                self._loop.stop()

        asyncio.run_coroutine_threadsafe(stop(), self._loop)

    async def recall(self, snapshot: Snapshot) -> "Outcome":
        async def job() -> "Outcome":
            from continuity_ls.claude import runs

            async with self._turn:
                return await runs.recall(self._holding(snapshot))

        return await _on(self._loop, job())

    async def consult(self, snapshot: Snapshot, agrees: "Agrees", progress: "Progress") -> "Outcome":
        async def ask_at_home(tokens: int) -> bool:
            return await _on(self._home, agrees(tokens))

        def show_at_home(doing: str, done: int, total: int) -> None:
            self._home.call_soon_threadsafe(progress, doing, done, total)

        async def job() -> "Outcome":
            from continuity_ls.claude import runs

            async with self._turn:
                return await runs.consult(self._holding(snapshot), ask_at_home, show_at_home)

        return await _on(self._loop, job())

    async def rewrite(self, finding_id: str) -> "Outcome":
        """For a finding of the snapshot that was last consulted on. No repairs if it has no such finding."""

        async def job() -> "Outcome":
            from continuity_ls.claude import runs

            async with self._turn:
                found = [finding for finding in self._engine.report.findings if finding.id == finding_id]
                return await runs.rewrite(self._engine, found)

        return await _on(self._loop, job())

    @cached_property
    def _engine(self) -> Engine:
        return Engine(CachedParser())

    def _holding(self, snapshot: Snapshot) -> Engine:
        self._engine.update(snapshot)
        return self._engine

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().run_forever()


async def _on(loop: asyncio.AbstractEventLoop, job: Coroutine[Any, Any, T]) -> T:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(job, loop))
