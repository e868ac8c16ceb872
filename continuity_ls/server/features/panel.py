"""For an editor's own furniture: the `continuity/status` notification and the `continuity/story` request."""

from typing import Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from canon_store import Moment
from continuity_ls.project import scenes
from continuity_ls.project.dossier import dossier
from continuity_ls.project.mentions import introduction, names_in
from continuity_ls.project.records import Record
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.passages import Span
from continuity_ls.server.app import server
from continuity_ls.server.session import Session
from continuity_ls.server.view import View
from continuity_ls.story import canon, chronology, events
from continuity_ls.story.locate import passage_at

_MOST = 15  # of the cast
_NEARBY = 40  # paragraphs on each side, in a long scene

_told: WeakKeyDictionary[Session, Record] = WeakKeyDictionary()


@server.desk.on_progress
def _tell(session: Session) -> None:
    status = {
        "root": session.root_uri,
        "isStory": session.is_story,
        "engine": "claude" if session.opinion else "offline",
        "progress": session.progress,
        "fault": session.fault,
    }
    if server.handshake.status and _told.get(session) != status:
        _told[session] = status
        server.protocol.notify("continuity/status", status)


@server.desk.after_check
async def _checked(session: Session) -> None:
    _tell(session)


@server.feature("continuity/story")
async def story_at(params: Any) -> Record | None:
    position = types.Position(params.position.line, params.position.character)
    return await server.ask_at(params.textDocument.uri, position, _story_at)


def _story_at(view: View, file: str, offset: int) -> Record | None:
    story = view.story
    passage, moment = passage_at(story, file, offset), canon.moment_at(story, file, offset)
    if not passage or not moment:
        return None
    setting = passage.setting
    nearby = setting.passages[max(passage.index - _NEARBY, 0) : passage.index + _NEARBY]
    present = dict.fromkeys(name.entity for name in names_in(story, nearby))
    noted = [entity for _, entity in sorted(story.cast.entities.items()) if entity.in_bible]
    cast = sorted(dict.fromkeys([*present, *noted]), key=lambda entity: entity.kind is not Kind.PERSON)
    when = (
        "the whole book" if setting.in_bible else scenes.time_of(story, setting, chronology.timeline(story))
    )
    return {
        "when": when,
        "branch": moment.branch,
        "cast": [_member(view, entity, moment) | {"inScene": entity in present} for entity in cast[:_MOST]],
        "timeline": _timeline(view, moment),
    }


def _member(view: View, entity: Entity, moment: Moment) -> Record:
    place = introduction(view.story, entity)
    facts = [
        {
            "attribute": entry.attribute,
            "value": entry.value,
            "tense": entry.tense,
            "when": entry.when,
            "location": view.location(entry.source),
        }
        for entry in dossier(view.story, entity.name, moment)
    ]
    return {
        "name": entity.name,
        "kind": entity.kind,
        "location": place and view.location(place),
        "facts": facts,
    }


def _timeline(view: View, moment: Moment) -> list[Record]:
    listed = []
    for event in events.happenings(view.story):
        position = chronology.position(view.story, event.anchor)
        source = Span(event.passage, 0, len(event.passage.paragraph.text)).place
        is_past = position <= moment.latest
        listed.append({"name": event.name, "isPast": is_past, "location": view.location(source)})
    return listed
