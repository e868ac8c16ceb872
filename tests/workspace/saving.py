"""Projects on disk, and files as other programs save them."""

from io import BytesIO
from textwrap import wrap
from xml.sax.saxutils import escape

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from continuity_ls.workspace.folder import Workspace


def save(root, files):
    for file, content in files.items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def opened(root, files):
    return Workspace.open(save(root, files)).snapshot()


def word(*paragraphs, table=()):
    """A paragraph that begins with "#" is a heading, and one that begins with "<" is Word's own XML."""
    document, stream = docx.Document(), BytesIO()
    for text in paragraphs:
        if text.startswith("#"):
            document.add_heading(text.lstrip("# "))
        elif text.startswith("<"):
            document.add_paragraph()._p.extend(parse_xml(f"<w:p {nsdecls('w')}>{text}</w:p>"))
        else:
            document.add_paragraph(text)
    grid = document.add_table(0, len(table[0])) if table else None
    for row in table:
        for cell, text in zip(grid.add_row().cells, row, strict=True):
            cell.text = text
    document.save(stream)
    return stream.getvalue()


def rtf(*paragraphs):
    body = "".join(
        f"\\'{byte:02x}" if byte > 127 else chr(byte) for byte in "\\par\n".join(paragraphs).encode("cp1252")
    )
    return f"{{\\rtf1\\ansi\\ansicpg1252{{\\fonttbl{{\\f0 Courier;}}}}\\pard {body}}}"


def final_draft(*elements):
    note = "<ScriptNote><Paragraph><Text>Fix this.</Text></Paragraph></ScriptNote>"
    body = "".join(
        f'<Paragraph Type="{kind}">{note}<Text>{escape(text)}</Text></Paragraph>' for kind, text in elements
    )
    return f"<FinalDraft><Content>{body}</Content></FinalDraft>"


def pdf(*pages, trailer=""):
    """Each page is a list of lines in Courier, where leading spaces are an indent."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        stream = "".join(
            f"BT /F 10 Tf {72 + 6 * (len(line) - len(line.lstrip()))} {720 - 12 * row} Td "
            f"<{line.strip().encode('cp1252').hex()}> Tj ET\n"
            for row, line in enumerate(lines)
            if line
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def typeset(*paragraphs):
    """Pages of four lines, under a running head and over a page number."""
    lines = [line for text in paragraphs for line in wrap(text, 40, initial_indent="   ")]
    pages = [lines[start : start + 4] for start in range(0, len(lines), 4)]
    return pdf(*(["SLACK WATER", "", *page, "", f"{number}"] for number, page in enumerate(pages, 1)))
