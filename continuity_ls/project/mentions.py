"""Where the cast is mentioned: the name at an offset, and every place that names the same one."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.findings import Place
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.names import namings_in
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.story.locate import passage_at, token_at
from continuity_ls.story.story import Story


@dataclass(frozen=True, slots=True)
class Mentioned:
    entity: Entity
    place: Place


def mentioned_at(story: Story, file: str, offset: int) -> Mentioned | None:
    """The name that an offset touches, or else the pronoun or description that it is in."""
    passage = passage_at(story, file, offset)
    for name in names_in(passage) if passage else ():
        if name.place.start <= offset <= name.place.end:
            return name
    token = token_at(story, file, offset)
    return Mentioned(token.entity, Span.over(token).place) if token and token.entity else None


def names_in(passage: Passage) -> Iterator[Mentioned]:
    for naming in namings_in(passage):
        if naming.head.entity:
            yield Mentioned(naming.head.entity, Span.over(*naming.tokens).place)
