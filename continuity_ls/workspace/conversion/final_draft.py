"""A Final Draft script, as Fountain."""

from xml.etree.ElementTree import Element

from continuity_ls.workspace.conversion.markup import parse_xml
from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.sources import Source

_LEADS = {
    "Scene Heading": "\n.",
    "Character": "\n@",
    "Parenthetical": "",
    "Dialogue": "",
    "Transition": "\n> ",
    "New Act": "\n# ",
    "End of Act": "\n> ",
}
_PLANNING = ("Outline", "Summary", "Note", "Cast List")


def read(data: bytes) -> Source:
    content = parse_xml(data).find("Content")
    if content is None:
        raise Unreadable("it holds no Final Draft script")
    lines = []
    for outer in content.findall("Paragraph"):
        for paragraph in (outer, *outer.findall("DualDialogue/Paragraph")):
            kind = paragraph.get("Type", "")
            if (text := _text(paragraph)) and not kind.startswith(_PLANNING):
                lines.append(_LEADS.get(kind, "\n!" if text.isupper() else "\n") + text)
    return Source("\n".join(lines) + "\n")


def _text(paragraph: Element) -> str:
    """Its own words: a script note nests paragraphs of its own inside it."""
    runs = (run.text or "" for run in paragraph.findall("Text") if "Strikeout" not in run.get("Style", ""))
    return " ".join("".join(runs).split())
