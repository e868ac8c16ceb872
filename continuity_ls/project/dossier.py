"""What is known of one person or thing at a point in the story."""

from dataclasses import dataclass
from typing import Literal

from canon_store import Fact, Moment, Timeline
from continuity_ls.findings import Place
from continuity_ls.project.records import place_of
from continuity_ls.story import canon
from continuity_ls.story.story import Story

Tense = Literal["now", "earlier", "later"]


@dataclass(frozen=True, slots=True)
class Entry:
    attribute: str
    value: str
    tense: Tense  # whether it holds here, no longer does, or does not yet
    when: str  # "throughout", "since chapter 2"
    source: Place


def dossier(story: Story, name: str, moment: Moment) -> list[Entry]:
    """The facts about a subject that hold at a moment, then those that did, then those that will."""
    known = canon.canon(story, name)
    entries = [
        Entry(
            fact.attribute,
            fact.value,
            tense,
            canon.describe_window(story, fact.window),
            place_of(fact.evidence[0]),
        )
        for fact in known.facts()
        if (tense := _tense(fact, moment, known.timeline))
    ]
    return sorted(entries, key=lambda entry: ("now", "earlier", "later").index(entry.tense))


def _tense(fact: Fact, moment: Moment, timeline: Timeline) -> Tense | None:
    """None for a fact of another branch."""
    if timeline.in_force(fact.window, fact.branch, moment):
        return "now"
    if not timeline.in_force(fact.window, fact.branch, Moment.at(fact.window.start, moment.branch)):
        return None
    return "later" if fact.window.start > moment.earliest else "earlier"
