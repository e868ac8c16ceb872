"""Parses each paragraph once: results are cached by their text and the parser's version."""

import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import metadata
from operator import lt
from pathlib import Path
from typing import Any

from continuity_ls.project.cache import Cache, digest
from continuity_ls.project.workers import parse_batches
from continuity_ls.reading import parser
from continuity_ls.reading.tokens import Parse

Progress = Callable[[int, int], None]  # paragraphs parsed, and paragraphs to parse
_BATCH = 64


class CachedParser:
    def __init__(self, progress: Progress | None = None) -> None:
        self._cache = Cache("parses-1")
        self._progress = progress or (lambda done, total: None)

    def __call__(self, texts: Sequence[str]) -> Iterator[Parse]:
        """Each is handed over as soon as it is ready, so that reading goes on beside the workers' parsing."""
        parses = {text: _revived(self._cache.get(_key(text)), text) for text in dict.fromkeys(texts)}
        fresh = self._parse([text for text, parse in parses.items() if parse is None])
        for text in texts:
            parses[text] = parse = parses[text] or next(fresh)
            yield parse
        next(fresh, None)  # lets it finish, and dismiss its workers

    def _parse(self, texts: Sequence[str]) -> Iterator[Parse]:
        batches = [texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH)]
        if batches:
            self._progress(0, len(texts))
        for n, parses in enumerate(parse_batches(batches)):
            self._cache.set_many(dict(zip(map(_key, batches[n]), parses, strict=True)))
            self._progress(n * _BATCH + len(parses), len(texts))
            yield from map(_compact, parses)


def _key(text: str) -> str:
    return f"{_parser_version()}:{digest(text)}"


@cache
def _parser_version() -> str:
    """Changes with spaCy, its model, or the way that we set them up."""
    files = Path(parser.__file__), parser.MODEL / "meta.json"
    return digest(metadata.version("spacy"), *(file.read_text("utf-8") for file in files))[:8]


def _compact(parse: Parse) -> Parse:
    starts, ends, heads = (array("I", column) for column in (parse.starts, parse.ends, parse.heads))
    return Parse(starts, ends, tuple(map(sys.intern, parse.tags)), tuple(map(sys.intern, parse.deps)), heads)


def _revived(stored: Any, text: str) -> Parse | None:
    """None unless what was stored could be a parse of the text."""
    try:
        parse = _compact(Parse(*stored))
        is_even = len(set(map(len, parse))) == 1
        is_within = all(map(lt, parse.starts, parse.ends)) and max(parse.ends, default=0) <= len(text)
        return parse if is_even and is_within and _is_forest(parse.heads) else None
    except (TypeError, ValueError, OverflowError, IndexError):
        return None


def _is_forest(heads: Sequence[int]) -> bool:
    """Whether every word leads up to a root. Each pass doubles how far it has climbed."""
    tops = heads
    for _ in range(len(heads).bit_length()):
        tops = [tops[top] for top in tops]
    return all(heads[top] == top for top in set(tops))
