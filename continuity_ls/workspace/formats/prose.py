"""A manuscript in Markdown or plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from continuity_ls.workspace.documents import Form
from continuity_ls.workspace.formats.headings import (
    BREAK,
    HASHES,
    UNDERLINE,
    Division,
    is_title,
    parse_heading,
    unmarked_heading,
)
from continuity_ls.workspace.formats.scanning import MARKDOWN_COMMENTS, Comments, Line, joined, scan
from continuity_ls.workspace.formats.scenes import Piece, Turn, asides
from continuity_ls.workspace.formats.wording import block, words
from continuity_ls.workspace.formats.wrapping import Wrapping, ends_sentence

QUOTED = re.compile(r"(?:>[ \t]*)+(?:\[![\w -]+\][+-]?)?")

_GUTENBERG_START = re.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG.*", re.MULTILINE)
_GUTENBERG_END = re.compile(r"\*{3} ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg")
_NOT_STORY = re.compile(
    r"[*_(\[ ]*(?:(?:A/N|AN|TODO|FIXME|TW|CW|(?i:author['’]?s notes?|note to self|disclaimer|word count"
    r"|content warnings?))[*_]* ?[:—–-]|Illustration\b|A/N\b)"
    r"|\[\^?[\w-]+\]: |:::|\\\w+(?:\{.*\})?$|\w[\w ]*:: "
)
_BYLINE = re.compile(r"[*_]*(?:(?:[Aa] \w+ )?(?i:by)(?: [A-Z][\w.'’-]*){1,5}[*_]*$|(?i:copyright\b|©))")
_SHORT = 100
_TITLE_PAGE_LINES = 12


def story_start(text: str, start: int) -> int:
    """Where the story begins, after any licence and title page."""
    if licence := _GUTENBERG_START.search(text, start, start + 20_000):
        start = licence.end()
    lines = (line for line in scan(text[: start + 2000], start) if line.text or line.markers)
    for _, line in zip(range(_TITLE_PAGE_LINES), lines, strict=False):
        if _BYLINE.match(line.text):
            start = line.end
        elif line.markers or not is_title(title := words(line.text.lstrip("# "))) or parse_heading(title):
            break
    return start


@dataclass(frozen=True, slots=True)
class ProseReader:
    wrapping: Wrapping
    chapter_level: int  # headings with more hashes than this divide a chapter
    comments: Comments = MARKDOWN_COMMENTS

    @classmethod
    def suiting(cls, sample: Sequence[Line]) -> "ProseReader":
        written = [line.text for line in sample if line.text]
        marks = [HASHES.match(text) for text in written]
        levels = [len(mark[1]) for mark in marks if mark]
        if len(levels) > 1 and marks[0] and marks[1] and levels[1] > levels[0]:
            first = parse_heading(words(written[0][marks[0].end() :]))
            if not first or first.division is Division.PART:
                del levels[0]  # the book's title
        return cls(Wrapping.of(sample), min(levels, default=2))

    def __call__(self, text: str, start: int) -> Iterator[Piece]:
        held: list[Line] = []
        for line in scan(text, start, self.comments):
            if line.text.startswith(">") and (quoted := QUOTED.match(line.text)):
                line = line.after(quoted.end())
            if _GUTENBERG_END.match(line.text):
                break
            if len(held) == 1 and UNDERLINE.match(line.text) and _could_be_heading(held[0].text):
                yield from self._heading(held.pop(), 1 if line.text[0] == "=" else 2)
                yield from asides(line, line.origin)
            elif line.text and not (BREAK.match(line.text) or HASHES.match(line.text)):
                if held and not self._continues(held, line):
                    yield from self._paragraph(held)
                    held = []
                held.append(line)
            elif line.text or line.markers or not line.commented:
                yield from self._paragraph(held)
                held = []
                yield from self._divider(line)
        yield from self._paragraph(held)

    def _continues(self, held: list[Line], line: Line) -> bool:
        if len(held) == 1 and len(held[0].text) < 40 and unmarked_heading(words(held[0].text)):
            return False
        return self.wrapping.joins(held[-1], line)

    def _divider(self, line: Line) -> Iterator[Piece]:
        if hashes := HASHES.match(line.text):
            yield from self._heading(line.after(hashes.end()), len(hashes[1]))
            return
        if line.text:
            yield Turn(line.origin)
        yield from asides(line, line.origin)

    def _heading(self, line: Line, level: int) -> Iterator[Piece]:
        title = block(line.text.rstrip("# "), line.start, Form.HEADING)
        text = title.paragraph.text
        heading = parse_heading(text)
        is_part = heading is not None and heading.division is Division.PART
        opens = level <= self.chapter_level or (heading is not None and heading.division is Division.CHAPTER)
        number = heading.number if heading and not is_part else None
        yield Turn(line.origin, chapter=(text, number) if opens else None)
        yield from asides(line, line.origin)
        yield title

    def _paragraph(self, lines: list[Line]) -> Iterator[Piece]:
        if not lines:
            return
        first = lines[0]
        paragraph = block(joined(lines), first.start)
        if len(lines) == 1 and unmarked_heading(paragraph.paragraph.text):
            yield from self._heading(first, 0)
            return
        for line in lines:
            if line.commented or line.unclosed is not None:
                yield from asides(line, first.origin)
        if not _NOT_STORY.match(first.text):
            yield paragraph


def _could_be_heading(text: str) -> bool:
    return len(text) < _SHORT and not ends_sentence(text)
