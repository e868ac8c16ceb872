"""Keeps hold of words through edits, for conclusions that cannot be drawn again on every keystroke.

A bookmark holds nothing of the story that it was made in, so any engine can look it up, on any thread.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from continuity_ls.reading.passages import Passage, Setting, Span, passage_order
from continuity_ls.workspace.documents import Document, Paragraph, Role

if TYPE_CHECKING:
    from continuity_ls.story.reader import Reader

Offsets = Mapping[Paragraph, Sequence[int]]  # where each paragraph stands in its document
_LIKENESS = 0.5  # the share of their words that two drafts of a paragraph have in common


@dataclass(frozen=True, slots=True, eq=False)
class Bookmark:
    part: tuple[str, Role]  # of a file
    paragraph: Paragraph
    start: int
    end: int
    sentence: str
    keys: tuple[str, ...]  # its words, as the index knows them
    frame: tuple[str, ...]
    rank: int  # among the paragraphs that read exactly alike
    fellows: Offsets = field(repr=False)

    @classmethod
    def of(cls, span: Span) -> "Bookmark":
        passage, setting = span.passage, span.passage.setting
        tokens = [t for t in passage.tokens if t.start < span.end and t.end > span.start] or passage.tokens
        fellows = _offsets(setting.document)
        return cls(
            part=_part(setting),
            paragraph=passage.paragraph,
            start=span.start,
            end=span.end,
            sentence=Span.over(*tokens[0].sentence.tokens).text,
            keys=tuple(token.low for token in tokens),
            frame=_frame(setting),
            rank=fellows[passage.paragraph].index(setting.start + passage.block.start),
            fellows=fellows,
        )

    def find(self, reader: "Reader") -> Span | None:
        """Where the words now stand. None if they have changed, or their scene has been moved in time."""
        start = max(self.start, 0)
        words = self.paragraph.text[start : self.end]
        rarest = min((reader.index[key] for key in self.keys), key=len)
        passage = self._among([p for p in rarest if words in p.paragraph.text])
        if passage is None or _frame(passage.setting) != self.frame:
            return None
        shift = self._shift(passage.paragraph.text, words, start)
        return Span(passage, self.start + shift if self.start >= 0 else self.start, self.end + shift)

    def _among(self, holding: list[Passage]) -> Passage | None:
        twins = len(self.fellows[self.paragraph])
        holding = [passage for passage in holding if _part(passage.setting) == self.part]
        kin = [passage for passage in holding if passage.paragraph == self.paragraph]
        if len(kin) < twins:
            kin += (passage for passage in holding if self._became(passage.paragraph))
        return sorted(kin, key=passage_order)[self.rank] if len(kin) >= twins else None

    def _became(self, paragraph: Paragraph) -> bool:
        """Whether a paragraph is a new draft of ours, rather than another that has the same words."""
        if paragraph in self.fellows or replace(paragraph, text=self.paragraph.text) != self.paragraph:
            return False
        was, now = set(self.paragraph.text.split()), set(paragraph.text.split())
        return self.sentence in paragraph.text or len(was & now) >= _LIKENESS * len(was | now)

    def _shift(self, text: str, words: str, start: int) -> int:
        if text.startswith(words, start):
            return 0
        moved = text.find(words, max(text.find(self.sentence), 0))
        return (moved if moved >= 0 else text.index(words)) - start


def _part(setting: Setting) -> tuple[str, Role]:
    return setting.document.file, setting.document.role


def _frame(setting: Setting) -> tuple[str, ...]:
    return tuple(map(setting.marked, ("when", "branch", "mode")))


@lru_cache(maxsize=8)
def _offsets(document: Document) -> Offsets:
    offsets = defaultdict(list)
    for start, scene in zip(document.starts, document.scenes, strict=True):
        for block in scene.blocks:
            offsets[block.paragraph].append(start + block.start)
    return dict(offsets)
