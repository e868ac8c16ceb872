"""Capitals that the words before them mark as a title or a make: "halfway through The Salt Road"."""

from collections.abc import Iterator
from functools import cache
from typing import cast

from continuity_ls.reading import lexicon
from continuity_ls.reading.phrases import Phrases
from continuity_ls.reading.real_names import Sort
from continuity_ls.reading.tokens import Sentence, Token

_JOINING = lexicon.words("clearance", "joining")
_MEDIA = lexicon.words("clearance", "media")
_OPENING_QUOTES, _CLOSING_QUOTES = frozenset("‘“"), frozenset("’”")
_ARTICLES = ("The", "A", "An")


@cache
def _leads() -> dict[Sort, Phrases]:
    leads = lexicon.data("clearance")["leads"]
    return {cast(Sort, sort): Phrases("clearance", phrases) for sort, phrases in leads.items()}


def led_names(sentence: Sentence) -> Iterator[tuple[list[Token], Sort]]:
    seen: set[Token | None] = set()
    for sort, leads in _leads().items():
        for match in leads.among(sentence.tokens) if sentence.has(leads.cues) else ():
            seen.add(after := match.last.beside(1))
            if after and (words := _quoted(after) or _bare(after, sort)):
                yield words, sort
    for mark in sentence.find(_OPENING_QUOTES) if sentence.has(_OPENING_QUOTES) else ():
        words = _quoted(mark) if mark not in seen and mark.word(-1) in _JOINING else []
        if words and any(near.has(_MEDIA) for near in sentence.passage.sentences):
            yield words, "work"


def _quoted(mark: Token) -> list[Token]:
    """What a quotation mark opens, if that is in title case throughout."""
    words = _capitals(mark.beside(1)) if mark.text in _OPENING_QUOTES else []
    if not words:
        return []
    close = words[-1].word(2 if words[-1].word(1) in (",", ".", "!", "?") else 1)
    return words if close in _CLOSING_QUOTES and not words[-1].text.isupper() else []


def _bare(first: Token, sort: Sort) -> list[Token]:
    """A name with nothing to fence it. People are watched and listened to as well, so a work needs more."""
    words = _capitals(first)
    if not words or words[-1].word(1) == "'s" or words[-1].text.isupper():
        return []
    if first.text not in _ARTICLES:
        words = words[: next((n for n, word in enumerate(words) if word.text in _JOINING), None)]
    if sort == "brand":
        return words
    is_wordy = all(lexicon.parts(word.low) for word in words)
    is_titled = first.text in _ARTICLES or is_wordy or len(words) > 2 or first.word(-1) == "by"
    return words if len(words) > 1 and is_titled else []


def _capitals(word: Token | None) -> list[Token]:
    """The capitalised words from here on, with the small words between them."""
    words: list[Token] = []
    while word and (word.text[0].isupper() or (words and (word.text in _JOINING or word.text[0] == "'"))):
        words.append(word)
        word = word.beside(1)
    while words and not words[-1].text[0].isupper():
        words.pop()
    return words
