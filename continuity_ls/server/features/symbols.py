"""Symbols: a document's chapters and scenes, and across the project, those and the cast."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from continuity_ls.findings import Place
from continuity_ls.project import scenes
from continuity_ls.project.mentions import introduction
from continuity_ls.server.app import server
from continuity_ls.server.view import View
from continuity_ls.story import chronology
from continuity_ls.story.locate import settings_in

_CHAPTER, _SCENE, _CAST = types.SymbolKind.Module, types.SymbolKind.Event, types.SymbolKind.Object
_MOST = 200


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    return await server.ask_at_leisure(params.text_document.uri, _outline)


@server.feature(types.WORKSPACE_SYMBOL)
async def search(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    def matching(view: View) -> list[types.SymbolInformation]:
        found = islice(_everything(view, params.query.casefold()), _MOST)
        return [types.SymbolInformation(view.location(place), name, kind) for name, kind, place in found]

    sessions = await server.shelf.opened()
    return [symbol for session in sessions for symbol in await session.ask(matching) or ()]


def _outline(view: View, file: str) -> list[types.DocumentSymbol]:
    story, ruler = view.story, view.ruler(file)
    settings, timeline = settings_in(story, file), chronology.timeline(story)
    bounds = [*(ruler.position(setting.start) for setting in settings), ruler.position(len(ruler.text))]
    symbols: list[types.DocumentSymbol] = []
    chapter: types.DocumentSymbol | None = None
    for setting, start, end in zip(settings, bounds, bounds[1:], strict=False):
        if not setting.passages:
            continue
        span, line = types.Range(start, end), view.range(scenes.first_line(setting))
        if setting.in_bible:
            topic = setting.passages[0].topic
            if name := setting.scene.title or (topic and topic.name):
                symbols.append(types.DocumentSymbol(name, _CAST if topic else _CHAPTER, span, line))
            continue
        if setting.scene.opens_chapter and setting.scene.heading:
            symbols.append(chapter := types.DocumentSymbol(setting.scene.heading, _CHAPTER, span, line))
        if setting.has_text:
            when = scenes.time_of(story, setting, timeline)
            scene = types.DocumentSymbol(scenes.title(setting), _SCENE, span, line, detail=when)
            if chapter:
                chapter.children = [*(chapter.children or ()), scene]
                chapter.range = types.Range(chapter.range.start, end)
            else:
                symbols.append(scene)
    return symbols


def _everything(view: View, query: str) -> Iterator[tuple[str, types.SymbolKind, Place]]:
    story = view.story
    for entity in sorted(story.cast.entities.values(), key=lambda entity: (not entity.in_bible, entity.name)):
        names = [name for name in story.cast.names_of(entity) if query in name.casefold()]
        if entity.is_named and names and (place := introduction(story, entity)):
            yield entity.name if names[0] == entity.name else f"{entity.name} ({names[0]})", _CAST, place
    for setting in story.settings:
        if setting.passages and not setting.in_bible:
            heading = setting.scene.heading if setting.scene.opens_chapter else ""
            for name, kind in ((heading, _CHAPTER), (scenes.title(setting) * setting.has_text, _SCENE)):
                if name and query in name.casefold():
                    yield name, kind, scenes.first_line(setting)
