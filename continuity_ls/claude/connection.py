"""Sends requests: each with a deadline, a few retries, a fallback model and a share of the token budget."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import anthropic
from anthropic.types import Message

from continuity_ls.claude.preferences import Preferences, settings_file
from continuity_ls.claude.questions import ClaudeError, Reach, tokens_in

T = TypeVar("T")
Request = dict[str, Any]
_ATTEMPTS = 3
_FIRST_PAUSE = 0.5  # seconds, doubled at each retry
_LONGEST_PAUSE = 30
_AT_ONCE = 4
_NOT_A_REPLY = "The endpoint's answer is not a Messages API reply."


@dataclass(slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0  # not read from the prompt cache
    cached_tokens: int = 0
    output_tokens: int = 0
    stand_ins: dict[str, str] = field(default_factory=dict)  # the fallback, by the model that it replaced

    @property
    def total(self) -> int:
        return self.input_tokens + self.cached_tokens + self.output_tokens

    def add(self, message: Message) -> None:
        used = message.usage
        self.calls += 1
        self.input_tokens += (used.input_tokens or 0) + (used.cache_creation_input_tokens or 0)
        self.cached_tokens += used.cache_read_input_tokens or 0
        self.output_tokens += used.output_tokens or 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.cached_tokens + other.cached_tokens,
            self.output_tokens + other.output_tokens,
            self.stand_ins | other.stand_ins,
        )

    def __str__(self) -> str:
        stood_in = "".join(f" {other} stood in for {model}." for model, other in self.stand_ins.items())
        return (
            f"Claude calls: {self.calls:,}. Tokens: {self.input_tokens:,} in, "
            f"{self.cached_tokens:,} from its cache, {self.output_tokens:,} out.{stood_in}"
        )


class Connection:
    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.usage = Usage()
        self._key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
        self._client: anthropic.AsyncAnthropic | None = None
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._in_flight = 0  # estimated tokens
        self._stopped: ClaudeError | None = None
        self._retired: dict[str, anthropic.AnthropicError] = {}

    def require_key(self) -> None:
        if not self._key:
            raise ClaudeError("The Claude engine needs a key: set ANTHROPIC_API_KEY.", Reach.RUN)
        if not (self._key.isascii() and self._key.isprintable()):
            raise ClaudeError("ANTHROPIC_API_KEY holds characters that no key has.", Reach.RUN)

    @property
    def client(self) -> anthropic.AsyncAnthropic:
        self.require_key()
        if self._client is None:
            self._client = anthropic.AsyncAnthropic(
                api_key=self._key,  # given outright, so that the SDK looks for no other credentials
                base_url=str(self.preferences.base_url),
                timeout=self.preferences.deadline,
                max_retries=0,  # its own retries obey a Retry-After of any length
                open_telemetry=False,  # its spans can hold the text
                http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
            )
        return self._client

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def send(self, request: Request) -> Message:
        async with self._slots:
            if (estimate := tokens_in(request)) > self.allowance:
                raise self.over_budget()
            self._in_flight += estimate
            try:
                message = await self._with_fallback(request)
            finally:
                self._in_flight -= estimate
        if not (isinstance(message, Message) and message.usage and isinstance(message.content, list)):
            raise self._stop(_NOT_A_REPLY)
        self.usage.add(message)
        return message

    @property
    def allowance(self) -> int:
        """The tokens that are left of the budget."""
        return self.preferences.token_budget - self.usage.total - self._in_flight

    def over_budget(self) -> ClaudeError:
        return ClaudeError(
            f"The budget of {self.preferences.token_budget:,} tokens for one run is spent. "
            f"Run again to go on from here, or raise claude.token_budget in {settings_file()}.",
            Reach.RUN,
        )

    async def _with_fallback(self, request: Request) -> Message:
        """If the fallback fails too, the fault that is told is the wanted model's own."""
        wanted, errors = request["model"], []
        for model in dict.fromkeys(filter(None, (wanted, self.preferences.fallback_model))):
            if model in self._retired:
                errors.append(self._retired[model])
                continue
            try:
                message = await self._create(request | {"model": model})
            except anthropic.NotFoundError as error:
                errors.append(self._retired.setdefault(model, error))
            except anthropic.OverloadedError as error:
                errors.append(error)
            except anthropic.AnthropicError as error:
                raise self.explained(error, model) from None
            else:
                if model != wanted:
                    self.usage.stand_ins[wanted] = model
                return message
        raise self.explained(errors[0], wanted)

    async def _create(self, request: Request) -> Message:
        try:
            return await self._retrying(lambda: self.client.messages.create(**request))
        except anthropic.BadRequestError as error:
            if "thinking" not in request or "thinking" not in error.message:
                raise
        # Not every model can think.
        return await self._create({key: value for key, value in request.items() if key != "thinking"})

    async def call(self, action: Callable[[], Awaitable[T]], retry: bool = True) -> T:
        """Any use of the API, with its faults put in the writer's words."""
        try:
            return await (self._retrying(action) if retry else action())
        except anthropic.AnthropicError as error:
            raise self.explained(error) from None

    async def _retrying(self, action: Callable[[], Awaitable[T]]) -> T:
        attempt = 0
        while True:
            if self._stopped:
                raise self._stopped
            attempt += 1
            try:
                async with asyncio.timeout(self.preferences.deadline):
                    return await action()
            except (TimeoutError, anthropic.APITimeoutError):
                if attempt > 1:
                    raise self._stop(
                        f"Claude did not answer within {self.preferences.deadline:g} seconds."
                    ) from None
            except (anthropic.APIConnectionError, anthropic.APIStatusError) as error:
                pause = _pause(error, attempt)
                if attempt == _ATTEMPTS or pause is None or pause > _LONGEST_PAUSE:
                    raise
                await asyncio.sleep(pause)
            except ValueError:
                raise self._stop(_NOT_A_REPLY) from None

    def explained(self, error: anthropic.AnthropicError, model: str = "") -> ClaudeError:
        match error:
            case anthropic.AuthenticationError() | anthropic.PermissionDeniedError():
                return self._stop("The key in ANTHROPIC_API_KEY was refused.")
            case anthropic.PaymentRequiredError():
                return self._stop("The Anthropic account has no credit left.")
            case anthropic.RateLimitError():
                wait = _pause(error, 1) or 0
                advice = f"in {wait / 60:.0f} minutes" if wait > 90 else "shortly"
                return self._stop(
                    f"The account's rate limit is reached. Run again {advice} to go on from here."
                )
            case anthropic.NotFoundError() if model:
                return self._stop(
                    f"The model {model} is unknown or retired. Name another in {settings_file()}."
                )
            case anthropic.APIConnectionError():
                return self._stop(f"{self.client.base_url.host} could not be reached.")
            case anthropic.APIStatusError() if error.status_code >= 500:
                return self._stop(
                    f"Claude is overloaded or down ({error.status_code}). Run again to go on from here."
                )
        return ClaudeError(f"Claude turned a request down: {str(error).replace(self._key, '…')[:200]}")

    def _stop(self, message: str) -> ClaudeError:
        self._stopped = self._stopped or ClaudeError(message, Reach.RUN)
        return self._stopped


def _pause(error: anthropic.APIError, attempt: int) -> float | None:
    """How long to wait before trying again, or None if that would not help."""
    backoff = _FIRST_PAUSE * 2.0 ** (attempt - 1)
    if not isinstance(error, anthropic.APIStatusError):
        return backoff
    if error.status_code not in (408, 409, 429) and error.status_code < 500:
        return None
    asked = error.response.headers.get("retry-after", "")
    return float(asked) if asked.replace(".", "", 1).isdecimal() else backoff
