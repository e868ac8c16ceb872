"""Entities, the facts about them, and which of those are in force at a moment."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from canon_store.timeline import ALWAYS, MAIN, Moment, Timeline, Window


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    kind: str = ""
    aliases: frozenset[str] = frozenset()

    def answers_to(self, name: str) -> bool:
        return name.casefold() in {known.casefold() for known in (self.name, *self.aliases)}


@dataclass(frozen=True, slots=True)
class Evidence:
    """Words in a source, such as a file or a clip, by their offsets in its text."""

    source: str
    quote: str
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Fact:
    subject: str
    attribute: str
    value: str
    evidence: tuple[Evidence, ...]
    window: Window = ALWAYS
    branch: str = MAIN
    confidence: float = 1.0
    authoritative: bool = False  # declared rather than observed, so no repetition overrules it


class Canon:
    """Facts indexed by subject, on one timeline."""

    def __init__(self, entities: Iterable[Entity], facts: Iterable[Fact], timeline: Timeline) -> None:
        self.entities = tuple(entities)
        self.timeline = timeline
        self._facts: defaultdict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            self._facts[fact.subject].append(fact)

    def find(self, name: str) -> list[Entity]:
        return [entity for entity in self.entities if entity.answers_to(name)]

    def facts(self, subject: str | None = None) -> list[Fact]:
        if subject is None:
            return [fact for facts in self._facts.values() for fact in facts]
        return list(self._facts.get(subject, ()))

    def in_force(self, moment: Moment, subject: str | None = None) -> list[Fact]:
        holds = self.timeline.in_force
        return [fact for fact in self.facts(subject) if holds(fact.window, fact.branch, moment)]
