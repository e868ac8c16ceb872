"""Go to definition, references and highlights, across all of someone's names."""

from lsprotocol import types

from continuity_ls.project.mentions import introduction, mentioned_at, places_naming
from continuity_ls.server.app import server
from continuity_ls.server.view import View
from continuity_ls.story.locate import settings_in

_IN_SIGHT = 10_000  # characters on each side of the cursor; editors ask for highlights whenever it moves


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> types.Location | None:
    def introduced(view: View, file: str, offset: int) -> types.Location | None:
        mentioned = mentioned_at(view.story, file, offset)
        place = introduction(view.story, mentioned.entity) if mentioned else None
        return view.location(place) if place else None

    return await server.ask_at(params.text_document.uri, params.position, introduced)


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
async def references(params: types.ReferenceParams) -> list[types.Location] | None:
    def everywhere(view: View, file: str, offset: int) -> list[types.Location]:
        if not (mentioned := mentioned_at(view.story, file, offset)):
            return []
        left_out = None if params.context.include_declaration else introduction(view.story, mentioned.entity)
        places = places_naming(view.story, mentioned.entity)
        return [view.location(place) for place in places if place != left_out]

    return await server.ask_at(params.text_document.uri, params.position, everywhere, whole=True)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
async def highlights(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight] | None:
    return await server.ask_at(params.text_document.uri, params.position, _highlights)


def _highlights(view: View, file: str, offset: int) -> list[types.DocumentHighlight]:
    if not (mentioned := mentioned_at(view.story, file, offset)):
        return []
    nearby = [
        passage
        for setting in settings_in(view.story, file)
        if setting.start - _IN_SIGHT < offset < setting.start + setting.scene.blocks[-1].start + _IN_SIGHT
        for passage in setting.passages
        if abs(setting.start + passage.block.start - offset) < _IN_SIGHT
    ]
    places = places_naming(view.story, mentioned.entity, nearby)
    return [types.DocumentHighlight(view.range(place), types.DocumentHighlightKind.Text) for place in places]
