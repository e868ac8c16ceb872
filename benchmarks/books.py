"""Makes a project of any length out of real books, with a bible and one planted slip."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

LAYOUTS = ("chapters", "one-file")
CANON, SLIP = "green", "violet"
_CHAPTER = 3000  # words
_NOTES = 8


@dataclass(frozen=True)
class Book:
    root: Path
    text: str  # the whole manuscript
    lead: str  # whose eyes are in question
    chapter: str  # the file that holds the slip

    @property
    def note(self) -> str:
        return f"bible/{self.lead}.md"

    @property
    def slip(self) -> str:
        return _slip(self.lead)


def make(root: Path, sources: Sequence[Path], words: int, layout: str) -> Book:
    chapters = list(_chapters(sources, words))
    speakers = Counter(re.findall(r"said ([A-Z][a-z]{3,})[.,]", "\n".join(map(" ".join, chapters))))
    cast = [name for name, _ in speakers.most_common(_NOTES)] or ["Ines"]
    middle = len(chapters) // 2
    chapters[middle].insert(len(chapters[middle]) // 2, _slip(cast[0]))
    texts = ["\n\n".join([f"# Chapter {n}", *chapter, ""]) for n, chapter in enumerate(chapters, 1)]
    parts = texts if layout == "chapters" else ["".join(texts)]
    manuscript = {f"manuscript/{n:03}.md": text for n, text in enumerate(parts, 1)}
    bible = {f"bible/{name}.md": f"# {name}\n\nEyes: {CANON}\n\n{name} cannot swim.\n" for name in cast}
    for file, text in (manuscript | bible).items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_bytes(text.encode())
    return Book(root, "".join(texts), cast[0], list(manuscript)[min(middle, len(parts) - 1)])


def _slip(name: str) -> str:
    return f"{name}'s {SLIP} eyes narrowed."


def _chapters(sources: Sequence[Path], words: int) -> Iterator[list[str]]:
    chapter: list[str] = []
    length = 0
    for paragraph in _paragraphs(sources):
        chapter.append(paragraph)
        length += len(paragraph.split())
        if length >= min(_CHAPTER, words):
            yield chapter
            chapter, length, words = [], 0, words - length
        if words <= 0:
            return
    raise SystemExit(f"The books are {words - length:,} words too short.")


def _paragraphs(sources: Sequence[Path]) -> Iterator[str]:
    """Unwrapped, and without the books' own headings."""
    for source in sources:
        for block in re.split(r"\n\s*\n", source.read_text("utf-8")):
            paragraph = " ".join(block.split())
            if paragraph != paragraph.upper() and not re.match(r"(?i)chapter \w+", paragraph):
                yield paragraph
