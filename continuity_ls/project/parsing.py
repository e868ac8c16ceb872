"""Parses each paragraph once: results are cached by their text and the parser's version."""

import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import lt
from typing import Any

from continuity_ls.project.cache import Cache, digest
from continuity_ls.project.workers import parse_batches
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Parse

Progress = Callable[[int, int], None]  # paragraphs parsed, and paragraphs to parse
_BATCH = 128


class CachedParser:
    def __init__(self, progress: Progress | None = None) -> None:
        self._cache = Cache("parses-1")
        self._progress = progress or (lambda done, total: None)
        self._begun: dict[tuple[str, ...], Iterator[Parse]] = {}

    def begin(self, texts: Sequence[str], then: Callable[[], None] | None = None) -> None:
        """Set the workers going on the very texts that are about to be asked for."""

        def followed(parses: Iterator[Parse]) -> Iterator[Parse]:
            yield from parses
            if then:
                then()

        self._begun[tuple(texts)] = followed(self(texts))

    def __call__(self, texts: Sequence[str]) -> Iterator[Parse]:
        """Each is handed over as soon as it is ready, so that reading goes on beside the workers' parsing."""
        if begun := self._begun.pop(tuple(texts), None):
            return begun
        parses = {text: _revived(self._cache.get(_key(text)), text) for text in dict.fromkeys(texts)}
        missing = [text for text, parse in parses.items() if parse is None]
        batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
        return _in_order(texts, parses, self._kept(batches, parse_batches(batches)))

    def _kept(self, batches: list[list[str]], answers: Iterator[list[Parse]]) -> Iterator[Parse]:
        done, total = 0, sum(map(len, batches))
        self._progress(done, total)
        for batch, parses in zip(batches, answers, strict=True):
            self._cache.set_many(dict(zip(map(_key, batch), parses, strict=True)))
            self._progress(done := done + len(batch), total)
            yield from map(_compact, parses)


def _in_order(
    texts: Sequence[str], parses: dict[str, Parse | None], fresh: Iterator[Parse]
) -> Iterator[Parse]:
    for text in texts:
        parses[text] = parse = parses[text] or next(fresh)
        yield parse


def _key(text: str) -> str:
    return f"{_parser_version()}:{digest(text)}"


@cache
def _parser_version() -> str:
    """Changes with the model, or the way that we run it."""
    reading = lexicon.DATA.parent
    patterns = "parser.py", "model/*.py", "data/model.toml", "english/meta.json"
    return digest(*(file.read_text("utf-8") for each in patterns for file in sorted(reading.glob(each))))[:8]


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
