"""A marker that names an event or a branch which the story does not have."""

from collections.abc import Iterator

from canon_store import MAIN
from continuity_ls.reading.passages import Setting
from continuity_ls.story import events, placing
from continuity_ls.story.branches import forks
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Marker, Problem


def marker_problems(story: Story) -> list[Problem]:
    found: dict[Problem, None] = {}
    for setting in _marked(story):
        for markers, offset in ((setting.scene.markers, setting.start), (setting.document.markers, 0)):
            for marker in markers:
                for message in _complaints(story, marker):
                    found[
                        Problem(setting.document.file, message, offset + marker.start, offset + marker.end)
                    ] = None
    return list(found)


@derived
def _marked(story: Story) -> list[Setting]:
    return [setting for setting in story.settings if setting.scene.markers or setting.document.markers]


def _complaints(story: Story, marker: Marker) -> Iterator[str]:
    if marker.key == "branch" and marker.value.casefold() not in (MAIN, *forks(story)):
        yield placing.unknown("branch", marker.value, list(forks(story)))
    names = [name for _, name in placing.relations(marker.value)] if marker.key == "when" else []
    for name in [marker.value] if marker.key == "from" else names:
        if placing.find_event(story, name) is None:
            yield placing.unknown("event", name, [event.name for event in events.happenings(story)])
