"""Paragraphs and scenes as they stand in a story, with what has been read from them.

These are the only mutable objects that checks see. A passage keeps its identity while its words stay the
same, so whatever was concluded from it stays valid wherever edits move it.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING

from continuity_ls.findings import Place
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.workspace.documents import Block, Document, Marker, Paragraph, Role, Scene

if TYPE_CHECKING:
    from continuity_ls.reading.claims import Claim
    from continuity_ls.reading.entities import Entity
    from continuity_ls.reading.identity.names import Naming

_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(eq=False, repr=False)
class Setting:
    """A scene in its place in the story."""

    document: Document
    scene: Scene
    start: int = 0  # its offset in the document
    order: int = 0  # in reading order; the bible comes first
    chapter: int = 0  # as the writer would count it; 0 in the bible
    passages: list["Passage"] = field(default_factory=list)

    @property
    def in_bible(self) -> bool:
        return self.document.role is Role.BIBLE

    @property
    def has_text(self) -> bool:
        return len(self.passages) > bool(self.scene.title)

    def marker(self, key: str) -> Marker | None:
        """The scene's own marker, or else its file's."""
        markers = (*self.scene.markers, *self.document.markers)
        return next((marker for marker in markers if marker.key == key), None)

    def marked(self, key: str) -> str:
        marker = self.marker(key)
        return marker.value if marker else ""


@dataclass(eq=False, repr=False, slots=True)
class Passage:
    """A paragraph in its place in a scene."""

    paragraph: Paragraph
    sentences: list[Sentence]
    setting: Setting
    index: int = 0  # among its scene's passages
    topic: "Entity | None" = None  # in the bible, whom or what the note is about here
    context: Hashable = None  # what the linker knew on reaching it
    context_after: Hashable = None
    asked: tuple[Hashable, ...] = ()  # of the cast, by the linker
    looked_ahead: bool = False  # its links rest on the names in the next few paragraphs
    namings: "list[Naming] | None" = None  # remembered by names.namings_in
    claims: tuple["Claim", ...] = ()
    fault: str = ""  # why no claims could be read from it
    tokens: list[Token] = field(init=False)

    def __post_init__(self) -> None:
        self.tokens = [token for sentence in self.sentences for token in sentence.tokens]
        for sentence in self.sentences:
            sentence.passage = self

    @property
    def block(self) -> Block:
        return self.setting.scene.blocks[self.index]

    @property
    def in_bible(self) -> bool:
        return self.setting.in_bible


@dataclass(frozen=True, slots=True)
class Span:
    """Words of a passage, by their offsets in its text. A negative start takes in a field's name."""

    passage: Passage
    start: int
    end: int

    @classmethod
    def over(cls, *tokens: Token) -> "Span":
        """From the first to the last of some words of one passage."""
        first = tokens[0]
        if len(tokens) == 1:
            return cls(first.passage, first.start, max(0, first.end))
        return cls(first.passage, min(map(_START, tokens)), max(0, *map(_END, tokens)))

    @property
    def text(self) -> str:
        return self.passage.paragraph.text[max(self.start, 0) : self.end]

    @property
    def sentences(self) -> list[Sentence]:
        """Those that the words lie in."""
        return [each for each in self.passage.sentences if Span.over(*each.tokens).overlaps(self)]

    def overlaps(self, other: "Span") -> bool:
        return self.passage is other.passage and self.start < other.end and other.start < self.end

    @property
    def place(self) -> Place:
        """Where the words now stand in their file."""
        setting = self.passage.setting
        start, end = self.passage.block.source(self.start, self.end)
        start, end = setting.start + start, setting.start + end
        return Place(setting.document.file, start, end, setting.document.text[start:end])


def order(token: Token) -> tuple[int, int, int]:
    """A word's place in reading order."""
    passage = token.sentence.passage
    return passage.setting.order, passage.index, token.i


passage_order = attrgetter("setting.order", "index")
