"""A source to a document, by its format and role."""

import unicodedata
from dataclasses import dataclass, replace

from continuity_ls.workspace.documents import Document, Marker, Problem, Role
from continuity_ls.workspace.formats.fountain import ScriptReader, title_page
from continuity_ls.workspace.formats.front_matter import FrontMatter, front_matter, read_yaml
from continuity_ls.workspace.formats.notes import read_note
from continuity_ls.workspace.formats.prose import ProseReader, story_start
from continuity_ls.workspace.formats.scenes import Body, Piece, Reader, read_body, reread_body
from continuity_ls.workspace.profiles import Profile, Shape, sample_of
from continuity_ls.workspace.sources import FOUNTAIN, MARKDOWN, YAML, Source, folders_of, stem_of, suffix_of


@dataclass(frozen=True, slots=True)
class Reading:
    """A document, and what is needed to read it again quickly."""

    document: Document
    body: Body
    reader: Reader | None = None
    start: int = 0


def read_document(file: str, source: Source, role: Role, profile: Profile, old: Reading | None) -> Reading:
    if role is Role.BIBLE:
        return _note(file, source, old)
    text, suffix = source.text, suffix_of(file)
    front = front_matter(text)
    reader: Reader
    markers: tuple[Marker, ...] = ()
    if profile.shape is Shape.SCRIPT:
        start, markers = title_page(text, front.end)
        reader = ScriptReader(in_markdown=suffix in MARKDOWN)
    else:
        start = story_start(text, front.end)
        reader = ProseReader.suiting(sample_of(text, start))
    if old and (old.reader, old.start) == (reader, start):
        body = reread_body(reader, text, start, old.body)
    else:
        body = read_body(reader, text, start, old.body if old else None)
    document = replace(
        _document(file, role, body, front),
        markers=front.markers + markers,
        is_script=profile.shape is Shape.SCRIPT,
    )
    return Reading(document, body, reader, start)


def _note(file: str, source: Source, old: Reading | None) -> Reading:
    text = source.text
    front = read_yaml(text, 0, len(text)) if suffix_of(file) in YAML else front_matter(text)
    names = [unicodedata.normalize("NFC", name) for name in (*folders_of(file), stem_of(file))]
    trail = (*names, front.title) if front.title not in ("", names[-1]) else tuple(names)

    def reader(text: str, _start: int) -> list[Piece]:
        return [*front.fields(trail), *read_note(text, front.end, trail)]

    body = read_body(reader, text, 0, old.body if old else None)
    return Reading(_document(file, Role.BIBLE, body, front), body)


def _document(file: str, role: Role, body: Body, front: FrontMatter) -> Document:
    problems: tuple[Problem, ...] = tuple(replace(p, file=file) for p in (*front.problems, *body.problems))
    comment = ("[[", "]]") if suffix_of(file) in FOUNTAIN else ("<!-- ", " -->")
    return Document(file, role, body.text, body.scenes, body.starts, front.markers, problems, comment=comment)
