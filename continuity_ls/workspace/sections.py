"""Notes kept in the same file as the story, above it or below it."""

import re
from dataclasses import dataclass

from continuity_ls.workspace.formats.fountain import SLUGLINE
from continuity_ls.workspace.formats.headings import Division, parse_heading, unmarked_heading
from continuity_ls.workspace.formats.scanning import Line, scan
from continuity_ls.workspace.formats.wording import words
from continuity_ls.workspace.naming import Sign, sign_of, words_of
from continuity_ls.workspace.shapes import Shape, sample_of, shape_of

_REACH = 40_000  # characters, from either end
_NOTES_WORD = re.compile(
    r"\b(?:notes|characters?|cast|bible|personae|timeline|glossary|world ?building|who)\b", re.I
)
_SHORT_LINE = re.compile(r"\n([^\r\n]{4,40}+)(?![^\r\n])")
_BLURB_LINES = 6


@dataclass(frozen=True, slots=True)
class Sections:
    story: range = range(0)
    notes: tuple[range, ...] = ()


def sections_of(text: str, start: int) -> Sections:
    begin = _end_of_leading_notes(text, start)
    end = _start_of_trailing_notes(text, begin)
    notes = tuple(part for part in (range(start, begin), range(end, len(text))) if part)
    if notes and not _is_story(sample_of(text, begin, end)):
        return Sections(range(start, len(text)))  # notes throughout
    return Sections(range(begin, end), notes)


def _is_story(sample: list[Line]) -> bool:
    first = next((line for line in sample if line.text), None)
    is_chapter = first is not None and parse_heading(_title(first)) is not None
    return is_chapter or shape_of(sample).is_story


def _title(line: Line) -> str:
    return words(line.text.strip("#=-:*_ ")) if len(line.text) < 100 else ""


def _opens_notes(line: Line) -> bool:
    title = _title(line)
    is_named = sign_of(title) is Sign.NOTES and bool(_NOTES_WORD.search(title))
    return is_named and not line.text.endswith(".") and not parse_heading(title)


def _opens_story(line: Line) -> bool:
    title = _title(line)
    heading = parse_heading(title) if line.text.startswith("#") else unmarked_heading(title)
    if heading:
        return heading.division is not Division.NUMBERED or line.text.startswith("#") or not heading.title
    is_named = sign_of(title) is Sign.STORY and len(words_of(title)) <= 2 and not line.text.endswith(".")
    return is_named or bool(SLUGLINE.match(line.text)) or title.startswith("FADE IN")


def _end_of_leading_notes(text: str, start: int) -> int:
    above: list[Line] = []
    is_titled = False
    for line in scan(text[: start + _REACH], start):
        if not line.text:
            continue
        # Notes on each chapter have chapter headings too.
        if _opens_story(line) and not (is_titled and shape_of(sample_of(text, line.origin)) is Shape.NOTES):
            are_notes = is_titled or (len(above) > 1 and shape_of(above) is Shape.NOTES)
            return line.origin if are_notes else start
        is_titled = is_titled or (len(above) < _BLURB_LINES and _opens_notes(line))
        above.append(line)
        if not is_titled and len(above) % _BLURB_LINES == 0 and shape_of(above) is not Shape.NOTES:
            break
    return start


def _start_of_trailing_notes(text: str, begin: int) -> int:
    reach = max(begin + 1, len(text) - _REACH)
    for origin in _likely_titles(text, reach):
        lines = [line for line in scan(text, origin) if line.text]
        is_last = lines and _opens_notes(lines[0]) and not any(map(_opens_story, lines[1:]))
        if is_last and shape_of(lines[1:]) in (Shape.NOTES, Shape.EXPOSITION):
            return origin
    return len(text)


def _likely_titles(text: str, start: int) -> list[int]:
    """Where short lines begin that hold a word for notes. Far quicker than reading every line."""
    return [line.start(1) for line in _SHORT_LINE.finditer(text, start) if _NOTES_WORD.search(line[1])]
