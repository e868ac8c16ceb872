"""What some lines of text look like: a story, a script or notes; English or not."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from continuity_ls.workspace.formats.fields import split_label
from continuity_ls.workspace.formats.fountain import is_script
from continuity_ls.workspace.formats.headings import BREAK, HASHES, parse_heading, unmarked_heading
from continuity_ls.workspace.formats.notes import BULLET
from continuity_ls.workspace.formats.scanning import Line, scan

_SAMPLE = 8000  # characters
_SPEECH = re.compile(r"""[,.?!—-]["”'’»](?:\s|$)""")
_WORD = re.compile(r"[^\W\d_]+")
_NARRATION = frozenset({"was", "were", "had", "said", "says", "did", "could", "I", "my", "me", "you"})
_EXPOSITION = frozenset({"is", "are", "has", "have", "does", "can", "cannot", "lives"})
# Common in any English prose, and rare in its neighbours.
_ENGLISH = re.compile(
    r"\b(?:the|and|of|that|with|she|you|his|it|not|they|this|but|are|from|my|what|him|were|her|their|been"
    r"|said|into|who|when|would|could|[a-z]{2,}[^\Wh]ed|[a-z]{4,}ly)\b"
)


class Shape(Enum):
    SCRIPT = auto()
    DIALOGUE = auto()  # prose in which people speak
    NARRATION = auto()
    UNCLEAR = auto()
    EXPOSITION = auto()  # prose that describes
    NOTES = auto()
    EMPTY = auto()

    @property
    def is_story(self) -> bool:
        return self in (Shape.SCRIPT, Shape.DIALOGUE, Shape.NARRATION)

    @property
    def has_speech(self) -> bool:
        return self in (Shape.SCRIPT, Shape.DIALOGUE)


def sample_of(text: str, start: int, end: int = sys.maxsize) -> list[Line]:
    return list(scan(text[: min(start + _SAMPLE, end)], start))


def shape_of(sample: Sequence[Line]) -> Shape:
    if is_script(sample):
        return Shape.SCRIPT
    written = [line.text for line in sample if line.text and not BREAK.match(line.text)]
    body = [text for text in written if not HASHES.match(text) and not unmarked_heading(text)]
    if not body:
        return Shape.EMPTY
    prose = " ".join(body)
    speech = sum(bool(_SPEECH.search(text)) for text in body if not BULLET.match(text))
    listed = sum(len(text) for text in body if _is_listed(text))
    subheadings = sum(text.startswith("##") and not parse_heading(text.lstrip("# ")) for text in written)
    if (listed * (5 if subheadings > 3 else 2) > len(prose) or subheadings > 10) and speech * 4 < len(body):
        return Shape.NOTES
    words = Counter(prose.split())
    narration, exposition = (sum(words[word] for word in kind) for kind in (_NARRATION, _EXPOSITION))
    if speech * 1200 > len(prose) and (narration >= exposition or speech * 4 >= len(body)):
        return Shape.DIALOGUE
    if narration > exposition:
        return Shape.NARRATION
    return Shape.EXPOSITION if exposition > narration else Shape.UNCLEAR


def is_foreign(sample: Sequence[Line], shape: Shape) -> bool:
    """Whether text is plainly not English. Terse notes lack its little words too, so they prove less."""
    text = " ".join(line.text for line in sample[:60])[:1500]
    if len(_ENGLISH.findall(text.lower())) * 30 > text.count(" "):
        return False
    words = _WORD.findall(text)
    if sum(len(word) for word in words if word[0] > "\u036f") * 2 > len(text) > 20:
        return True
    return shape is not Shape.NOTES and len({word for word in words if word.islower()}) >= 20


def _is_listed(text: str) -> bool:
    if text[0] == "|" or " | " in text or (BULLET.match(text) and text[0] not in "—–"):
        return True
    labelled = split_label(text[:120]) if text[0] not in "\"“‘'" and not text[0].islower() else None
    return labelled is not None and len(labelled[0]) < 50
