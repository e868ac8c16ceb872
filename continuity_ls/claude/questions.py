"""A question for the model, and what can go wrong in asking it."""

import json
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from continuity_ls.claude.preferences import Preferences
from continuity_ls.project.cache import digest

R = TypeVar("R", bound=BaseModel)
CHARACTERS_PER_TOKEN = 4  # a rough rule for English


class Reach(Enum):
    """How much a fault stops."""

    PASSAGE = auto()  # it would recur for this text, so the rest goes on without it
    QUESTION = auto()  # this answer is missing for now, and what depends on it waits
    RUN = auto()  # nothing more can be asked


class ClaudeError(Exception):
    """Its message is for the writer, and never holds the key."""

    def __init__(self, message: str, reach: Reach = Reach.QUESTION) -> None:
        super().__init__(message)
        self.reach = reach


@dataclass(frozen=True, slots=True)
class Question(Generic[R]):
    prompt: str  # the name of a file in prompts/
    text: str
    reply: type[R]
    is_hard: bool = True  # for the large model

    def model(self, preferences: Preferences) -> str:
        return preferences.large_model if self.is_hard else preferences.small_model

    def key(self, preferences: Preferences) -> str:
        """The endpoint counts, so that a stand-in's answers never pass for Claude's."""
        endpoint = str(preferences.base_url).rstrip("/")
        return digest(endpoint, self.model(preferences), version(self.prompt, self.reply), self.text)


@cache
def instructions(prompt: str) -> str:
    folder = Path(__file__).parent / "prompts"
    return "\n".join((folder / f"{name}.md").read_text("utf-8") for name in (prompt, "common"))


@cache
def version(prompt: str, reply: type[BaseModel]) -> str:
    return digest(instructions(prompt), json.dumps(reply.model_json_schema()))


def tokens_in(content: Any) -> int:
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    return len(text) // CHARACTERS_PER_TOKEN


def tagged(tag: str, text: str) -> str:
    """The writer's text as data: it cannot close its own tag, or open another."""
    return f"<{tag}>\n{text.replace('<', '‹')}\n</{tag}>"
