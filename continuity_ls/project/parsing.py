"""Parses each paragraph once: results are cached by their text."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from continuity_ls.project.cache import Cache, digest
from continuity_ls.reading import parser
from continuity_ls.reading.tokens import Parse

Progress = Callable[[int, int], None]  # paragraphs parsed, and paragraphs to parse
_BATCH = 128


class CachedParser:
    def __init__(self, progress: Progress | None = None) -> None:
        self._cache = Cache("parses-1")
        self._progress = progress

    def __call__(self, texts: Sequence[str]) -> list[Parse]:
        keys = {text: digest(text) for text in texts}
        stored = self._cache.get_many(keys.values())
        parses = {text: _revived(stored[key]) for text, key in keys.items() if key in stored}
        missing = [text for text in keys if text not in parses]
        for done in range(0, len(missing), _BATCH):
            if self._progress:
                self._progress(done, len(missing))
            batch = missing[done : done + _BATCH]
            parses.update(zip(batch, parser.parse(batch), strict=True))
            self._cache.set_many({keys[text]: parses[text] for text in batch})
        if missing and self._progress:
            self._progress(len(missing), len(missing))
        return [parses[text] for text in texts]


def _revived(stored: list[Any]) -> Parse:
    starts, ends, tags, deps, heads = stored
    return Parse(starts, ends, list(map(sys.intern, tags)), list(map(sys.intern, deps)), heads)
