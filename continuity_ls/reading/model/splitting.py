"""Cuts a text into words, by the model's rules for prefixes, suffixes, infixes and special cases."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from continuity_ls.reading.model import stored

_TEXT, _NORM = 65, 67  # the keys of a special case's parts
# Left alone, the rules keep `said—"Hello` as one word, and the quotation is lost.
_MORE_INFIXES = '|[—"]|[?!](?=—)'
_LONGEST_CASE = 11  # the most words that the other rules cut a special case into
# One space after a word belongs to it. Any other blank is a word itself.
_CHUNK = re.compile(r"\S+ ?|\s+")


class Word(NamedTuple):
    text: str
    norm: str = ""  # if a special case gives it one: "not" for "n't"
    is_spaced: bool = False


def words_of(text: str) -> list[Word]:
    return [word for chunk in _CHUNK.findall(text) for word in _words(chunk)]


@lru_cache(1 << 13)
def _words(chunk: str) -> tuple[Word, ...]:
    bare = chunk.rstrip(" ") if not chunk.isspace() else chunk
    *words, last = _rules().split(bare)
    return *words, Word(last.text, last.norm, bare != chunk)


class _Rules:
    def __init__(self) -> None:
        rules = stored.unpacked("tokenizer")
        self._prefix = re.compile(rules["prefix_search"]).match
        self._suffix = re.compile(rules["suffix_search"]).search
        self._infixes = re.compile(rules["infix_finditer"] + _MORE_INFIXES).finditer
        self._url = re.compile(rules["url_match"]).match
        self._special = {
            text: [Word(part[_TEXT], part.get(_NORM, "")) for part in parts]
            for text, parts in rules["exceptions"].items()
        }

    def split(self, chunk: str) -> list[Word]:
        words = self._cut(chunk, self._special)
        for start, end in reversed(self._cut_apart([word.text for word in words])):
            words[start:end] = self._special["".join(word.text for word in words[start:end])]
        return words

    def _cut(self, chunk: str, special: Mapping[str, list[Word]]) -> list[Word]:
        """Peel prefixes and suffixes off until a special case is left, or nothing more comes off."""
        before: list[Word] = []
        after: list[Word] = []
        while chunk and chunk not in special:
            prefix, suffix = self._affixes(chunk)
            if prefix and chunk.removeprefix(prefix) in special:
                suffix = ""
            elif suffix and chunk.removesuffix(suffix) in special:
                prefix = ""
            elif not (prefix or suffix):
                break
            before.append(Word(prefix))
            after.append(Word(suffix))
            chunk = chunk.removeprefix(prefix).removesuffix(suffix)
        middle = special.get(chunk) or map(Word, self._between_infixes(chunk))
        return [word for word in (*before, *middle, *reversed(after)) if word.text]

    def _affixes(self, chunk: str) -> tuple[str, str]:
        if _is_plain(chunk):
            return "", ""
        prefix = found[0] if (found := self._prefix(chunk)) else ""
        return prefix, found[0] if (found := self._suffix(chunk[len(prefix) :])) else ""

    def _between_infixes(self, chunk: str) -> list[str]:
        if _is_plain(chunk) or self._url(chunk):
            return [chunk]
        cuts = [cut for infix in self._infixes(chunk) if infix.start() for cut in infix.span()]
        return [chunk[start:end] for start, end in pairwise((0, *cuts, len(chunk)))]

    def _cut_apart(self, texts: list[str]) -> list[tuple[int, int]]:
        """Where special cases were missed, as beside an infix. Of two that overlap, the longer counts."""
        found: list[tuple[int, int]] = []
        taken: set[int] = set()
        for length in range(min(len(texts), _LONGEST_CASE), 0, -1):
            for start in range(len(texts) - length + 1):
                run = texts[start : (end := start + length)]
                if (case := "".join(run)) in self._special and run == self._as_cut(case):
                    found += [(start, end)] if taken.isdisjoint((start, end - 1)) else []
                    taken.update(range(start, end))
        return sorted(found)

    def _as_cut(self, case: str) -> list[str] | None:
        """What the other rules would make of a special case, if any of them bears on it."""
        is_cut = any(self._affixes(case)) or any(self._infixes(case))
        return [word.text for word in self._cut(case, {})] if is_cut else None


def _is_plain(chunk: str) -> bool:
    """No rule cuts a run of letters, and they are slow to say so."""
    return chunk.isascii() and chunk.isalpha()


_rules = cache(_Rules)
