"""A log-linear choice among candidates, each described by the names of its features."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.tokens import Token

Guess = tuple[Entity | None, float]  # and the chance that it is right
NO_ONE: Guess = None, 0.0


class Option(NamedTuple):
    entity: Entity | None  # None for someone else altogether
    features: list[str]


class Ranker:
    def __init__(self, weights: dict[str, dict[str, float]]) -> None:
        self.weights = {task: defaultdict(float, table) for task, table in weights.items()}

    @classmethod
    def fitted(cls) -> "Ranker":
        return cls(lexicon.data("ranker"))

    def choose(self, task: str, token: Token, options: Sequence[Option]) -> Guess:
        """The best answer to a question about `token`, and the chance that it is right."""
        weight = self.weights[task].__getitem__
        odds = [exp(sum(map(weight, option.features))) for option in options]
        best = max(odds)
        return options[odds.index(best)].entity, best / sum(odds)
