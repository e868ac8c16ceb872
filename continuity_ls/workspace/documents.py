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
    # (index just after a character, further source characters that spell it), as for an accent or `--`
    tails: tuple[tuple[int, int], ...] = ()

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The scene offsets of `text[start:end]`. A negative start takes in the field's name."""
        if start < 0 and self.label_start is not None:
            return self.label_start, self.source(0, end)[1]
        start = max(start, 0)
        first, last = bisect_left(self.shifts, (start + 1,)), bisect_left(self.shifts, (end,))
        begin = self.start + start + (self.shifts[first - 1][1] if first else 0)
        tail = sum(width for index, width in self.tails if index == end) if self.tails else 0
        return begin, max(begin, self.start + end + tail + (self.shifts[last - 1][1] if last else 0))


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

    @property
    def title(self) -> str:
        """The heading or slugline that it begins with, if any."""
        first = self.blocks[0].paragraph if self.blocks else Paragraph("")
        return first.text if first.form in (Form.HEADING, Form.SLUG) else ""


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that could not be understood. It becomes a `setup` finding."""

    file: str
    message: str
    start: int = 0
    end: int = 0
    unchecked: bool = False  # part of the project went unread because of it


@dataclass(frozen=True, slots=True)
class FileRole:
    file: str
    role: Role
    reason: str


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
    pages: tuple[int, ...] = field(default=(), repr=False)  # where each page begins, in a paged format
    title: str = ""  # what the writer's program calls it, where the file's name is only a number

    def locator(self, offset: int) -> str:
        """Where to look in a file that has no lines of its own, such as "Chapter 2, paragraph 14"."""
        if self.comment is not None or not self.scenes:
            return ""
        index = max(bisect_right(self.starts, offset) - 1, 0)
        scene = self.scenes[index]
        slug = next(
            (block.paragraph.text for block in scene.blocks[:1] if block.paragraph.form is Form.SLUG), ""
        )
        if self.pages:
            place = f"page {bisect_right(self.pages, offset)}"
        else:
            place = f"paragraph {self._paragraph_number(index, offset, within_scene=bool(slug))}"
        return ", ".join(filter(None, (self.title, slug or scene.heading, place)))

    def _paragraph_number(self, index: int, offset: int, within_scene: bool) -> int:
        first = index
        while first and not (within_scene or self.scenes[first].opens_chapter or self.role is Role.BIBLE):
            first -= 1
        passed = sum(
            block.paragraph.form not in (Form.HEADING, Form.SLUG) and start + block.start <= offset
            for start, scene in zip(self.starts[first : index + 1], self.scenes[first:], strict=False)
            for block in scene.blocks
        )
        return max(passed, 1)
