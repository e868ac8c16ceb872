"""A file to its documents, by its format and role."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from continuity_ls.workspace.documents import Document, Problem, Role
from continuity_ls.workspace.formats.fields import Trail
from continuity_ls.workspace.formats.fountain import ScriptReader
from continuity_ls.workspace.formats.front_matter import FrontMatter, read_yaml
from continuity_ls.workspace.formats.notes import read_note
from continuity_ls.workspace.formats.scanning import MARKDOWN_COMMENTS, NOVELWRITER_COMMENTS
from continuity_ls.workspace.formats.scenes import Body, Piece, read_body, reread_body
from continuity_ls.workspace.formats.spreadsheet import read_spreadsheet
from continuity_ls.workspace.profiles import Survey
from continuity_ls.workspace.sources import (
    MARKDOWN,
    NOVELWRITER,
    READ_ONLY,
    SPREADSHEET,
    YAML,
    Source,
    folders_of,
    stem_of,
    suffix_of,
)

_NOTHING = Body("")


@dataclass(frozen=True, slots=True)
class Reading:
    """A file's documents, and what is needed to read it again quickly."""

    document: Document
    binder: Trail
    survey: Survey
    story: Body = _NOTHING
    notes: Body = _NOTHING
    inner_notes: Document | None = None  # kept in the same file as the story


def read_file(
    file: str, source: Source, survey: Survey, role: Role, binder: Trail, old: Reading | None
) -> Reading:
    """`binder` is the file's folders and title in a tool that names its files by number."""
    text, suffix = source.text, suffix_of(file)
    title = " › ".join(binder[1:] or binder)
    blank = Document(
        file, role, text, (), (), comment=_comment(suffix, survey), pages=source.pages, title=title
    )
    front = read_yaml(text, 0, len(text)) if suffix in YAML else survey.front
    trail = binder or _trail(file, front)
    if role is Role.BIBLE:
        notes = _notes(suffix, text, front, [range(front.end, len(text))], trail, old)
        document = replace(_filled(blank, notes, front.problems), markers=front.markers)
        return Reading(document, binder, survey, notes=notes)
    story = _story(text, survey, old)
    document = _filled(blank, story, front.problems)
    document = replace(document, markers=survey.markers, is_script=isinstance(survey.reader, ScriptReader))
    if not survey.sections.notes:
        return Reading(document, binder, survey, story)
    notes = _notes(suffix, text, FrontMatter(), survey.sections.notes, (), old)
    return Reading(document, binder, survey, story, notes, _filled(replace(blank, role=Role.BIBLE), notes))


def _story(text: str, survey: Survey, old: Reading | None) -> Body:
    start, reader = survey.sections.story.start, survey.reader
    text = text[: survey.sections.story.stop]
    if old and old.story.scenes and (old.survey.reader, old.survey.sections.story.start) == (reader, start):
        return reread_body(reader, text, start, old.story)
    return read_body(reader, text, start, old.story if old else None)


def _notes(
    suffix: str, text: str, front: FrontMatter, parts: Sequence[range], trail: Trail, old: Reading | None
) -> Body:
    comments = NOVELWRITER_COMMENTS if suffix == NOVELWRITER else MARKDOWN_COMMENTS

    def reader(text: str, _start: int) -> Iterator[Piece]:
        yield from front.fields(trail)
        if suffix in SPREADSHEET:
            yield from read_spreadsheet(text, trail)
            return
        for part in parts:
            yield from read_note(text[: part.stop], part.start, trail, comments)

    return read_body(reader, text, 0, old.notes if old else None)


def _trail(file: str, front: FrontMatter) -> Trail:
    names = [unicodedata.normalize("NFC", name) for name in (*folders_of(file), stem_of(file))]
    return (*names, front.title) if front.title not in ("", names[-1]) else tuple(names)


def _comment(suffix: str, survey: Survey) -> tuple[str, str] | None:
    if suffix in READ_ONLY:
        return None
    if suffix == NOVELWRITER:
        return "% ", ""
    is_fountain = isinstance(survey.reader, ScriptReader) and suffix not in MARKDOWN
    return ("[[", "]]") if is_fountain else ("<!-- ", " -->")


def _filled(blank: Document, body: Body, problems: Sequence[Problem] = ()) -> Document:
    named = tuple(replace(problem, file=blank.file) for problem in (*problems, *body.problems))
    return replace(blank, scenes=body.scenes, starts=body.starts, problems=named)
