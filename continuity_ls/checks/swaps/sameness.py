"""The odds that two tellings are of one fact, by a tiny network that `scripts/fit_swaps.py` fits."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from continuity_ls.checks.swaps.likeness import measures
from continuity_ls.checks.swaps.surroundings import surroundings
from continuity_ls.reading import lexicon, vectors
from continuity_ls.reading.readers.particulars import Particular
from continuity_ls.story.story import Story, derived

Array = Any  # NumPy's or torch's
WEIGHTS = lexicon.DATA / "swaps.npz"


def inputs(story: Story, earlier: Particular, later: Particular) -> vectors.Floats:
    return np.array(measures(story, surroundings(story, earlier), surroundings(story, later)), np.float32)


def network(weights: Mapping[str, Array], given: Array) -> Array:
    hidden = (given @ weights["hidden"] + weights["hidden bias"]).clip(min=0)
    return hidden @ weights["verdict"] + given @ weights["direct"] + weights["bias"]


@derived
def sameness(story: Story, earlier: Particular, later: Particular) -> float:
    """As log odds."""
    return round(float(network(_weights(), inputs(story, earlier, later))), 2)


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)
