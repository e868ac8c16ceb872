"""The table of lasting states in data/conditions.toml: what starts each, what it rules out, what ends it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from continuity_ls.reading import lexicon, phrases
from continuity_ls.reading.phrases import Phrases

_TOPIC = "conditions"


@dataclass(frozen=True, slots=True, eq=False)
class State:
    name: str  # fit to show: "blind"
    aspect: str
    over: str  # what one is once it has ended: "alive"
    befalls: Phrases
    shown: Phrases
    noted: Phrases
    unless: Phrases
    ends: Phrases
    lifted_by: Phrases
    rules_out: Phrases
    always_rules_out: Phrases
    excuses: frozenset[str]
    parts: frozenset[str]
    silences: bool
    heals: bool
    reliability: float


def words(name: str) -> frozenset[str]:
    return phrases.expanded(_TOPIC, f"<{name}>")


@cache
def states() -> dict[str, State]:
    return {name: _state(name, row) for name, row in lexicon.data(_TOPIC)["states"].items()}


def _state(name: str, row: dict[str, Any]) -> State:
    def listed(key: str) -> Phrases:
        return Phrases(_TOPIC, row.get(key, ""))

    return State(
        name=name,
        aspect=row["aspect"],
        over=row.get("over", "restored"),
        befalls=listed("befalls"),
        shown=listed("shown"),
        noted=listed("noted"),
        unless=listed("unless"),
        ends=listed("ends"),
        lifted_by=listed("lifted_by"),
        rules_out=listed("rules_out"),
        always_rules_out=listed("always_rules_out"),
        excuses=phrases.expanded(_TOPIC, row.get("excuses", "")),
        parts=phrases.expanded(_TOPIC, row.get("parts", "")),
        silences=row.get("silences", False),
        heals=row.get("heals", False),
        reliability=row.get("reliability", 0.95),
    )
