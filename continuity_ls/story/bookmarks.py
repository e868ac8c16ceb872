"""Keeps hold of words through edits, for conclusions that cannot be drawn again on every keystroke."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from continuity_ls.reading.passages import Passage, Span
from continuity_ls.workspace.documents import Paragraph, Role

if TYPE_CHECKING:
    from continuity_ls.story.reader import Reader


@dataclass(eq=False, slots=True)
class Bookmark:
    part: tuple[str, Role]  # of a file
    paragraph: Paragraph
    start: int
    end: int
    _last: Span | None = field(default=None, repr=False)

    @classmethod
    def of(cls, span: Span) -> "Bookmark":
        document = span.passage.setting.document
        return cls((document.file, document.role), span.passage.paragraph, span.start, span.end)

    def find(self, reader: "Reader") -> Span | None:
        """Where the words now stand, or None if they have been changed."""
        last = self._last
        if last and last.passage in reader.index[last.passage.setting]:
            return last
        words = self.paragraph.text[max(self.start, 0) : self.end]
        settings = reader.by_file.get(self.part, ())
        holding = [p for setting in settings for p in setting.passages if words in p.paragraph.text]
        if (passage := max(holding, key=self._likeness, default=None)) is None or not self._likeness(passage):
            return None
        text = passage.paragraph.text
        shift = 0 if text.startswith(words, max(self.start, 0)) else text.index(words) - max(self.start, 0)
        self._last = Span(passage, self.start + shift if self.start >= 0 else self.start, self.end + shift)
        return self._last

    def _likeness(self, passage: Passage) -> float:
        """The share of its paragraph's words that a passage has, or 0 if it is plainly another."""
        if replace(passage.paragraph, text=self.paragraph.text) != self.paragraph:
            return 0
        was, now = set(self.paragraph.text.split()), set(passage.paragraph.text.split())
        share = len(was & now) / len(was | now)
        return share if 2 * len(was & now) >= min(len(was), len(now)) else 0
