"""Message Batches: half the price, and up to a day. An interrupted run picks its batch up again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

from anthropic.types import Message

from continuity_ls.claude.connection import Connection, Request
from continuity_ls.claude.questions import ClaudeError, Reach, tokens_in
from continuity_ls.project.cache import Cache, digest

_LONGEST_POLL = 60  # seconds
_PATIENCE = 25 * 60 * 60  # the service ends every batch within a day


async def run(
    connection: Connection, cache: Cache, requests: dict[str, Request], progress: Callable[[int, int], None]
) -> AsyncIterator[tuple[str, Message]]:
    batches, key = connection.client.messages.batches, digest("batch", *sorted(requests))
    name = cache.get_many([key]).get(key)
    if not name:
        connection.reserve(tokens_in(requests))
        items: Any = [{"custom_id": custom_id, "params": request} for custom_id, request in requests.items()]
        # Not retried: a second batch would be paid for too.
        name = (await connection.call(lambda: batches.create(requests=items), retry=False)).id
        cache.set_many({key: name})
    pause, waited = 0.25, 0.0
    while (batch := await connection.call(lambda: batches.retrieve(name))).processing_status != "ended":
        progress(len(requests) - batch.request_counts.processing, len(requests))
        if waited > _PATIENCE:
            raise ClaudeError(f"The batch {name} has not ended after a day.", Reach.RUN)
        await asyncio.sleep(pause)
        pause, waited = min(2 * pause, _LONGEST_POLL), waited + pause

    async def results() -> list[Any]:
        return [entry async for entry in await batches.results(name)]

    for entry in await connection.call(results):
        if entry.result.type == "succeeded":
            connection.usage.add(entry.result.message)
            yield entry.custom_id, entry.result.message
    cache.set_many({key: ""})
