"""What the engine hands to every surface: findings, their places, and verified repairs."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Code(StrEnum):
    ATTRIBUTE = "attribute"
    RELATIONSHIP = "relationship"
    NAME = "name"
    DEATH = "death"
    BODY = "body"
    OBJECT = "object"
    ABILITY = "ability"
    KNOWLEDGE = "knowledge"
    PLACE = "place"
    TIME = "time"
    RULE = "rule"
    EVENT = "event"
    THREAD = "thread"
    CLEARANCE = "clearance"
    SETUP = "setup"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Place:
    """Words in a file. Offsets count code points in the document's text, and `end` is exclusive."""

    file: str
    start: int
    end: int
    quote: str


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    code: Code
    severity: Severity
    confidence: float
    message: str
    place: Place
    evidence: tuple[Place, ...] = ()
    repeats: tuple[Place, ...] = ()  # the other sites, when one warning stands for many
    subject: str = ""
    point: str = ""  # what is at issue, in words that survive edits; a dismissal covers every repeat of it
    since: str = ""  # since when the contradicted fact holds, such as "throughout" or "since chapter 2"
    names: tuple[str, str] | None = None  # two names, which the writer may rule one person's or two
    status: Literal["open", "intentional"] = "open"
    engine: Literal["offline", "claude"] = "offline"

    @property
    def is_alarm(self) -> bool:
        return self.status == "open" and self.severity in (Severity.ERROR, Severity.WARNING)


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[Finding, ...]
    complete: bool = True  # false when part of the project could not be checked


@dataclass(frozen=True, slots=True)
class Tally:
    """How much was read, so that silence does not pass for approval."""

    files: int
    scenes: int
    facts: int


@dataclass(frozen=True, slots=True)
class Edit:
    place: Place
    text: str


class Keep(StrEnum):
    """The side that a repair leaves as it is."""

    BIBLE = "bible"  # or the earlier passage, in a book with no bible
    PROSE = "prose"
    BOTH = "both"  # the scene is placed in time instead


@dataclass(frozen=True, slots=True)
class Repair:
    title: str
    keep: Keep
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Repairs:
    verified: tuple[Repair, ...] = ()
    withheld: tuple[tuple[Repair, str], ...] = ()  # each with the reason


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` with edits to it applied. They must not overlap."""
    for edit in sorted(edits, key=lambda edit: edit.place.start, reverse=True):
        text = text[: edit.place.start] + edit.text + text[edit.place.end :]
    return text
