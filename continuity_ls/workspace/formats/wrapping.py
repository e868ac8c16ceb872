"""Whether a line end is the end of a paragraph, or only the edge of the page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from continuity_ls.workspace.formats.scanning import Line

_SENTENCE_END = re.compile(r"""(?:[.!?…:]|[—–-](?=["”'’]))["”'’»)\]*_]*$""")
_TITLE_END = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St)\.$")
_NARROWEST, _WIDEST = 30, 135


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text, max(len(text) - 6, 0))) and not _TITLE_END.search(text[-5:])


def runs_on(line: Line, following: Line) -> bool:
    """Whether a sentence plainly goes on into the next line."""
    return len(line.text) >= _NARROWEST and following.text[:1].islower() and not ends_sentence(line.text)


@dataclass(frozen=True, slots=True)
class Wrapping:
    """How a file's paragraphs are laid out."""

    width: int = 0  # the column near which lines are broken; 0 if they are not
    spaced: bool = False  # only a blank line ends a paragraph

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Wrapping":
        pairs = [(line, after) for line, after in pairwise(lines) if line.text and after.text]
        broken = sorted(len(line.text) for line, after in pairs if runs_on(line, after))
        full = sum(len(line.text) >= _NARROWEST for line, _ in pairs)
        if not broken or len(broken) * 4 < full or broken[len(broken) // 2] > _WIDEST:
            return cls()
        gaps = sum(bool(line.text) and not after.text for line, after in pairwise(lines))
        return cls(broken[len(broken) // 2] // 5 * 5, spaced=gaps * 20 >= len(pairs))

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word would not have fitted on the line."""
        word = following.text.partition(" ")[0]
        return 0 < self.width <= len(line.text) + len(word) + 1 and len(line.text) <= _WIDEST

    def joins(self, line: Line, following: Line) -> bool:
        if self.spaced or runs_on(line, following):
            return True
        if following.indent > line.indent:
            return False
        return self.is_full(line, following) and not (
            ends_sentence(line.text) and following.text[0] in "\"“‘'"
        )
