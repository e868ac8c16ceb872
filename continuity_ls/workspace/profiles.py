"""What a file's opening pages show about it. Coarse, so that few edits change it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from continuity_ls.workspace.formats.fields import split_label
from continuity_ls.workspace.formats.fountain import is_script
from continuity_ls.workspace.formats.front_matter import front_matter
from continuity_ls.workspace.formats.headings import (
    HASHES,
    Division,
    Heading,
    parse_heading,
    unmarked_heading,
)
from continuity_ls.workspace.formats.notes import BULLET
from continuity_ls.workspace.formats.prose import story_start
from continuity_ls.workspace.formats.scanning import Line, scan
from continuity_ls.workspace.formats.wording import words
from continuity_ls.workspace.sources import FOUNTAIN, YAML, suffix_of

_SAMPLE = 8000  # characters
_SPEECH = re.compile(r"""[,.?!—-]["”'’»](?:\s|$)""")
_NARRATION = re.compile(r"\b(?:was|were|had|said|did|could|I|my|you)\b")
_EXPOSITION = re.compile(r"\b(?:is|are|has|have|does|can|cannot|lives)\b")


class Shape(Enum):
    STORY = auto()
    SCRIPT = auto()
    NOTES = auto()
    EXPOSITION = auto()  # prose that describes, with no speech
    UNCLEAR = auto()


@dataclass(frozen=True, slots=True)
class Profile:
    shape: Shape = Shape.UNCLEAR
    kind: str = ""  # the `type` in its front matter
    heading: Heading | None = None  # the division that it opens with, without its title


def sample_of(text: str, start: int) -> list[Line]:
    return list(scan(text[: start + _SAMPLE], start))


def profile_of(file: str, text: str) -> Profile:
    if suffix_of(file) in YAML:
        return Profile(Shape.NOTES)
    front = front_matter(text)
    sample = sample_of(text, story_start(text, front.end))
    written = [line.text for line in sample if line.text]
    shape = Shape.SCRIPT if suffix_of(file) in FOUNTAIN or is_script(sample) else _shape(written)
    return Profile(shape, front.value("type").lower(), _opening_heading(written))


def _shape(lines: Sequence[str]) -> Shape:
    body = [line for line in lines if not HASHES.match(line) and not unmarked_heading(line)]
    listed = [line for line in body if line[0] in "|" or BULLET.match(line) or split_label(line[:150])]
    prose = " ".join(body)
    speech = len(_SPEECH.findall(prose))
    if body and sum(map(len, listed)) * 2 > len(prose) and speech * 4 < len(body):
        return Shape.NOTES
    narration, exposition = len(_NARRATION.findall(prose)), len(_EXPOSITION.findall(prose))
    if speech * 600 > len(prose) or narration > 2 * exposition + 1:
        return Shape.STORY
    return Shape.EXPOSITION if exposition > narration and not speech else Shape.UNCLEAR


def _opening_heading(lines: Sequence[str]) -> Heading | None:
    found = []
    for line in lines[:3]:
        hashes = HASHES.match(line)
        found.append(
            parse_heading(words(line[hashes.end() :])) if hashes else unmarked_heading(words(line[:200]))
        )
    best = min(
        filter(None, found), key=lambda heading: heading.division is not Division.CHAPTER, default=None
    )
    return best and Heading(best.division, best.number, "")
