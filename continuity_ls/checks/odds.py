"""Adding up named signs by their fitted weights."""

from collections.abc import Mapping
from math import exp


def weighed(signs: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """Log odds. A sign that was given no weight counts for nothing."""
    return float(sum(weights.get(name, 0) * value for name, value in signs.items()))


def chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))
