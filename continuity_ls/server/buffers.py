"""The editor's open documents, and positions in the units that it counts."""

from dataclasses import dataclass

from lsprotocol import types

from continuity_ls.workspace.lines import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_KEYSTROKES = 2  # an edit of more characters than this was not made by typing


class Ruler:
    """Converts between offsets in a text and the editor's positions."""

    def __init__(self, lines: LineIndex, encoding: str) -> None:
        self.text = lines.text
        self.encoding = encoding
        self._lines = lines
        self._codec, self._width = _CODECS[encoding]

    def edited(self, start: int, end: int, new: str) -> "Ruler":
        return Ruler(self._lines.edited(start, end, new), self.encoding)

    def offset(self, position: types.Position) -> int:
        start, units = self._lines.offset(position.line), position.character
        before = self.text[start : start + units].encode(self._codec, "replace")[: units * self._width]
        return self._lines.offset(position.line, len(before.decode(self._codec, "ignore")))

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        before = self.text[offset - column : offset].encode(self._codec, "replace")
        return types.Position(line, len(before) // self._width)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))


@dataclass(frozen=True, slots=True, eq=False)
class Buffer:
    uri: str  # as the editor spells it
    version: int
    ruler: Ruler
    caret: int = 0  # where the last edit ended
    is_typing: bool = False  # that edit left a word unfinished, for all we know

    @property
    def text(self) -> str:
        return self.ruler.text

    def changed(self, change: types.TextDocumentContentChangeEvent, version: int) -> "Buffer":
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            return Buffer(self.uri, version, Ruler(LineIndex(change.text), self.ruler.encoding), self.caret)
        start, end = sorted(map(self.ruler.offset, (change.range.start, change.range.end)))
        ruler, caret = self.ruler.edited(start, end, change.text), start + len(change.text)
        is_typing = len(change.text) + end - start <= _KEYSTROKES and ruler.text[caret - 1 : caret].isalpha()
        return Buffer(self.uri, version, ruler, caret, is_typing)
