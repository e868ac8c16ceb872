"""A file's lines, with comments hidden and their markers picked out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from continuity_ls.workspace.documents import Marker
from continuity_ls.workspace.formats.wording import HIDDEN, words

MARKER_KEYS = ("when", "branch", "from", "pov", "mode")

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_KEY = rf"(?:{'|'.join(MARKER_KEYS)})[ \t]*:"
_MARKER = re.compile(
    rf"(?:^|[;,|])\s*({'|'.join(MARKER_KEYS)})[ \t]*::?[ \t]*(\S.*?)[ \t]*(?=[;,|]\s*{_KEY}|;|\r|$)",
    re.IGNORECASE | re.MULTILINE,
)
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}(?=\w+$)")
_EDGE = " \t\f\v\u00a0\u3000\ufeff" + HIDDEN


@dataclass(frozen=True)
class Comments:
    """A format's comments."""

    opening: re.Pattern[str]
    closers: dict[str, str]
    line_signs: tuple[str, ...] = ()  # what begins a line that is all comment


def _comments(closers: dict[str, str]) -> Comments:
    return Comments(re.compile("|".join(map(re.escape, closers))), closers)


MARKDOWN_COMMENTS = _comments({"<!--": "-->", "%%": "%%", "{>>": "<<}"})
FOUNTAIN_COMMENTS = _comments({"[[": "]]", "/*": "*/", "<!--": "-->"})
NOVELWRITER_COMMENTS = replace(_comments({"<!--": "-->"}), line_signs=("%", "@"))


class Line(NamedTuple):
    origin: int  # where the line begins, indent included
    start: int  # where `text` begins
    text: str
    markers: tuple[Marker, ...] = ()
    commented: bool = False
    unclosed: int | None = None  # where a comment or code block opens and never closes

    @property
    def indent(self) -> int:
        return 0 if self.commented else self.start - self.origin

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, count: int) -> "Line":
        """The line without its first characters."""
        rest = self.text[count:].lstrip(_EDGE)
        return self._replace(start=self.end - len(rest), text=rest)


def scan(text: str, start: int, comments: Comments = MARKDOWN_COMMENTS) -> Iterator[Line]:
    """Lines from `start` on. A comment over several lines makes them one, and a code block is one blank."""
    while start < len(text):
        raw, end = _rest_of_line(text, start)
        if raw.startswith(comments.line_signs):
            line = Line(start, start, "", tuple(_markers(raw[1:], start + 1)), commented=True)
        elif comments.opening.search(raw):
            line, end = _commented(text, start, comments)
        else:
            line = _trimmed(start, raw)
        if line.text[:1] in "`~" and (fence := _FENCE.match(line.text)):
            if (close := text.find(fence[0], end)) < 0:
                line = line._replace(unclosed=line.start)
            else:
                line, end = Line(start, start, ""), _rest_of_line(text, close)[1]
        yield line
        start = end


def joined(lines: Sequence[Line]) -> str:
    """The lines as one source, with spaces in place of whatever stands between them."""
    if len(lines) == 1:
        return lines[0].text
    padded = (line.text.ljust(after.start - line.start) for line, after in pairwise(lines))
    return "".join(padded) + lines[-1].text


def _rest_of_line(text: str, start: int) -> tuple[str, int]:
    match = _LINE.match(text, start)
    assert match  # the pattern matches anywhere
    return match[1], match.end()


def _trimmed(origin: int, raw: str) -> Line:
    rest = raw.lstrip(_EDGE)
    return Line(origin, origin + len(raw) - len(rest), rest.rstrip(_EDGE))


def _commented(text: str, origin: int, comments: Comments) -> tuple[Line, int]:
    shown, markers, position, unclosed = [], [], origin, None
    raw, end = _rest_of_line(text, position)
    while opening := comments.opening.search(text, position, position + len(raw)):
        closer = comments.closers[opening[0]]
        if (close := text.find(closer, opening.end())) < 0:
            unclosed = opening.start()
            break
        markers += _markers(text[opening.end() : close], opening.end())
        shown += [text[position : opening.start()], HIDDEN * (close + len(closer) - opening.start())]
        raw_end, position = position + len(raw), close + len(closer)
        raw, end = (text[position:raw_end], end) if position <= raw_end else _rest_of_line(text, position)
    line = _trimmed(origin, "".join(shown) + raw)
    return line._replace(markers=tuple(markers), commented=True, unclosed=unclosed), end


def _markers(comment: str, start: int) -> list[Marker]:
    if not _MARKER.match(comment):
        return []  # a remark that merely holds such a word
    return [
        Marker(match[1].lower(), marker_value(match[2]), start + match.start(1), start + match.end(2))
        for match in _MARKER.finditer(comment)
    ]


def marker_value(source: str) -> str:
    return words(source).strip("“”")
