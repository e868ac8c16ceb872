"""Offsets to lines and columns, and back. Lines end only at \\n, \\r\\n or \\r."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

_LINE_END = re.compile(r"\r\n?|\n")


class LineIndex:
    """Lines and columns count from 0, columns in code points. Threads may share one."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _starts(self) -> "array[int]":
        return array("q", [0, *self._starts_within(0, len(self.text))])

    def edited(self, start: int, end: int, new: str) -> "LineIndex":
        """The index of the text with `new` in the place of a stretch. Only its own lines are looked for."""
        after, growth = LineIndex("".join((self.text[:start], new, self.text[end:]))), len(new) + start - end
        # A line end on either side may be half of a \r\n.
        first, last = max(bisect_left(self._starts, start), 1), bisect_right(self._starts, end + 1)
        after._starts = starts = self._starts[:first]
        stop = self._starts[last] + growth if last < len(self._starts) else len(after.text)
        starts.extend(after._starts_within(starts[-1], stop))
        starts.extend([offset + growth for offset in self._starts[last + 1 :]])
        return after

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        offset = max(0, min(offset, len(self.text)))
        if offset and self.text.startswith("\r\n", offset - 1):
            offset -= 1
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]

    def offset(self, line: int, column: int = 0) -> int:
        """The offset of a line and column, kept within the line and the text."""
        start = self._start_of(line)
        return min(start + column, self._end_of(start))

    def line(self, line: int) -> str:
        """A line's text, without its line end."""
        start = self._start_of(line)
        return self.text[start : self._end_of(start)]

    def _start_of(self, line: int) -> int:
        return self._starts[max(line, 0)] if line < len(self._starts) else len(self.text)

    def _end_of(self, start: int) -> int:
        end = _LINE_END.search(self.text, start)
        return end.start() if end else len(self.text)

    def _starts_within(self, start: int, stop: int) -> Iterator[int]:
        return map(re.Match.end, _LINE_END.finditer(self.text, start, stop))
