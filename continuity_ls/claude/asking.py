"""Turns questions into checked answers, and remembers them. A failure is never remembered."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeVar

import anthropic
from anthropic.types import Message
from pydantic import BaseModel, ValidationError

from continuity_ls.claude import batches
from continuity_ls.claude.connection import Connection, Request
from continuity_ls.claude.preferences import Preferences
from continuity_ls.claude.questions import ClaudeError, Question, Reach, instructions
from continuity_ls.project.cache import Cache

R = TypeVar("R", bound=BaseModel)
T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # what is being done, how much of it is, and of how much
_ROOM = 16_000  # tokens for a reply and the thinking before it
_MISSHAPEN = ("end_turn", "schema_enforcement_failed")


class Claude:
    def __init__(
        self, preferences: Preferences, progress: Progress | None = None, batch: bool = False
    ) -> None:
        self.preferences = preferences
        self.connection = Connection(preferences)
        self.cache = Cache("claude-1")
        self.faults: list[ClaudeError] = []
        self._progress = progress or (lambda *_: None)
        self._batch = batch

    def request(self, question: Question[Any]) -> Request:
        system = {
            "type": "text",
            "text": instructions(question.prompt),
            "cache_control": {"type": "ephemeral"},
        }
        return {
            "model": question.model(self.preferences),
            "max_tokens": _ROOM,
            "system": [system],
            "messages": [{"role": "user", "content": question.text}],
            **({"thinking": {"type": "adaptive"}} if question.is_hard else {}),
        }

    def recall(self, question: Question[R]) -> R | None:
        key = question.key(self.preferences)
        try:
            return question.reply.model_validate(self.cache.get_many([key]).get(key))
        except ValidationError:
            return None

    async def send(self, request: Request) -> Message:
        """A reply that is cut short is asked for again with more room, and a refusal of another model."""
        message, fallback = await self.connection.send(request), self.preferences.fallback_model
        if message.stop_reason == "max_tokens":
            return await self.connection.send(request | {"max_tokens": 2 * _ROOM})
        if message.stop_reason == "refusal" and fallback not in ("", request["model"]):
            self.connection.usage.stand_ins[request["model"]] = fallback
            return await self.connection.send(request | {"model": fallback})
        return message

    async def ask(self, question: Question[R]) -> R:
        if known := self.recall(question):
            return known
        request = self._structured(question)
        message = await self.send(request)
        if _parsed(message, question.reply) is None and message.stop_reason in _MISSHAPEN:
            message = await self.send(_spelled_out(request, question))
        if (answer := _parsed(message, question.reply)) is None:
            raise unusable(message)
        self._remember(question, answer)
        return answer

    async def ask_all(self, doing: str, questions: Sequence[Question[R]]) -> list[R | None]:
        """An answer for each question, or None with the cause among `faults`."""
        answers = {question: self.recall(question) for question in questions}
        unknown = [question for question, answer in answers.items() if answer is None]
        if self._batch and unknown and not await self.attempt(self._ask_in_a_batch(doing, unknown)):
            # Asking directly would cost double, perhaps on top of a batch that is still running.
            return [self.recall(question) for question in questions]
        answers.update(zip(unknown, await self.each(doing, map(self.ask, unknown)), strict=True))
        return [answers[question] for question in questions]

    async def each(self, doing: str, jobs: Iterable[Awaitable[T]]) -> list[T | None]:
        """Run jobs together, reporting progress. One that fails gives None."""
        pending, done = list(jobs), 0

        async def run(job: Awaitable[T]) -> T | None:
            nonlocal done
            result = await self.attempt(job)
            done += 1
            self._progress(doing, done, len(pending))
            return result

        if pending:
            self._progress(doing, 0, len(pending))
        return await asyncio.gather(*map(run, pending))

    async def attempt(self, job: Awaitable[T]) -> T | None:
        try:
            return await job
        except ClaudeError as fault:
            self.faults.append(fault)
            return None

    async def _ask_in_a_batch(self, doing: str, unknown: list[Question[R]]) -> bool:
        """Whatever the batch does not answer well is then asked for directly."""
        questions = {question.key(self.preferences): question for question in unknown}
        requests = {key: self._structured(question) for key, question in questions.items()}
        replies = batches.run(
            self.connection, self.cache, requests, lambda *counts: self._progress(doing, *counts)
        )
        async for key, message in replies:
            if key in questions and (answer := _parsed(message, questions[key].reply)):
                self._remember(questions[key], answer)
        return True

    def _remember(self, question: Question[R], answer: R) -> None:
        self.cache.set_many({question.key(self.preferences): answer.model_dump()})

    def _structured(self, question: Question[Any]) -> Request:
        shape = {"type": "json_schema", "schema": anthropic.transform_schema(question.reply)}
        return self.request(question) | {"output_config": {"format": shape}}


def _spelled_out(request: Request, question: Question[Any]) -> Request:
    """Some compatible servers ignore the format that a request asks for."""
    schema = json.dumps(question.reply.model_json_schema())
    reminder = {"type": "text", "text": f"Reply with JSON alone, to this schema: {schema}"}
    return request | {"system": [*request["system"], reminder]}


def _parsed(message: Message, reply: type[R]) -> R | None:
    text = "".join(block.text for block in message.content if block.type == "text")
    try:
        return reply.model_validate_json(text) if message.stop_reason == "end_turn" else None
    except ValidationError:
        return None


def unusable(message: Message) -> ClaudeError:
    if message.stop_reason == "refusal":
        return ClaudeError("Claude declined to read a passage, so it went unchecked.", Reach.PASSAGE)
    if message.stop_reason in ("max_tokens", "model_context_window_exceeded"):
        return ClaudeError("Claude's reply was cut short, so a passage went unchecked.", Reach.PASSAGE)
    return ClaudeError(
        "Claude's reply was not in the form asked for, so a passage went unchecked.", Reach.PASSAGE
    )
