"""Finds a moment of the story from the words that a writer would ask for it in."""

from canon_store import MAIN, Moment
from continuity_ls.engine import Engine
from continuity_ls.story import canon, events, placing
from continuity_ls.story.branches import forks
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.lines import LineIndex


def moment(engine: Engine, at: str | None, branch: str | None = None) -> Moment:
    """The moment of FILE:LINE, "before EVENT" or "after EVENT"; by default, the end of what is written."""
    found = _moment(engine, at) if at else canon.end()
    if branch and branch.casefold() not in (MAIN, *forks(engine.story)):
        raise WorkspaceError(placing.unknown("branch", branch, list(forks(engine.story))))
    return Moment(found.earliest, found.latest, branch.casefold()) if branch else found


def _moment(engine: Engine, at: str) -> Moment:
    story = engine.story
    file, _, line = at.replace("\\", "/").rpartition(":")
    if line.isdecimal():
        lines = LineIndex(engine.snapshot.text(file))
        line_end = lines.offset(int(line) - 1, len(lines.text))
        if found := canon.moment_at(story, file, line_end):
            return found
        raise WorkspaceError(
            placing.unknown("file", file, [document.file for document in engine.snapshot.documents])
        )
    if found := canon.moment_of(story, at):
        return found
    for _, name in placing.relations(at):
        if placing.find_event(story, name) is None:
            raise WorkspaceError(
                placing.unknown("event", name, [event.name for event in events.happenings(story)])
            )
    raise WorkspaceError(f"“{at}” is not a time. Give FILE:LINE, “before EVENT” or “after EVENT”.")
