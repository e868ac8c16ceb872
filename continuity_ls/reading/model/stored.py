"""The model's own files, which the build fetches."""

from pathlib import Path
from typing import Any

import numpy as np

from continuity_ls.reading.vectors import Floats

FOLDER = Path(__file__).parents[1] / "english"


def unpacked(file: str) -> Any:
    import srsly  # slow to load, and of no use until something is parsed

    return srsly.msgpack_loads((FOLDER / file).read_bytes())


def layers(component: str, kind: str) -> list[dict[str, Floats]]:
    """The weights, by name, of each of a component's layers of one kind."""
    model = unpacked(f"{component}/model")
    return [
        {name: np.asarray(values, np.float32) for name, values in weights.items()}
        for node, weights in zip(model["nodes"], model["params"], strict=True)
        if node["name"] == kind
    ]
