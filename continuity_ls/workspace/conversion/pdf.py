"""A script or novel in PDF, with its paragraphs rebuilt from where the lines stand."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2

from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.formats.fountain import is_script, leads_to_speech
from continuity_ls.workspace.formats.headings import unmarked_heading
from continuity_ls.workspace.formats.scanning import scan
from continuity_ls.workspace.formats.wrapping import ends_sentence
from continuity_ls.workspace.limits import MOST_PAGES
from continuity_ls.workspace.sources import Source

_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium's marks for a word broken over two lines
_WORD = re.compile(r"\w+")
_BROKEN_WORD = ("\x02", "\ufffe")
_FURNITURE = re.compile(
    r"(?:page )?[-–— ]*\d+[-–—. ]*(?:of \d+)?|\(?(?:\d+ )?(?:continued|more)\b\W*(?:\d+\W*)*", re.I
)
_SCENE_NUMBER = re.compile(r"^(\d+[A-Z]?)\.? +(.+?) +\1\.?$")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": ""})
_INDENT = 6  # points


@dataclass(frozen=True, slots=True)
class _Row:
    text: str
    left: float
    right: float
    height: float  # above the foot of the page


Page = Sequence[_Row]


def read(data: bytes) -> Source:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MOST_PAGES:
                raise Unreadable(f"it has more than {MOST_PAGES:,} pages")
            pages = [list(_rows(page.get_textpage())) for page in document]
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        raise Unreadable("it is protected by a password" if is_locked else "it is damaged") from error
    if sum(map(bool, pages)) * 2 < max(len(pages), 1):
        raise Unreadable("its pages are pictures, as in a scan, with no text in them")
    return _flow(_without_furniture(pages))


def _rows(page: Any) -> Iterator[_Row]:
    text, last = page.get_text_range(), page.count_chars() - 1
    for line in _LINE.finditer(text):
        left, height, _, _ = page.get_charbox(min(line.start(), last), loose=True)
        words = line[0].rstrip()
        right = page.get_charbox(min(line.start() + len(words) - 1, last), loose=True)[2]
        yield _Row(words.translate(_LIGATURES), left, right, height)


def _without_furniture(pages: Sequence[Page]) -> list[Page]:
    """Pages without their numbers, running heads and notices that a speech continues."""

    def pattern(row: _Row) -> tuple[str, int]:
        return re.sub(r"\d+", "", row.text).strip(), round(row.height)

    edges = Counter(key for page in pages for key in {pattern(row) for row in (*page[:1], *page[-1:])})

    def is_furniture(row: _Row) -> bool:
        is_repeated = edges[pattern(row)] >= max(3, len(pages) // 5)
        is_head = is_repeated and not (unmarked_heading(row.text) or ends_sentence(row.text))
        return is_head or bool(_FURNITURE.fullmatch(row.text))

    return [
        [row for i, row in enumerate(page) if 1 < i < len(page) - 2 or not is_furniture(row)]
        for page in pages
    ]


def _flow(pages: Sequence[Page]) -> Source:
    opening = "\n".join(row.text for page in pages[:6] for row in page)
    as_script = is_script(list(scan(opening, 0)))
    drops = sorted(
        a.height - b.height for page in pages for a, b in pairwise(page) if a.height - b.height > 4
    )
    pitch = drops[len(drops) // 8] if drops else 12
    vocabulary = {word for page in pages for row in page for word in _WORD.findall(row.text.lower())[1:-1]}
    pieces, starts, length = [], [], 0
    above = None
    for page in pages:
        starts.append(length)
        for row in page:
            is_apart = above is not None and row is not page[0] and above.height - row.height > 1.35 * pitch
            if above is None:
                joint = ""
            elif above.text.endswith(_BROKEN_WORD):
                joint = "-" if _is_compound(above, row, vocabulary) else ""
            elif as_script:
                joint = _script_joint(above, row, is_apart or (row is page[0] and ends_sentence(above.text)))
            else:
                joint = "\n\n" if is_apart else _prose_joint(above, row, page)
            text = _SCENE_NUMBER.sub(r"\2", row.text) if as_script else row.text
            pieces.append(joint + text.rstrip("".join(_BROKEN_WORD)))
            length += len(pieces[-1])
            above = row
    return Source("".join(pieces) + "\n", pages=tuple(starts))


def _is_compound(above: _Row, row: _Row, vocabulary: set[str]) -> bool:
    """Whether a word broken over two lines has a hyphen of its own, going by the rest of the book."""
    head, tail = "".join(_WORD.findall(above.text.lower())[-1:]), "".join(_WORD.findall(row.text.lower())[:1])
    return head + tail not in vocabulary and head in vocabulary and tail in vocabulary


def _script_joint(above: _Row, row: _Row, is_apart: bool) -> str:
    return "\n\n" if is_apart and not (leads_to_speech(above.text) and row.left < above.left) else "\n"


def _prose_joint(above: _Row, row: _Row, page: Page) -> str:
    if row.text[:1].islower() and not ends_sentence(above.text):
        return " "
    is_indented = row.left > min(other.left for other in page) + _INDENT
    first_word = (row.right - row.left) * (len(row.text.partition(" ")[0]) + 2) / max(len(row.text), 1)
    had_room = above.right + first_word < max(other.right for other in (above, *page)) - 2 * _INDENT
    return "\n" if is_indented or had_room else " "
