"""Indexes that are a list of files: Longform, mdBook, Quarto and Leanpub."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from continuity_ls.workspace.formats.front_matter import FrontMatter, read_yaml
from continuity_ls.workspace.indexes.index import Index, Listed, beside
from continuity_ls.workspace.sources import EDITABLE, folder_of, suffix_of

_LINK = re.compile(r"^[ \t]*(?:[-*] +)?\[.*\]\(<?([^#>\r\n]+?)>?(?:#.*)?\)\s*$", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def longform(file: str, front: FrontMatter) -> Index | None:
    if front.value("longform", "format") != "scenes":
        return None
    within = next(iter(front.raw("longform", "scenefolder")), "").strip("/") or "."
    scenes = [Listed(beside(file, f"{within}/{name}.md")) for name in front.raw("longform", "scenes")]
    draft = front.value("longform", "draftnumber")
    return Index(
        "Longform",
        tuple(scenes),
        beside(file, within),
        excluded=tuple(front.raw("longform", "ignoredfiles")),
        title=front.value("longform", "title"),
        draft=int(draft) if draft.isdecimal() else 0,
    )


def mdbook(file: str, text: str) -> Index | None:
    return _listing("mdBook", file, map(unquote, _LINK.findall(_COMMENT.sub("", text))))


def quarto(file: str, text: str) -> Index | None:
    settings = read_yaml(text, 0, len(text))
    if settings.problems:
        return Index("Quarto", fault="it is not valid YAML")
    lists = (("book", "chapters"), ("book", "appendices"))
    return _listing("Quarto", file, (entry.source for entry in settings.entries if entry.keys[:2] in lists))


def leanpub(file: str, text: str) -> Index | None:
    lines = [line.strip() for line in text[:100_000].splitlines() if line.strip() and line[0] != "#"]
    is_list = sum(suffix_of(line) in EDITABLE for line in lines) * 2 > len(lines)  # else a book called Book
    return _listing("Leanpub", file, lines) if is_list else None


def _listing(tool: str, file: str, paths: Iterable[str]) -> Index | None:
    entries = tuple(
        Listed(beside(file, path)) for path in paths if suffix_of(path) in EDITABLE and "://" not in path
    )
    return Index(tool, entries, folder_of(file)) if entries else None
