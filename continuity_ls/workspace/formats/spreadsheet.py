"""A cast list saved from a spreadsheet. The csv module is no use here, because it keeps no offsets."""

import re
from collections.abc import Iterator
from itertools import islice

from continuity_ls.workspace.documents import Block
from continuity_ls.workspace.formats.fields import Trail
from continuity_ls.workspace.formats.tables import Cell, read_table
from continuity_ls.workspace.formats.wording import HIDDEN

_SEPARATORS = "\t;,|"
_SAMPLE = 20  # rows


def read_spreadsheet(text: str, trail: Trail) -> Iterator[Block]:
    separator = max(_SEPARATORS, key=lambda separator: _fit(list(islice(_rows(text, separator), _SAMPLE))))
    rows = list(_rows(text, separator))
    width = max(map(_filled, rows[:_SAMPLE]), default=0)
    header = next((i for i, row in enumerate(rows) if _filled(row) * 2 > width), 0)  # below any title
    if rows:
        margin = next(i for i, cell in enumerate(rows[header]) if cell.source.strip())
        margin = 0 if any(row[0].source.strip() for row in rows[header:]) else margin
        yield from read_table([row[margin:] for row in rows[header:] if row[margin:]], trail)


def _rows(text: str, separator: str) -> Iterator[list[Cell]]:
    cell = re.compile(rf' *(?:"((?:[^"]|"")*+)" *|([^{separator}\r\n]*))([{separator}]|\r\n?|\n|\Z)')
    row = []
    for match in cell.finditer(text):
        if match[1] is None:
            row.append(Cell(match.start(2), match[2]))
        else:
            row.append(Cell(match.start(1), match[1].replace('""', f'"{HIDDEN}')))
        if match[3] != separator:
            if _filled(row):
                yield row
            row = []


def _filled(row: list[Cell]) -> int:
    return sum(bool(cell.source.strip()) for cell in row)


def _fit(rows: list[list[Cell]]) -> int:
    """How many rows a separator divides into the same number of cells."""
    widths = [len(row) for row in rows if len(row) > 1]
    return max(map(widths.count, widths), default=0)
