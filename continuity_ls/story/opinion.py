"""What a slower reader, such as a model, made of the story when it last read it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from canon_store import LAST, Change, Position
from continuity_ls.findings import Code
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token
from continuity_ls.story.bookmarks import Bookmark

if TYPE_CHECKING:
    from continuity_ls.story.reader import Reader


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Placed(Claim):
    """A claim whose reader has already worked out when it starts to hold, and on which branch."""

    start: Token | Position
    end: Token | Position = LAST
    branch: str = ""  # "" for that of its own words


@dataclass(frozen=True, slots=True)
class Remark:
    """A finding."""

    code: Code
    message: str
    subject: str
    point: str
    confidence: float
    at: Bookmark
    evidence: tuple[Bookmark, ...]
    since: str = ""


@dataclass(frozen=True, slots=True)
class Time:
    """A position in story time. One on the main line counts scenes, so it holds on to its scene's words."""

    position: Position
    scene: Bookmark | None = None

    @classmethod
    def of(cls, reader: "Reader", position: Position) -> "Time":
        if position[0] != 0 or len(position) < 2:
            return cls(position)
        settings = reader.settings[int(position[1]) :: -1]
        opening = next(passage for setting in settings for passage in setting.passages if passage.sentences)
        return cls(position, Bookmark.of(Span.over(*opening.sentences[0].tokens)))

    def find(self, reader: "Reader") -> Position | None:
        if self.scene is None:
            return self.position
        span = self.scene.find(reader)
        return (0, span.passage.setting.order, *self.position[2:]) if span else None


@dataclass(frozen=True, slots=True)
class Note:
    """A fact."""

    aspect: str
    value: str
    at: Bookmark
    stance: Stance
    change: Change
    start: Time | None  # None: where it is told
    end: Time
    branch: str

    def claim(self, reader: "Reader", subject: str) -> Placed | None:
        """None if its words no longer stand."""
        if (span := self.at.find(reader)) is None:
            return None
        start = self.start.find(reader) if self.start else first_word(span)
        if start is None or (end := self.end.find(reader)) is None:
            return None
        return Placed(
            subject=subject,
            aspect=self.aspect,
            value=self.value,
            token=first_word(span),
            span=span,
            stance=self.stance,
            change=self.change,
            start=start,
            end=end,
            branch=self.branch,
        )


@dataclass(frozen=True, slots=True)
class Opinion:
    remarks: tuple[Remark, ...] = ()
    notes: Mapping[str, tuple[Note, ...]] = field(default_factory=dict)  # by subject
    waived: frozenset[Hashable] = frozenset()  # the `wording` of each alarm that was read and not queried

    def claims(self, reader: "Reader", subject: str | None) -> Iterator[Placed]:
        """The facts whose words still stand, about one subject or all."""
        for name in self.notes if subject is None else (subject,):
            yield from filter(None, (note.claim(reader, name) for note in self.notes.get(name, ())))


def wording(at: Span, evidence: Sequence[Span]) -> Hashable:
    """An alarm by its text alone. An edit to its scene, or to a paragraph of its evidence, makes another."""

    def words(span: Span) -> Hashable:
        setting = span.passage.setting
        frame = map(setting.marked, ("when", "branch", "mode", "pov"))
        return setting.document.file, setting.chapter, *frame, span.passage.paragraph, span.start, span.end

    scene = tuple(passage.paragraph for passage in at.passage.setting.passages)
    return scene, at.passage.index, words(at), frozenset(map(words, evidence))


def first_word(span: Span) -> Token:
    tokens = span.passage.tokens
    return next((token for token in tokens if token.end > span.start), tokens[-1])
