"""The shape that every format is read into.

Offsets nest: a block's are relative to its scene, and a scene's to its document. So an edit leaves every
other scene equal to what it was, and nothing that was read from those scenes has to be read again.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from enum import StrEnum


class Role(StrEnum):
    MANUSCRIPT = "manuscript"
    BIBLE = "bible"
    IGNORED = "ignored"


class Form(StrEnum):
    PROSE = "prose"  # also a script's action
    HEADING = "heading"
    SLUG = "slug"  # a script's scene heading, transition or SUPER
    SPEECH = "speech"  # a script's dialogue, without its cue or parentheticals
    ITEM = "item"  # a bullet or numbered line of a note
    FIELD = "field"  # the value of a field, table cell or front-matter key


@dataclass(frozen=True, slots=True)
class Paragraph:
    """The words of a paragraph, the same however the file was saved.

    `text` is in NFC with single spaces and no markup or comments. Speech stands between “ and ”, whatever
    marks the writer used; quotations within it between ‘ and ’; an apostrophe is always '.
    """

    text: str
    form: Form = Form.PROSE
    speaker: str = ""  # a script's cue, without extensions such as (V.O.)
    aside: str = ""  # the cue's extensions and parentheticals
    label: str = ""  # a field's name, as written
    trail: tuple[str, ...] = ()  # in a note: folders, title, headings, row or parent bullet; outermost first


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, and where its words stand in its scene."""

    paragraph: Paragraph
    start: int
    # (index in the paragraph's text, extra source characters skipped before that index), ascending
    shifts: tuple[tuple[int, int], ...] = ()
    label_start: int | None = None  # where a field's name begins, if it stands just before the value

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The scene offsets of `text[start:end]`. A negative start takes in the field's name."""
        if start < 0 and self.label_start is not None:
            return self.label_start, self.source(0, end)[1]
        start = max(start, 0)
        first = bisect_right(self.shifts, start, key=lambda shift: shift[0])
        last = bisect_left(self.shifts, end, key=lambda shift: shift[0])
        begin = self.start + start + (self.shifts[first - 1][1] if first else 0)
        return begin, max(begin, self.start + end + (self.shifts[last - 1][1] if last else 0))


@dataclass(frozen=True, slots=True)
class Marker:
    """`when`, `branch`, `from`, `pov` or `mode`, and where it is written."""

    key: str
    value: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Scene:
    """A run of paragraphs with one place in time. A heading, break, slugline or marker starts a new one."""

    blocks: tuple[Block, ...]
    markers: tuple[Marker, ...] = ()
    heading: str = ""  # of the chapter that it is in, as written
    chapter: int | None = None  # the number that the heading gives, if any
    opens_chapter: bool = False


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that could not be understood. It becomes a `setup` finding."""

    file: str
    message: str
    start: int = 0
    end: int = 0
    unchecked: bool = False  # part of the project went unread because of it


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    file: str  # relative to the project, with forward slashes
    role: Role
    text: str = field(repr=False)  # as the editor has it, line ends included
    scenes: tuple[Scene, ...] = field(repr=False)
    starts: tuple[int, ...] = field(repr=False)  # each scene's offset in `text`
    markers: tuple[Marker, ...] = ()  # from front matter, for every scene; offsets are in `text`
    problems: tuple[Problem, ...] = ()
    is_script: bool = False
    comment: tuple[str, str] | None = ("<!-- ", " -->")  # how to write a marker; None if never written to
