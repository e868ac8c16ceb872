"""Where the cast is mentioned: the name at an offset, and every place that names the same one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from continuity_ls.findings import Place
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.names import namings_in
from continuity_ls.reading.passages import Passage, Span, passage_order
from continuity_ls.story.index import Mention
from continuity_ls.story.locate import passage_at, token_at
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Form

_CUE_REACH = 200  # characters from a cue to its speech


@dataclass(frozen=True, slots=True)
class Mentioned:
    entity: Entity
    place: Place


def mentioned_at(story: Story, file: str, offset: int) -> Mentioned | None:
    """The name that an offset touches, or else the pronoun or description that it is in."""
    if name := name_at(story, file, offset):
        return name
    token = token_at(story, file, offset)
    return Mentioned(token.entity, Span.over(token).place) if token and token.entity else None


def name_at(story: Story, file: str, offset: int) -> Mentioned | None:
    passage = passage_at(story, file, offset)
    nearby = passage.setting.passages[passage.index : passage.index + 2] if passage else []  # a cue leads
    return next(
        (name for name in names_in(story, nearby) if name.place.start <= offset <= name.place.end), None
    )


def names_in(story: Story, passages: Iterable[Passage]) -> Iterator[Mentioned]:
    """The names in some passages, a script's cues among them."""
    for passage in passages:
        if cue := _cue(story, passage):
            yield cue
        for naming in namings_in(passage):
            if naming.head.entity:
                yield Mentioned(naming.head.entity, Span.over(*naming.tokens).place)


def places_naming(story: Story, entity: Entity, passages: Iterable[Passage] | None = None) -> Iterator[Place]:
    """Where one of the cast is named, by any alias, in reading order."""
    names = names_in(story, _passages_of(story, entity) if passages is None else passages)
    return (name.place for name in names if name.entity.name == entity.name)


def notes_on(story: Story, entity: Entity) -> list[Passage]:
    """The passages of the bible that are about one of the cast."""
    passages = (passage for setting in story.bible() for passage in setting.passages)
    return [passage for passage in passages if passage.topic and passage.topic.name == entity.name]


def introduction(story: Story, entity: Entity) -> Place | None:
    """The note on one of the cast, or where the name first appears."""
    if notes := notes_on(story, entity):
        first = next((passage for passage in notes if passage.paragraph.form is Form.HEADING), notes[0])
        return Span(first, -1, len(first.paragraph.text)).place
    return next(places_naming(story, entity), None)


def _passages_of(story: Story, entity: Entity) -> list[Passage]:
    index = story.reader.index
    words = re.findall(r"\w+", " ".join(story.cast.names_of(entity)).lower())
    speeches = (passage for word in words for passage in index[word] if passage.paragraph.speaker)
    return sorted({*index[Mention(entity.name)], *speeches}, key=passage_order)


def _cue(story: Story, passage: Passage) -> Mentioned | None:
    setting, speaker = passage.setting, passage.paragraph.speaker
    entity = story.cast.named(speaker) if speaker else None
    if not entity:
        return None
    end, text = setting.start + passage.block.start, setting.document.text
    above = setting.passages[passage.index - 1] if passage.index else None
    begin = Span(above, 0, len(above.paragraph.text)).place.end if above else setting.start
    start = text.rfind(speaker, max(begin, end - _CUE_REACH), end)
    return (
        Mentioned(entity, Place(setting.document.file, start, start + len(speaker), speaker))
        if start >= 0
        else None
    )
