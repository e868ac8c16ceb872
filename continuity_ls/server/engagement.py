"""Claude at work on one open project, a job at a time. The project's own checks never wait for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from continuity_ls.claude.consultant import Consultant
from continuity_ls.server import collector
from continuity_ls.server.app import server
from continuity_ls.server.errands import errand
from continuity_ls.server.session import Session
from continuity_ls.story.opinion import Opinion
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from continuity_ls.claude.asking import Progress
    from continuity_ls.claude.runs import Outcome

log = logging.getLogger(__name__)


class Engagement:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.consultant = Consultant()
        self._turn = asyncio.Lock()
        self._jobs: set[asyncio.Task[None]] = set()
        self._reread: asyncio.Task[None] | None = None  # for a save, while it waits its turn
        self._read: Snapshot | None = None  # the last that was read without a fault
        self._has_worked = False
        self._has_declined = False  # a large run, which saving does not propose again
        self._fault = ""  # the last that was told
        session.consider(Opinion())

    def start(self, job: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        task = asyncio.create_task(self._in_turn(job))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return task

    def stop(self) -> None:
        for job in self._jobs:
            job.cancel()

    def end(self) -> None:
        self.stop()
        self.consultant.close()
        self.session.consider(None)

    def saved(self) -> None:
        """All the saves made during one run go into the next."""
        if self._reread is None or self._reread.done():
            self._reread = self.start(self._read_quietly)

    async def recall(self, snapshot: Snapshot | None = None) -> None:
        """Show what Claude has already said, at no cost."""
        if snapshot := snapshot or await self.snapshot():
            self._show(await self.consultant.recall(snapshot))

    async def read(self) -> None:
        if snapshot := await self.snapshot():
            async with errand("Claude", self.stop) as progress:
                self._tell(await self.consult(snapshot, progress))

    async def consult(self, snapshot: Snapshot, progress: "Progress", may_ask: bool = True) -> "Outcome":
        async def agrees(tokens: int) -> bool:
            if may_ask:
                question = f"This will send about {tokens:,} tokens to Claude. Go on?"
                self._has_declined = not await server.confirm(question, "Send")
            return not self._has_declined

        outcome = await self.consultant.consult(snapshot, agrees, progress)
        self._read = None if outcome.fault else snapshot
        self._has_declined &= bool(outcome.fault)
        self._show(outcome)
        return outcome

    async def snapshot(self) -> Snapshot | None:
        return await self.session.ask(lambda view: view.project.snapshot, whole=True)

    async def _read_quietly(self) -> None:
        """Speaks only if it spent something, or has a new fault."""
        self._reread = None
        if (snapshot := await self.snapshot()) and snapshot is not self._read:
            async with errand("Claude", self.stop) as progress:
                outcome = await self.consult(snapshot, progress, may_ask=not self._has_declined)
            is_news = outcome.fault not in ("", self._fault) and not self._has_declined
            if outcome.usage.calls or is_news:
                self._tell(outcome)

    async def _in_turn(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            async with self._turn:
                with nullcontext() if self._has_worked else collector.building():
                    self._has_worked = True
                    await job()
        except WorkspaceError as error:
            server.complain(str(error))
        except Exception as fault:  # its engine may be half updated, so the next job starts afresh
            log.exception("The Claude engine failed")
            server.complain(f"Claude's reading failed, because of {type(fault).__name__}.")
            self.consultant.close()
            self.consultant = Consultant()

    def _show(self, outcome: "Outcome") -> None:
        if outcome.opinion:
            self.session.consider(outcome.opinion)

    def _tell(self, outcome: "Outcome") -> None:
        self._fault = outcome.fault
        (server.complain if outcome.fault else server.tell)(f"{outcome.fault} {outcome.usage}".strip())
