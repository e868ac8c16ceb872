"""What a slower reader, such as a model, made of the story when it last read it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from canon_store import Change, Position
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
class Note:
    """A fact."""

    aspect: str
    value: str
    at: Bookmark
    stance: Stance
    change: Change
    start: Position | None  # None: where it is told
    branch: str


@dataclass(frozen=True, slots=True)
class Opinion:
    remarks: tuple[Remark, ...] = ()
    notes: Mapping[str, tuple[Note, ...]] = field(default_factory=dict)  # by subject

    def claims(self, reader: "Reader", subject: str | None) -> Iterator[Placed]:
        """The facts whose words still stand, about one subject or all."""
        for name in self.notes if subject is None else (subject,):
            for note in self.notes.get(name, ()):
                if span := note.at.find(reader):
                    yield Placed(
                        subject=name,
                        aspect=note.aspect,
                        value=note.value,
                        token=first_word(span),
                        span=span,
                        stance=note.stance,
                        change=note.change,
                        start=note.start or first_word(span),
                        branch=note.branch,
                    )


def first_word(span: Span) -> Token:
    tokens = span.passage.tokens
    return next((token for token in tokens if token.end > span.start), tokens[-1])
