"""The door to the Claude engine, for surfaces that wait for it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from continuity_ls.claude import preferences, reading, rewriting
from continuity_ls.claude.asking import Claude, Progress
from continuity_ls.claude.connection import Usage
from continuity_ls.claude.questions import Reach
from continuity_ls.engine import Engine
from continuity_ls.findings import Finding, Keep, Repairs

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outcome:
    usage: Usage
    fault: str = ""  # one message for all that went wrong
    repairs: Repairs | None = None


async def consult(
    engine: Engine, agrees: reading.Agrees, progress: Progress | None = None, batch: bool = False
) -> Outcome:
    """Give the engine Claude's opinion of the story. Offline findings stay whatever happens."""
    claude = Claude(preferences.load(), progress, batch)
    if opinion := await _run(claude, lambda: reading.read(engine.story, claude, agrees)):
        engine.consider(opinion)
    return Outcome(claude.connection.usage, _fault(claude))


async def rewrite(engine: Engine, finding: Finding, keep: Keep = Keep.BIBLE) -> Outcome:
    """A verified rewrite for a finding of an engine that has just been through `consult`."""
    claude = Claude(preferences.load())
    repairs = await _run(claude, lambda: rewriting.rewrite(engine, claude, finding, keep))
    return Outcome(claude.connection.usage, _fault(claude), repairs)


async def _run(claude: Claude, job: Callable[[], Awaitable[T]]) -> T | None:
    try:
        return await claude.attempt(job())
    finally:
        await asyncio.shield(claude.connection.close())


def _fault(claude: Claude) -> str:
    worst = max(claude.faults, key=lambda fault: fault.reach.value, default=None)
    if worst is None:
        return ""
    others = len(claude.faults) - 1 if worst.reach is not Reach.RUN else 0
    return f"{worst} {others} more went unchecked too." if others else str(worst)
