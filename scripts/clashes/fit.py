"""Fits the network, the second reading and the odds, in that order. It takes an hour or two on two cores.

Usage: python scripts/clashes/fit.py NOVEL.txt...
"""

import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import network_fitting
import numpy as np
import odds_fitting
import transformer_fitting
from cases import cases, excerpts
from sentence_pairs import suspected
from transformer_export import export

from continuity_ls.checks.clashes.suspicion import WEIGHTS
from examples import examples


def main() -> None:
    written, published = list(cases()), [case for book in sys.argv[1:] for case in excerpts(Path(book))]
    taught = (examples(case) for case in written if not case.is_held_back)
    np.savez_compressed(WEIGHTS, **network_fitting.fit([each for each in taught if each.pairs]))
    told = [each for case in written + published if not case.is_held_back for each in suspected(case)]
    export(transformer_fitting.fit(told))
    held = (case for case in written + published if case.is_held_back)
    odds_fitting.save(odds_fitting.fit([each for case in held for each in odds_fitting.outcomes(case)]))


if __name__ == "__main__":
    main()
