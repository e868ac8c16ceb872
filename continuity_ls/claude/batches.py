"""Message Batches: half the price, and up to a day. An interrupted run picks its batch up again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from itertools import accumulate
from typing import Any

from anthropic import NotFoundError
from anthropic.types import Message

from continuity_ls.claude.connection import Connection, Request
from continuity_ls.claude.questions import ClaudeError, Reach, tokens_in
from continuity_ls.project.cache import Cache, digest

_LONGEST_POLL = 60  # seconds
_PATIENCE = 25 * 60 * 60  # the service ends every batch within a day


async def run(
    connection: Connection, cache: Cache, requests: dict[str, Request], progress: Callable[[int, int], None]
) -> AsyncIterator[tuple[str, Message]]:
    """The replies to as many of the requests as the budget allows."""
    key = digest("batch", *sorted(requests))
    name = cache.get_many([key]).get(key, "")
    if not (name and await connection.call(lambda: _exists(connection, name))):
        name = await _create(connection, requests)
        cache.set_many({key: name})
    await _wait(connection, name, progress)

    async def results() -> list[Any]:
        return [entry async for entry in await connection.client.messages.batches.results(name)]

    entries = await connection.call(results)
    for entry in entries:
        if entry.result.type == "succeeded":
            connection.usage.add(entry.result.message)
            yield entry.custom_id, entry.result.message
    cache.set_many({key: ""})
    if len(entries) < len(requests):
        raise connection.over_budget()


async def _exists(connection: Connection, name: str) -> bool:
    """The service forgets a batch after some weeks, and shows it to one account only."""
    try:
        return (await connection.client.messages.batches.retrieve(name)).archived_at is None
    except NotFoundError:
        return False


async def _create(connection: Connection, requests: dict[str, Request]) -> str:
    costs = accumulate(map(tokens_in, requests.values()))
    items: Any = [
        {"custom_id": custom_id, "params": request}
        for (custom_id, request), cost in zip(requests.items(), costs, strict=True)
        if cost <= connection.allowance
    ]
    if not items:
        raise connection.over_budget()
    # Not retried: a second batch would be paid for too.
    batch = await connection.call(
        lambda: connection.client.messages.batches.create(requests=items), retry=False
    )
    return batch.id


async def _wait(connection: Connection, name: str, progress: Callable[[int, int], None]) -> None:
    batches, pause, waited = connection.client.messages.batches, 0.25, 0.0
    while (batch := await connection.call(lambda: batches.retrieve(name))).processing_status != "ended":
        counts = batch.request_counts
        progress(counts.succeeded, counts.succeeded + counts.processing)
        if waited > _PATIENCE:
            raise ClaudeError(f"The batch {name} has not ended after a day.", Reach.RUN)
        await asyncio.sleep(pause)
        pause, waited = min(2 * pause, _LONGEST_POLL), waited + pause
