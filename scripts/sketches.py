"""Reads the model-written, model-labelled sketches in sketches/, which stand for today's prose.

A sketch opens with its cast: `cast: h=Harkness Gwen; o=Obuya`. A line is a paragraph; `***` ends a scene.

    h>o“…”      h speaks to o, here and in the rest of the paragraph; `CUE: h>o…` in a script
    she/h       a pronoun or noun means h; a later "she" with no label means h too
    it/lamp     "it" or "them" means the lamp; with no label, it means no thing

The narrator is `i`.
"""

import re
from pathlib import Path

from litbank import Book, read_passages

from continuity_ls.reading.identity.nouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON
from continuity_ls.reading.identity.things import IS_PLURAL
from continuity_ls.reading.passages import Passage
from continuity_ls.workspace.documents import Form, Paragraph

FOLDER = Path(__file__).with_name("sketches")
LABEL = re.compile(r"/([a-z]+)|(?:^|(?<= ))([a-z]>[a-z])")
NOTHING = "nothing"


def read_sketches(cache: Path) -> list[Book]:
    return [_sketch(path, cache) for path in sorted(FOLDER.glob("*.txt"))]


def _sketch(path: Path, cache: Path) -> Book:
    header, body = path.read_text("utf-8").split("\n\n", 1)
    members = (member.split("=") for member in header.removeprefix("cast: ").split("; "))
    names = {word: key for key, written in members for word in written.split()}
    book = Book(path.stem, is_modern=True)
    latest: dict[str, str] = {}  # by gender
    for scene in body.split("***\n"):
        paragraphs, labels = zip(*map(_unlabelled, scene.splitlines()), strict=True)
        book.settings.append(read_passages(paragraphs, cache))
        for passage, marks in zip(book.settings[-1].passages, labels, strict=True):
            _label(book, passage, marks, names, latest)
    return book


def _unlabelled(line: str) -> tuple[Paragraph, dict[int, str]]:
    """A paragraph, and its labels by offset."""
    cue, speech = found.groups() if (found := re.fullmatch(r"([A-Z]+): (.*)", line)) else ("", line)
    labels, removed = {}, 0
    for label in LABEL.finditer(speech):
        labels[label.start() - removed] = label[1] or label[2]
        removed += len(label[0])
    form = Form.SPEECH if cue else Form.SLUG if line.startswith(("INT.", "EXT.")) else Form.PROSE
    return Paragraph(LABEL.sub("", speech), form, cue), labels


def _label(
    book: Book, passage: Passage, marks: dict[int, str], names: dict[str, str], latest: dict[str, str]
) -> None:
    speaker = addressee = ""
    for token in passage.tokens:
        if ">" in marks.get(token.start, ""):
            speaker, addressee = marks[token.start].split(">")
        if token.quoted:
            book.speakers[token] = speaker
        label = marks.get(token.end, "")
        label = "" if ">" in label else label
        if gender := THIRD_PERSON.get(token.low):
            label = latest[gender] = label or latest[gender]
        elif token.low in FIRST_PERSON:
            label = speaker if token.quoted else "i"
        elif token.low in SECOND_PERSON or token.text == "“":
            label = addressee
        elif token.low in IS_PLURAL:
            label = label or NOTHING
        if label := label or (names.get(token.text.title(), "") if token.text[0].isupper() else ""):
            book.referents[token] = label
