"""A first look at a file: enough to give it a role and a place, and to choose how to read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from continuity_ls.workspace.documents import Marker
from continuity_ls.workspace.formats.fountain import ScriptReader, title_page
from continuity_ls.workspace.formats.front_matter import FrontMatter, front_matter
from continuity_ls.workspace.formats.headings import (
    HASHES,
    Division,
    Heading,
    parse_heading,
    unmarked_heading,
)
from continuity_ls.workspace.formats.prose import ProseReader, story_start
from continuity_ls.workspace.formats.scanning import NOVELWRITER_COMMENTS, Line
from continuity_ls.workspace.formats.scenes import Reader
from continuity_ls.workspace.formats.wording import words
from continuity_ls.workspace.formats.wrapping import Wrapping
from continuity_ls.workspace.indexes import index_in
from continuity_ls.workspace.indexes.index import Index
from continuity_ls.workspace.naming import place_of
from continuity_ls.workspace.sections import Sections, sections_of
from continuity_ls.workspace.shapes import Shape, is_foreign, sample_of, shape_of
from continuity_ls.workspace.sources import (
    FOUNTAIN,
    MARKDOWN,
    NOVELWRITER,
    READ_ONLY,
    SPREADSHEET,
    YAML,
    Source,
    suffix_of,
)

_ORDER_KEYS = ("book", "act", "part", "chapter", "episode", "sequence", "scene", "order", "weight")
_CAST_COLUMN = re.compile(r"\b(?:name|character|who|person|place|event|role)s?\b", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:^|[.!?])\W+((?:\w+[^\w.!?]+){5}\w+)")
_PRINTS = 4  # sentences


@dataclass(frozen=True, slots=True)
class Profile:
    """All that roles and order depend on. Coarse, so that few edits change it."""

    shape: Shape = Shape.UNCLEAR
    kind: str = ""  # the `type` in its front matter
    order: tuple[int, ...] = ()  # the numbers in its front matter
    heading: Heading | None = None  # the division that it opens with, without its title
    prints: frozenset[str] = frozenset()  # how its first sentences begin, to tell a copy by
    size: int = 0  # the logarithm of its length
    holds_notes: bool = False  # as well as story
    is_foreign: bool = False
    is_unread: bool = False
    index: Index | None = None


@dataclass(frozen=True, slots=True)
class Survey:
    profile: Profile
    front: FrontMatter = field(default_factory=FrontMatter)
    # How to read it if it proves to be manuscript.
    sections: Sections = field(default_factory=Sections)
    markers: tuple[Marker, ...] = ()
    reader: Reader = field(default_factory=lambda: ProseReader(Wrapping(), chapter_level=1))


def survey(file: str, source: Source) -> Survey:
    text, suffix = source.text, suffix_of(file)
    if source.fault or source.is_pending:
        return Survey(Profile(is_unread=True))
    front = FrontMatter() if suffix in YAML else front_matter(text)
    if index := index_in(file, text, front):
        return Survey(Profile(index=index))
    if suffix in YAML | SPREADSHEET:
        is_cast = suffix in SPREADSHEET and _CAST_COLUMN.search(text, 0, 300)
        return Survey(Profile(Shape.NOTES if is_cast else Shape.UNCLEAR))
    is_fountain = suffix in FOUNTAIN or suffix == ".fdx"
    is_script = is_fountain or (len(text) > 0 and _has_title_page(text, front.end))
    start, markers = title_page(text, front.end) if is_script else (story_start(text, front.end), ())
    sections = sections_of(text, start) if suffix != NOVELWRITER else Sections(range(start, len(text)))
    sample = sample_of(text, sections.story.start, sections.story.stop)
    shape = Shape.SCRIPT if is_fountain else shape_of(sample)
    profile = replace(
        _profile(front, sample, shape, thorough=suffix in READ_ONLY),
        size=len(text).bit_length(),
        holds_notes=bool(sections.notes),
    )
    return Survey(profile, front, sections, front.markers + markers, _reader(suffix, shape, sample))


def _has_title_page(text: str, start: int) -> bool:
    end, _ = title_page(text, start)
    return end > start and shape_of(sample_of(text, end)) is Shape.SCRIPT


def _reader(suffix: str, shape: Shape, sample: Sequence[Line]) -> Reader:
    if suffix == NOVELWRITER:
        return ProseReader(Wrapping(), chapter_level=2, comments=NOVELWRITER_COMMENTS)
    return (
        ScriptReader(in_markdown=suffix in MARKDOWN) if shape is Shape.SCRIPT else ProseReader.suiting(sample)
    )


def _profile(front: FrontMatter, sample: Sequence[Line], shape: Shape, thorough: bool) -> Profile:
    written = [line.text for line in sample if line.text]
    titled = parse_heading(front.value("chaptertitle") or front.title)
    heading = _opening_heading(written) or titled
    return Profile(
        shape,
        kind=front.value("type").lower(),
        order=tuple(number for key in _ORDER_KEYS for number in place_of(front.value(key))),
        heading=heading and replace(heading, title=""),
        prints=_prints(written, thorough),
        is_foreign=is_foreign(sample, shape),
    )


def _heading(text: str) -> Heading | None:
    hashes = HASHES.match(text)
    return parse_heading(words(text[hashes.end() :])) if hashes else unmarked_heading(text.strip("*_"))


def _opening_heading(lines: Sequence[str]) -> Heading | None:
    found = filter(None, map(_heading, lines[:3]))
    return min(found, key=lambda heading: heading.division is not Division.CHAPTER, default=None)


def _prints(lines: Sequence[str], thorough: bool) -> frozenset[str]:
    """An export may have pages of its own before the story, so all that is seen of it counts."""
    first = next(
        (
            i
            for i, text in enumerate(lines[:60])
            if _heading(text) and len("".join(lines[i + 1 : i + 4])) > 150
        ),
        0,
    )
    body = " ".join(text for text in lines[0 if thorough else first :] if len(text) > 30 and text[0] != "#")
    starts = _SENTENCE_START.findall(" " + (body if thorough else body[:1500]).lower())
    return frozenset(re.sub(r"[\W_]", "", start) for start in (starts if thorough else starts[:_PRINTS]))
