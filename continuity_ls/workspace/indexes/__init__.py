"""The indexes that writing tools keep, which give order and roles better than any guess."""

from collections.abc import Callable

from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.formats.front_matter import FrontMatter
from continuity_ls.workspace.indexes import binders, listings
from continuity_ls.workspace.indexes.index import Index
from continuity_ls.workspace.sources import name_of, suffix_of

# By file name or extension, in lower case.
_READERS: dict[str, tuple[str, Callable[[str, str], Index | None]]] = {
    "summary.md": ("mdBook", listings.mdbook),
    "_quarto.yml": ("Quarto", listings.quarto),
    "_quarto.yaml": ("Quarto", listings.quarto),
    "book.txt": ("Leanpub", listings.leanpub),
    ".scrivx": ("Scrivener", binders.scrivener),
    ".nwx": ("novelWriter", binders.novelwriter),
}


def index_in(file: str, text: str, front: FrontMatter) -> Index | None:
    """The index that a file holds, if it holds one."""
    known = _READERS.get(name_of(file).lower()) or _READERS.get(suffix_of(file))
    if not known:
        return listings.longform(file, front)
    tool, read = known
    try:
        return read(file, text)
    except Unreadable as error:
        return Index(tool, fault=str(error))
