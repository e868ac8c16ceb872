"""The door to the Claude engine. Each call is one run, with one budget."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from continuity_ls.claude import preferences, reading, rewriting
from continuity_ls.claude.asking import Claude, Progress
from continuity_ls.claude.connection import Usage
from continuity_ls.claude.questions import Reach
from continuity_ls.engine import Engine
from continuity_ls.findings import Finding, Keep, Repairs
from continuity_ls.story.opinion import Opinion

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outcome:
    usage: Usage
    fault: str = ""  # one message for all that went wrong
    opinion: Opinion | None = None
    repairs: dict[str, Repairs] = field(default_factory=dict)  # by the id of their finding


async def consult(
    engine: Engine, agrees: reading.Agrees, progress: Progress | None = None, batch: bool = False
) -> Outcome:
    """Give the engine Claude's opinion of the story. Offline findings stay whatever happens."""
    return await _consult(engine, Claude(preferences.load(), progress, batch), agrees)


async def recall(engine: Engine) -> Outcome:
    """As `consult`, from earlier answers alone: nothing is sent."""
    penniless = preferences.load().model_copy(update={"token_budget": 0})
    return await _consult(engine, Claude(penniless), reading.never)


async def rewrite(engine: Engine, findings: Sequence[Finding], keep: Keep = Keep.BIBLE) -> Outcome:
    """Verified rewrites for findings of an engine that has just been through `consult`."""
    claude, repairs = Claude(preferences.load()), {}

    async def rewrite_each() -> None:
        for finding in findings:
            repairs[finding.id] = await rewriting.rewrite(engine, claude, finding, keep)

    await _run(claude, rewrite_each())
    return Outcome(claude.connection.usage, _fault(claude), repairs=repairs)


async def _consult(engine: Engine, claude: Claude, agrees: reading.Agrees) -> Outcome:
    if opinion := await _run(claude, reading.read(engine, claude, agrees)):
        engine.consider(opinion)
    return Outcome(claude.connection.usage, _fault(claude), opinion)


async def _run(claude: Claude, job: Awaitable[T]) -> T | None:
    try:
        return await claude.attempt(job)
    finally:
        await asyncio.shield(claude.connection.close())


def _fault(claude: Claude) -> str:
    worst = max(claude.faults, key=lambda fault: fault.reach.value, default=None)
    if worst is None:
        return ""
    others = len(claude.faults) - 1 if worst.reach is not Reach.RUN else 0
    return f"{worst} {others} more went unchecked too." if others else str(worst)
