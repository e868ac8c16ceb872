"""A scene as the writer sees it: its name, its place in time, its branch, and the markers that set them."""

import re

from canon_store import MAIN, Timeline
from continuity_ls.findings import Edit, Place
from continuity_ls.reading.passages import Setting, Span
from continuity_ls.repair.propose import marker_edit
from continuity_ls.story import chronology, events, placing
from continuity_ls.story.branches import forks
from continuity_ls.story.story import Story

NOW = "now"
_OPENING = 6  # words


def title(setting: Setting) -> str:
    """Its own heading or slugline, or else its first words."""
    if setting.scene.title and not (setting.scene.opens_chapter and setting.has_text):
        return setting.scene.title
    words = setting.passages[min(bool(setting.scene.title), len(setting.passages) - 1)].paragraph.text.split()
    return " ".join(words[:_OPENING]) + "…" * (len(words) > _OPENING)


def first_line(setting: Setting) -> Place:
    passage = setting.passages[0]
    return Span(passage, 0, len(passage.paragraph.text)).place


def time_of(story: Story, setting: Setting, timeline: Timeline) -> str:
    """ "before the flood", "flashback", or on the main line, "now, after “The vote”"."""
    if era := placing.era(story, setting):
        return setting.marked("when") or era.name
    opening = setting.passages[0].sentences
    last = timeline.last_event(chronology.position(story, opening[0].root)) if opening else None
    return setting.marked("when") or (f"{NOW}, after “{last.name}”" if last else NOW)


def branch_of(setting: Setting) -> str:
    return setting.marked("branch") or MAIN


def event_names(story: Story) -> list[str]:
    """The timeline's events, as a marker would name them."""
    return [_in_a_phrase(event.name) for event in events.happenings(story) if fits_a_marker(event.name)]


def times(story: Story) -> list[str]:
    return [NOW, *(f"{relation} {name}" for name in event_names(story) for relation in ("before", "after"))]


def branches(story: Story) -> list[str]:
    return [MAIN, *filter(fits_a_marker, forks(story))]


def fits_a_marker(value: str) -> bool:
    return bool(value.strip()) and not re.search(r"[<>\[\]%;\r\n]", value)


def marking(setting: Setting, key: str, value: str) -> Edit:
    """Rewrite the scene's own marker, or give it one."""
    for marker in setting.scene.markers:
        if marker.key == key and marker.start >= 0:
            start, end, document = setting.start + marker.start, setting.start + marker.end, setting.document
            return Edit(Place(document.file, start, end, document.text[start:end]), f"{key}: {value}")
    return marker_edit(setting, key, value)


def _in_a_phrase(name: str) -> str:
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name
