"""A note in Markdown or plain text, however its writer lays it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from continuity_ls.workspace.documents import Form
from continuity_ls.workspace.formats import fields, tables
from continuity_ls.workspace.formats.fields import Trail, split_label
from continuity_ls.workspace.formats.headings import BREAK, HASHES, UNDERLINE, is_title
from continuity_ls.workspace.formats.prose import QUOTED
from continuity_ls.workspace.formats.scanning import Comments, Line, joined, scan
from continuity_ls.workspace.formats.scenes import Piece, Turn, asides
from continuity_ls.workspace.formats.wording import block, words
from continuity_ls.workspace.formats.wrapping import Wrapping, ends_sentence, runs_on
from continuity_ls.workspace.limits import DEEPEST_NESTING

BULLET = re.compile(r"(?:[-*+•◦▪‣–—]|\d{1,3}[.)])[ \t]+(?:\[(?P<task>[ xX])\] +)?")

_TAGS = re.compile(r"(?:#[\w/-]+ *)+$")
_BANNER = re.compile(r"[-=*~]{2,} *(?P<title>\w.*?) *[-=*~]{2,}$")
_NAME_LABEL = re.compile(r"(?:character )?name|character|subject", re.IGNORECASE)
# Headings that have no hashes rank below those that do.
_BANNER_LEVEL, _CAPITALS_LEVEL, _BARE_LEVEL, _NAMED_LEVEL = 7, 8, 9, 10
_BLANK = Line(0, 0, "")


def read_note(text: str, start: int, trail: Trail, comments: Comments) -> Iterator[Piece]:
    lines = [_unquoted(line) for line in scan(text, start, comments)]
    yield from _Note(
        [line for line in lines if line.text or line.markers or not line.commented], trail
    ).read()


def _unquoted(line: Line) -> Line:
    if quoted := QUOTED.match(line.text):
        line = line.after(quoted.end())
        return line._replace(origin=line.start)
    return line


@dataclass(slots=True)
class _Note:
    lines: list[Line]
    base: Trail
    position: int = 0
    headings: list[tuple[int, str]] = field(default_factory=list)  # level and words
    parents: list[tuple[int, str]] = field(default_factory=list)  # depth and words, of bullets and lead-ins

    @property
    def trail(self) -> Trail:
        return (*self.base, *(title for _, title in (*self.headings, *self.parents[:DEEPEST_NESTING])))

    def read(self) -> Iterator[Piece]:
        wrapping = Wrapping.of(self.lines)
        while self.position < len(self.lines):
            first = self.position
            pieces = list(self._element(wrapping))
            if pieces and isinstance(pieces[0], Turn):
                yield pieces.pop(0)
            for line in self.lines[first : self.position]:
                yield from asides(line, self.lines[first].origin)
            yield from pieces

    def _ahead(self, count: int = 0) -> Line:
        index = self.position + count
        return self.lines[index] if 0 <= index < len(self.lines) else _BLANK

    def _take(self) -> Line:
        self.position += 1
        return self.lines[self.position - 1]

    def _next_written(self) -> Line:
        return self._ahead() if self._ahead().text else self._ahead(1)

    def _element(self, wrapping: Wrapping) -> Iterator[Piece]:
        opens_passage = not self._ahead(-1).text or bool(BREAK.match(self._ahead(-1).text))
        if self._ahead().text.startswith("|") or (
            "|" in self._ahead().text and tables.RULE.match(self._ahead(1).text)
        ):
            yield from self._table()
            return
        line = self._take()
        if not line.text or BREAK.match(line.text) or _TAGS.match(line.text):
            if self.parents and self.parents[0][0] < 0 and self._ahead(-2).text.rstrip("*_")[-1:] != ":":
                self.parents.clear()
        elif hashes := HASHES.match(line.text):
            yield from self._heading(line.after(hashes.end()), len(hashes[1]))
        elif level := self._unmarked_level(line, opens_passage):
            banner = _BANNER.match(line.text)
            yield from self._heading(
                line._replace(text=line.text[: banner.end(1)]).after(banner.start(1)) if banner else line,
                level,
            )
        else:
            yield from self._paragraph(line, wrapping, opens_passage)

    def _unmarked_level(self, line: Line, opens_passage: bool) -> int:
        """The rank of a heading that has no hashes, or 0 if the line is no heading."""
        title = words(line.text)
        if len(title) > 60 or BULLET.match(line.text) or ends_sentence(title) or title[-1:] in ",;":
            return 0
        if UNDERLINE.match(self._ahead().text) and ":" not in title:
            return 1 if self._ahead().text[0] == "=" else 2
        labelled = split_label(line.text)
        if not self._next_written().text or (labelled and line.text[labelled[1] :]):
            return 0
        if not opens_passage:  # a word processor's notes often have no blank lines
            is_bare = is_title(title) and not labelled and not line.indent
            return _BARE_LEVEL if is_bare and split_label(self._ahead().text) else 0
        if _BANNER.match(line.text) and not labelled:
            return _BANNER_LEVEL
        if title.isupper():
            return _CAPITALS_LEVEL
        is_name = is_title(title) or labelled or (len(title.split()) <= 3 and self._ahead().text)
        return _BARE_LEVEL if is_name and not runs_on(line, self._ahead()) else 0

    def _heading(self, line: Line, level: int) -> Iterator[Piece]:
        source = line.text.rstrip("# ")
        self.parents.clear()
        self._leave(level)
        yield Turn(line.origin, chapter=(words(source), None))
        labelled = split_label(source)
        if labelled and tables.COMMON_KEY.fullmatch(labelled[0]) and source[labelled[1] :]:
            yield from fields.read_line(source, line.start, Form.PROSE, self.trail)
        else:
            yield block(source, line.start, Form.HEADING, trail=self.trail)
            self.headings.append((level, words(source)))

    def _leave(self, level: int) -> None:
        self.headings = [heading for heading in self.headings if heading[0] < level]

    def _table(self) -> Iterator[Piece]:
        rows: list[list[tables.Cell]] = []
        while ("|" in self._ahead().text and not HASHES.match(self._ahead().text)) or not rows:
            line = self._take()
            if not tables.RULE.match(line.text) or not rows:
                rows.append(tables.cells(line))
        yield from tables.read_table(rows, self.trail)

    def _paragraph(self, line: Line, wrapping: Wrapping, opens_passage: bool) -> Iterator[Piece]:
        bullet = BULLET.match(line.text)
        depth = 2 * line.indent + bool(bullet)  # a bullet belongs to the unbulleted line above it
        self.parents = [parent for parent in self.parents if parent[0] < depth]
        lines = [line.after(bullet.end()) if bullet else line]
        while self._continues(lines, wrapping, bool(bullet)):
            lines.append(self._take())
        source, start = joined(lines), lines[0].start
        if bullet and bullet["task"] == " ":
            return
        label, value = split_label(source) or ("", 0)
        if _NAME_LABEL.fullmatch(label) and not bullet:
            self._leave(_NAMED_LEVEL)
        if label and not source[value:]:
            yield from self._lead_in(source, start, label, depth, opens_passage)
            return
        yield from fields.read_line(source, start, Form.ITEM if bullet else Form.PROSE, self.trail)
        if _NAME_LABEL.fullmatch(label) and not bullet:
            self.headings.append((_NAMED_LEVEL, words(source[value:])))
        elif label or bullet or source.endswith(":") or len(source) <= 60:
            is_list_head = bullet or self._ahead().text or source.endswith(":")
            self.parents += [(depth, label or words(source).rstrip(":"))] if is_list_head else []

    def _lead_in(
        self, source: str, start: int, label: str, depth: int, opens_passage: bool
    ) -> Iterator[Piece]:
        """A label with nothing after it: the head of a list, or a field left empty."""
        following = self._next_written()
        is_deeper = 2 * following.indent + bool(BULLET.match(following.text)) > depth
        if is_deeper or (opens_passage and self._ahead().text and not depth % 2):
            form = Form.ITEM if depth % 2 else Form.HEADING
            yield block(source.rstrip(":*_ "), start, form, trail=self.trail)
            self.parents.append((depth if is_deeper else -1, label))

    def _continues(self, lines: list[Line], wrapping: Wrapping, in_bullet: bool) -> bool:
        line, following = lines[-1], self._ahead()
        text = following.text
        if not text or text[0] == "|" or any(mark.match(text) for mark in (BULLET, HASHES, BREAK)):
            return False
        labelled = split_label(text)
        if len(lines) == 1 and line.text.rstrip("*_").endswith("?") and split_label(line.text):
            return not text.rstrip("*_").endswith("?") and (not labelled or labelled[0] == "A")
        if labelled and (text[0].isupper() or text[0] in "*_" or len(labelled[0].split()) < 3):
            return False
        hangs = following.indent > lines[0].indent and (in_bullet or len(line.text) > 40)
        is_wrapped = runs_on(line, following) and (wrapping.width or len(line.text) > 60)
        return bool(hangs or is_wrapped or wrapping.is_full(line, following))
