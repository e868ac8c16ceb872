"""A Word document, as Markdown, with its tracked changes accepted."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile
from typing import Any
from zipfile import ZipFile

import docx
from docx.oxml.ns import qn

from continuity_ls.workspace.conversion.paragraphs import as_text
from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.limits import LARGEST_DOCUMENT, LARGEST_TEXT
from continuity_ls.workspace.sources import Source

Element = Any  # of lxml, which has no type annotations

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_HEADING = re.compile(r"heading ([1-6])|chapter (?:title|heading|number)")
_NOT_TEXT = re.compile(r"toc |title$|subtitle$")
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_WRAPPERS = {
    qn(f"w:{tag}")
    for tag in ("ins", "moveTo", "hyperlink", "smartTag", "fldSimple", "sdt", "sdtContent", "customXml")
}


def read(data: bytes) -> Source:
    if data.startswith(_COMPOUND_FILE):
        raise Unreadable("it is protected by a password, or is in the old .doc format")
    try:
        _check_size(data)
        document = docx.Document(BytesIO(data))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        return Source(as_text(list(_lines(document.element.body, styles))))
    except Unreadable:
        raise
    except Exception as error:  # damage surfaces as any of zipfile's, zlib's, lxml's or python-docx's errors
        raise Unreadable("it is damaged, or is not a Word document") from error


def _check_size(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    if markup > LARGEST_TEXT or sum(part.file_size for part in parts) > LARGEST_DOCUMENT:
        limits = f"{LARGEST_TEXT // 10**6} MB of text or {LARGEST_DOCUMENT // 10**6} MB in all"
        raise Unreadable(f"it unpacks to more than {limits}")


def _kept(parent: Element, *tags: str) -> Iterator[Element]:
    """Children with these tags, inserted ones included and deleted ones not."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _kept(child, *tags)


def _lines(body: Element, styles: dict[str, str]) -> Iterator[str]:
    carried = ""  # from a paragraph whose end was deleted
    for element in _kept(body, qn("w:p"), qn("w:tbl")):
        if element.tag == qn("w:tbl"):
            yield from ("", *_table(element), "")
            continue
        text, carried = carried + _text(element), ""
        style = styles.get(element.style, "")
        if element.find(f"{qn('w:pPr')}/{qn('w:rPr')}/{qn('w:del')}") is not None:
            carried = text
        elif not _NOT_TEXT.match(style):
            yield _lead(element, style) + text if text.strip() else ""
    yield carried


def _lead(paragraph: Element, style: str) -> str:
    if heading := _HEADING.match(style):
        return "#" * int(heading[1] or 1) + " "
    level = paragraph.find(f"{qn('w:pPr')}/{qn('w:numPr')}/{qn('w:ilvl')}")
    if level is not None:
        return "  " * min(int(level.get(qn("w:val"))), 9) + "- "
    return "- " if style.startswith(("list bullet", "list number")) else ""


def _table(table: Element) -> Iterator[str]:
    for row in _kept(table, qn("w:tr")):
        cells = (" ".join(map(_text, _kept(cell, qn("w:p")))) for cell in _kept(row, qn("w:tc")))
        yield "| " + " | ".join(cell.replace("|", "/").replace("\n", " ") for cell in cells) + " |"


def _text(paragraph: Element) -> str:
    runs = [
        run
        for run in _kept(paragraph, qn("w:r"))
        if not _is_set(run, "strike") and not _is_set(run, "vanish")
    ]
    pieces = [
        "".join(c.text or "" if c.tag == qn("w:t") else _SIGNS.get(c.tag, "") for c in run) for run in runs
    ]
    bold = len(list(takewhile(lambda run: _is_set(run, "b"), runs)))
    lead, rest = "".join(pieces[:bold]), "".join(pieces[bold:])
    if lead.strip() and rest.strip():  # in a note, a bold lead-in names what follows
        return f"**{lead.strip()}**{' ' * lead.endswith(' ')}{rest}"
    return (lead + rest).lstrip("\n")


def _is_set(run: Element, switch: str) -> bool:
    found = run[0].find(qn(f"w:{switch}")) if len(run) else None
    return found is not None and found.get(qn("w:val")) not in ("0", "false", "off")
