"""Looks that two people are given at once: "Ada and Bo both have red hair"."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.memory.appearance import whose
from continuity_ls.memory.values import Value
from continuity_ls.memory.wording import ahead, behind
from continuity_ls.reading.tokens import Token

_TOGETHER = ("both", "each", "matching", "identical", "have", "wear", "are", "share", "sport")


def shared(value: Value) -> Iterator[Value]:
    """The same value for each other person that it is said of."""
    before = behind(value.noun)
    last = next((word for word in before if whose.is_someone(word)), None)
    first = last.beside(-2) if last and last.word(-1) == "and" else None
    is_together = last is not None and any(w.low in _TOGETHER for w in before if w.i > last.i)
    pair = [word for word in (first, last) if word and word.is_named and first and is_together]
    others = [] if value.noun.sentence.has({"respectively"}) else [*pair, *_echoing(value.noun)]
    for word in others:
        if word.entity and word.entity.name != value.subject:
            yield replace(value, subject=word.entity.name)


def _echoing(noun: Token) -> Iterator[Token]:
    """As in "and so does Bo"."""
    for word in ahead(noun, 6):
        if word.is_named and word.word(-2) in ("so", "as") and word.word(-1) in ("does", "is", "has", "are"):
            yield word
