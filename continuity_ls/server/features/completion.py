"""Completes names, and events and branches in markers. It answers from the last check, without waiting."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from lsprotocol import types

from continuity_ls.project import scenes
from continuity_ls.reading.identity import Cast
from continuity_ls.server.app import server
from continuity_ls.server.buffers import Buffer
from continuity_ls.server.session import Session
from continuity_ls.server.view import View

_MARKER = re.compile(
    r"(?:^|<!--|%%|\[\[|/\*|;)[ \t]*(when|branch|from|pov)::?[ \t]*(?:.* and )?([^;\]%>]*)$", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_][\w'’-]*$")
_MOST = 50
_REACH = 200  # characters before the cursor


@dataclass(frozen=True, slots=True)
class Vocabulary:
    cast: Cast
    values: Mapping[str, list[str]]  # by a marker's key


_vocabularies: WeakKeyDictionary[Session, Vocabulary] = WeakKeyDictionary()


@server.desk.after_check
async def _learn(session: Session) -> None:
    if vocabulary := await session.peek(_vocabulary):
        _vocabularies[session] = vocabulary


def _vocabulary(view: View) -> Vocabulary:
    story = view.story
    values = {
        "when": scenes.times(story),
        "branch": scenes.branches(story),
        "from": scenes.event_names(story),
    }
    return Vocabulary(story.cast, values)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[":"]))
async def complete(params: types.CompletionParams) -> types.CompletionList | None:
    home = await server.shelf.home(params.text_document.uri)
    if home and home.session not in _vocabularies:
        await home.session.caught_up()
    buffer = server.shelf.buffer(params.text_document.uri)
    if not (home and buffer and (vocabulary := _vocabularies.get(home.session))):
        return None
    caret = buffer.ruler.offset(params.position)
    before = re.split(r"[\r\n]", buffer.text[max(caret - _REACH, 0) : caret])[-1]
    if marker := _MARKER.search(before):
        typed, lead = marker[2], " " * before.endswith(":")
        if values := vocabulary.values.get(marker[1].lower()):
            return _list(buffer, caret, typed, [(lead + value, "") for value in values], is_cut=False)
    elif word := _WORD.search(before):
        typed, lead = word[0], ""
    else:
        return None
    if not marker and not typed[0].isupper():  # an ordinary word is not the start of a name
        return types.CompletionList(True, [])
    names = [(lead + name, whose) for name, whose in _names(vocabulary.cast, typed)]
    return _list(buffer, caret, typed, names[:_MOST], is_cut=True)


def _names(cast: Cast, typed: str) -> list[tuple[str, str]]:
    """Names that start as typed, with whose they are; the bible's first. A cue gets capitals."""
    start = typed.casefold()
    likely = (e for e in cast.entities.values() if e in cast.aliases or start in e.name.casefold())
    found = {
        name.upper() if len(typed) > 1 and typed.isupper() else name: entity.name
        for entity in sorted(likely, key=lambda entity: (not entity.in_bible, entity.name))
        if entity.is_named and (entity.in_bible or entity.name != typed)
        for name in (entity.name.split()[0], *cast.names_of(entity), entity.name.split()[-1])
        if name[:1].isupper() and name.casefold().startswith(start)
    }
    return list(found.items())


def _list(
    buffer: Buffer, caret: int, typed: str, choices: Iterable[tuple[str, str]], is_cut: bool
) -> types.CompletionList:
    span = buffer.ruler.range(caret - len(typed), caret)
    items = [
        types.CompletionItem(
            text.strip(),
            kind=types.CompletionItemKind.Reference,
            detail=detail or None,
            sort_text=f"{rank:04}",
            text_edit=types.TextEdit(span, text),
        )
        for rank, (text, detail) in enumerate(choices)
    ]
    return types.CompletionList(is_cut, items)
