"""Tables in notes: a roster with a row for each person, or one subject's keys and values."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from continuity_ls.workspace.documents import Block
from continuity_ls.workspace.formats.fields import Trail, field
from continuity_ls.workspace.formats.scanning import Line
from continuity_ls.workspace.formats.wording import words

RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+ ]+$")

_CELL = re.compile(r"(?:^|\|)((?:\[\[[^\[\]]*\]\]|\\.|[^|])*)")
_KEY_HEADER = re.compile(
    r"(?:field|key|attribute|trait|property|detail|stat|feature|aspect|category|question)s?|", re.I
)
COMMON_KEY = re.compile(
    r"age|eyes?(?: colou?r)?|hair(?: colou?r)?|height|born|sex|gender|species|race|status|occupation|role|job"
    r"|alias(?:es)?|full name|population|location|type",
    re.IGNORECASE,
)


class Cell(NamedTuple):
    start: int
    source: str

    @property
    def label(self) -> str:
        return words(self.source).rstrip(": ")


def cells(line: Line) -> list[Cell]:
    inner = line.after(line.text.startswith("|"))
    text = " " + inner.text.removesuffix("|")
    return [Cell(inner.start + match.start(1) - 1, match[1]) for match in _CELL.finditer(text)]


def read_table(rows: Sequence[Sequence[Cell]], trail: Trail) -> Iterator[Block]:
    header, *body = rows
    has_key_header = bool(_KEY_HEADER.fullmatch(header[0].label))
    has_keys = any(COMMON_KEY.fullmatch(row[0].label) for row in rows[bool(body) :])
    if len(header) <= 2 and (has_key_header or has_keys or not body):
        is_row = not has_key_header and len(header) == 2 and not _KEY_HEADER.fullmatch(header[1].label)
        for row in rows if is_row else body:
            for cell in row[1:]:
                yield from field(cell.source, cell.start, row[0].label, trail)
    elif has_keys:  # a column for each person
        for row in body:
            for head, cell in zip(header[1:], row[1:], strict=False):
                yield from field(cell.source, cell.start, row[0].label, (*trail, head.label))
    else:
        yield from _roster(header, body, trail)


def _roster(header: Sequence[Cell], body: Sequence[Sequence[Cell]], trail: Trail) -> Iterator[Block]:
    labels = [cell.label for cell in header]
    key = next(
        (i for i, label in enumerate(labels) if label.lower() in ("name", "character", "full name")), 0
    )
    for row in body:
        if key >= len(row) or not row[key].label:
            continue  # nothing says whom it is about
        within = (*trail, row[key].label)
        for index, (label, cell) in enumerate(zip(labels, row, strict=False)):
            yield from field(cell.source, cell.start, label, trail if index == key else within)
