"""The turns of phrase that make a reader wait for something, as data/threads.toml lists them."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.phrases import Phrases
from continuity_ls.reading.tokens import Token


class Hint(NamedTuple):
    """A sign, at the word where it shows."""

    word: Token
    sign: str
    weight: int


@cache
def _by_cue() -> dict[str, list[tuple[str, int, Phrases]]]:
    signs = defaultdict(list)
    for name, sign in lexicon.data("threads")["signs"].items():
        phrases = Phrases("threads", sign["phrases"])
        for cue in phrases.cues:
            signs[cue].append((name, sign["weight"], phrases))
    return dict(signs)


def hints_in(passage: Passage) -> list[Hint]:
    signs = _by_cue()
    return [
        Hint(word, name, weight)
        for word in passage.tokens
        if word.lemma in signs
        for name, weight, phrases in signs[word.lemma]
        if phrases.at(word)
    ]
