"""A lens on each scene with its place in time and its branch, from which the writer sets them."""

from collections.abc import Iterator
from typing import Any, Literal
from weakref import WeakKeyDictionary

from lsprotocol import types
from pydantic import BaseModel

from continuity_ls.project import scenes
from continuity_ls.reading.passages import Setting
from continuity_ls.server.app import server
from continuity_ls.server.session import Session
from continuity_ls.server.view import View
from continuity_ls.story import chronology
from continuity_ls.story.locate import settings_in

MARK = "continuity.markScene"
_QUESTIONS = {"when": "When does this scene take place?", "branch": "Which branch is this scene in?"}
_NO_CHOICE = {
    "when": "To place a scene, first list the story's events in a note called “timeline”.",
    "branch": "To start a branch, give a note `branch: NAME` and `from: EVENT` in its front matter.",
}

_drawn_from: WeakKeyDictionary[Session, object] = WeakKeyDictionary()


class Marking(BaseModel):
    """A lens may lag behind the text, so its scene is known by its words or, failing that, its place."""

    uri: str
    offset: int
    scene: str  # its title
    key: Literal["when", "branch"]
    value: str | None = None  # without one, the writer is asked


@server.feature(types.TEXT_DOCUMENT_CODE_LENS)
async def lenses(params: types.CodeLensParams) -> list[types.CodeLens] | None:
    if not server.desk.settings.scene_lenses:
        return []
    return await server.ask_at_leisure(params.text_document.uri, lambda view, file: [*_lenses(view, file)])


def marking_command(
    view: View, setting: Setting, key: Literal["when", "branch"], title: str
) -> types.Command:
    marking = Marking(
        uri=view.uri(setting.document.file), offset=setting.start, scene=scenes.title(setting), key=key
    )
    return types.Command(title, command=MARK, arguments=[marking.model_dump(exclude={"value"})])


def can_be_marked(setting: Setting) -> bool:
    return setting.has_text and not setting.in_bible and setting.document.comment is not None


def _lenses(view: View, file: str) -> Iterator[types.CodeLens]:
    timeline = chronology.timeline(view.story)
    for setting in filter(can_be_marked, settings_in(view.story, file)):
        start = view.ruler(file).position(setting.start + setting.scene.blocks[0].start)
        line, when = types.Range(start, start), scenes.time_of(view.story, setting, timeline)
        yield types.CodeLens(line, marking_command(view, setting, "when", f"When: {when}"))
        yield types.CodeLens(
            line, marking_command(view, setting, "branch", f"Branch: {scenes.branch_of(setting)}")
        )


@server.command(MARK)
async def mark_scene(*arguments: Any) -> None:
    marking = Marking.model_validate(arguments[0])
    value = marking.value or await _choose(marking)
    if not value or not scenes.fits_a_marker(value):
        return

    def edited(view: View, file: str) -> types.WorkspaceEdit | None:
        settings = list(filter(can_be_marked, settings_in(view.story, file)))
        alike = [setting for setting in settings if scenes.title(setting) == marking.scene]
        found = alike if len(alike) == 1 else [s for s in alike or settings if s.start == marking.offset]
        if not found:
            return None
        return view.edit([scenes.marking(found[0], marking.key, value)], server.versions_edits)

    if edit := await server.ask(marking.uri, edited):
        await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "Mark the scene"))
    else:
        server.complain("The text has changed, so the scene was not marked. Please choose it again.")


async def _choose(marking: Marking) -> str | None:
    offered = scenes.times if marking.key == "when" else scenes.branches
    choices = await server.ask(marking.uri, lambda view, _: offered(view.story)) or []
    if len(choices) < 2:
        server.complain(_NO_CHOICE[marking.key])
        return None
    question = types.ShowMessageRequestParams(
        types.MessageType.Info, _QUESTIONS[marking.key], [types.MessageActionItem(text) for text in choices]
    )
    chosen = await server.window_show_message_request_async(question)
    return chosen.title if chosen else None


@server.desk.after_check
async def _redraw(session: Session) -> None:
    """An editor asks again after an edit to the document. It must be told of any other cause."""
    if server.can("workspace.code_lens.refresh_support"):
        now = await session.peek(lambda view: (scenes.event_names(view.story), view.project.is_whole))
        causes = now, server.desk.settings.scene_lenses
        if _drawn_from.setdefault(session, causes) != causes:
            _drawn_from[session] = causes
            server.workspace_code_lens_refresh(None)
