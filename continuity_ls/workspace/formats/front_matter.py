"""YAML, at the head of a file or as a whole note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from continuity_ls.workspace.documents import Block, Marker, Problem
from continuity_ls.workspace.formats.fields import Trail, field
from continuity_ls.workspace.formats.scanning import MARKER_KEYS, marker_value
from continuity_ls.workspace.formats.wording import HIDDEN, words
from continuity_ls.workspace.limits import DEEPEST_NESTING

if TYPE_CHECKING:
    from yaml import Node

_OPENING = re.compile(
    r"\ufeff?\s{0,8}---[ \t]*(?:\r\n?|\n)(?=(?:#.*\s+)*[\"']?\w[\w '\"/-]{0,40}:(?:\s|$)|---)"
)
_CLOSING = re.compile(r"(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)")
_SCALAR_LEAD = re.compile(r"(?:[&!]\S*\s+)*(?:(?P<quote>[\"'])|[|>][-+\d]*\s+|)")
_LONGEST = 200_000
_NAME_KEYS = ("name", "title")
_HOUSEKEEPING = re.compile(
    r"tags?|cssclass(?:es)?|created|modified|updated|id|uid|image|banner|cover|publish|longform"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """One value, under its keys."""

    keys: tuple[str, ...]  # outermost first; a named item of a list counts as a key
    source: str
    start: int
    key_start: int | None


@dataclass(frozen=True, slots=True)
class FrontMatter:
    end: int = 0
    entries: tuple[Entry, ...] = ()
    problems: tuple[Problem, ...] = ()

    def raw(self, *keys: str) -> list[str]:
        """Every value under these keys, as written."""
        found = (entry for entry in self.entries if tuple(key.lower() for key in entry.keys) == keys)
        return [entry.source.replace(HIDDEN, "") for entry in found]

    def value(self, *keys: str) -> str:
        return next(map(words, self.raw(*keys)), "")

    @property
    def title(self) -> str:
        return next(filter(None, map(self.value, _NAME_KEYS)), "")

    @property
    def markers(self) -> tuple[Marker, ...]:
        return tuple(
            Marker(
                entry.keys[0].lower(), value, entry.key_start or entry.start, entry.start + len(entry.source)
            )
            for entry in self.entries
            if len(entry.keys) == 1 and entry.keys[0].lower() in MARKER_KEYS
            if (value := marker_value(entry.source))
        )

    def fields(self, trail: Trail) -> Iterator[Block]:
        for entry in self.entries:
            if not _HOUSEKEEPING.fullmatch(entry.keys[0].lower()):
                *outer, label = entry.keys
                yield from field(entry.source, entry.start, label, (*trail, *outer), entry.key_start)


def front_matter(text: str) -> FrontMatter:
    if not (opening := _OPENING.match(text)):
        return FrontMatter()
    if not (closing := _CLOSING.search(text, opening.end(), _LONGEST)):
        message = "The front matter has no closing `---`, so it is read as text."
        return FrontMatter(problems=(Problem("", message, 0, 3),))
    return read_yaml(text[opening.end() : closing.start()], opening.end(), closing.end())


@lru_cache(maxsize=64)
def read_yaml(source: str, start: int, end: int) -> FrontMatter:
    import yaml

    try:
        root = yaml.compose(source.replace("\t", " "), Loader=yaml.BaseLoader)
        return FrontMatter(end, tuple(_entries(root, (), None, source, start, set())) if root else ())
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        at = start + min(mark.index, max(len(source) - 1, 0)) if mark else start
        cause = getattr(error, "problem", None) or "it is nested too deeply, or holds a control character"
        problem = Problem(
            "", f"The YAML here is not valid ({cause}), so it is read line by line.", at, at + 1
        )
        return FrontMatter(end, tuple(_line_entries(source, start)), (problem,))


def _entries(
    node: "Node", keys: tuple[str, ...], key_start: int | None, source: str, start: int, seen: set[int]
) -> Iterator[Entry]:
    if id(node) in seen or len(keys) > DEEPEST_NESTING:  # aliases can multiply a node without bound
        return
    seen.add(id(node))
    if node.tag.endswith("map") and isinstance(node.value, list):
        for key, value in node.value:
            if isinstance(key.value, str):
                at = start + key.start_mark.index
                yield from _entries(value, (*keys, words(key.value)), at, source, start, seen)
    elif isinstance(node.value, list):
        for item in node.value:
            yield from _entries(item, (*keys, *_item_name(item)), None, source, start, seen)
    elif node.value:
        written = source[node.start_mark.index : node.end_mark.index]
        lead = _SCALAR_LEAD.match(written)
        assert lead  # the pattern may match nothing
        inner = written[lead.end() : -1 if lead["quote"] else None].rstrip()
        if lead["quote"] == "'":
            inner = inner.replace("''", "'" + HIDDEN)
        yield Entry(keys or ("",), inner, start + node.start_mark.index + lead.end(), key_start)


def _item_name(item: "Node") -> list[str]:
    pairs = [pair for pair in item.value if isinstance(pair, tuple)]
    names = [value.value for key, value in pairs if str(key.value).lower() in _NAME_KEYS]
    return [words(name) for name in names[:1] if isinstance(name, str)]


def _line_entries(source: str, start: int) -> Iterator[Entry]:
    for match in re.finditer(r"^[ -]*(\w[\w -]*): +([^\r\n]+)", source, re.MULTILINE):
        yield Entry((match[1],), match[2], start + match.start(2), start + match.start(1))
