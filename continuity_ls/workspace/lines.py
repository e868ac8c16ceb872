"""Offsets to lines and columns, and back. Lines end only at \\n, \\r\\n or \\r."""

import re
from bisect import bisect_right

_LINE_END = re.compile(r"\r\n?|\n")
_STRIDE = 1 << 15


class LineIndex:
    """Lines and columns count from 0, columns in code points.

    Only a checkpoint every few pages is kept, and only as far as has been asked for, so a new index for
    each edit costs little.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._has_returns = "\r" in text
        self._offsets = [0]  # of line starts
        self._lines = [0]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        text = self.text
        offset = max(0, min(offset, len(text)))
        if offset and text.startswith("\r\n", offset - 1):
            offset -= 1
        while self._offsets[-1] + _STRIDE < offset and self._extend():
            pass
        index = bisect_right(self._offsets, offset) - 1
        begin = self._offsets[index]
        start = max(begin, text.rfind("\n", begin, offset) + 1, text.rfind("\r", begin, offset) + 1)
        return self._lines[index] + self._count(begin, start), offset - start

    def offset(self, line: int, column: int = 0) -> int:
        """The offset of a line and column, kept within the line and the text."""
        start = self._start_of(line)
        return min(start + column, self._end_of(start))

    def line(self, line: int) -> str:
        """A line's text, without its line end."""
        start = self._start_of(line)
        return self.text[start : self._end_of(start)]

    def _start_of(self, line: int) -> int:
        line = max(line, 0)
        while self._lines[-1] < line and self._extend():
            pass
        index = bisect_right(self._lines, line) - 1
        start = self._offsets[index]
        for _ in range(line - self._lines[index]):
            if not (end := _LINE_END.search(self.text, start)):
                return len(self.text)
            start = end.end()
        return start

    def _end_of(self, start: int) -> int:
        end = _LINE_END.search(self.text, start)
        return end.start() if end else len(self.text)

    def _extend(self) -> bool:
        begin = self._offsets[-1]
        if not (end := _LINE_END.search(self.text, begin + _STRIDE)):
            return False
        self._lines.append(self._lines[-1] + self._count(begin, end.end()))
        self._offsets.append(end.end())
        return True

    def _count(self, start: int, end: int) -> int:
        count = self.text.count
        lone_returns = count("\r", start, end) - count("\r\n", start, end) if self._has_returns else 0
        return count("\n", start, end) + lone_returns
