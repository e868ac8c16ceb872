"""The chance that a stray name is a slip for an established one, by a small network over its signs."""

from functools import cache
from typing import NamedTuple

import numpy as np

from continuity_ls.checks.conflicts import HINT
from continuity_ls.checks.name import directory, signs
from continuity_ls.checks.name.explanations import is_explained
from continuity_ls.checks.name.habits import habits_of
from continuity_ls.checks.name.likeness import Likeness
from continuity_ls.checks.name.pairs import Pair
from continuity_ls.checks.name.strays import Stray, rivals, with_word
from continuity_ls.reading import lexicon
from continuity_ls.reading.vectors import Floats
from continuity_ls.story.story import Story

WEIGHTS = lexicon.DATA / "name_odds.npz"
_SUREST, _SUREST_IN_A_CROWD = 0.92, 0.8  # no signs rule out a namesake
# Log odds by which the network is too sure of a story that is new to it, by `directory.crowd`
_WARINESS = {7: 0.7, 8: 0.3, 9: 0.5, 10: 1.5, 11: 2.0}


class Network(NamedTuple):
    """One hidden layer. Written by scripts/names/fit.py."""

    signs: list[str]
    inner: Floats
    inner_bias: Floats
    outer: Floats
    outer_bias: Floats

    def odds(self, rows: Floats) -> Floats:
        """Log odds, for each row of signs."""
        found: Floats = np.maximum(rows @ self.inner + self.inner_bias, 0) @ self.outer + self.outer_bias
        return found


@cache
def _fitted() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network(stored["signs"].tolist(), *(stored[field] for field in Network._fields[1:]))


def likeliest(story: Story, stray: Stray) -> tuple[float, Pair] | None:
    """The word that it most likely stands for, if that is likely enough to show."""
    habits = {word: habits_of(story, word, stray.rest) for word in rivals(story, stray)}
    habits = {word: each for word, each in habits.items() if not is_explained(story, stray, word, each)}
    if not habits:
        return None
    network, own = _fitted(), signs.of_stray(story, stray)
    rows = (own | signs.of_pair(story, stray, *each) for each in habits.items())
    odds = network.odds(np.array([[row[sign] for sign in network.signs] for row in rows], np.float32))
    odds -= _WARINESS[min(max(directory.crowd(story), min(_WARINESS)), max(_WARINESS))]
    chance, word = max(zip((1 / (1 + np.exp(-odds.clip(-20)))).tolist(), habits, strict=True))
    pair = Pair(stray.name, stray.word, with_word(stray.name, stray.word, word), word)
    surest = _SUREST_IN_A_CROWD if directory.is_crowded(story) and pair.likeness < Likeness.CLOSE else _SUREST
    return (min(round(chance, 2), surest), pair) if chance >= HINT else None
