"""What is true, when, and on whose word. Nothing here is particular to fiction."""

from canon_store.drift import Change, Observation, Ruling, Verdict, classify
from canon_store.facts import Canon, Entity, Evidence, Fact
from canon_store.timeline import ALWAYS, FIRST, LAST, MAIN, Branch, Event, Moment, Position, Timeline, Window

__all__ = [
    "ALWAYS",
    "FIRST",
    "LAST",
    "MAIN",
    "Branch",
    "Canon",
    "Change",
    "Entity",
    "Event",
    "Evidence",
    "Fact",
    "Moment",
    "Observation",
    "Position",
    "Ruling",
    "Timeline",
    "Verdict",
    "Window",
    "classify",
]
