"""Fits reading/data/name_odds.npz (`pip install faker scikit-learn`).

Usage: python scripts/names/fit.py NOVEL.txt...

The stray names of published novels and of the labelled cases are set against slips that are put into them.
"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from sklearn.neural_network import MLPClassifier

sys.path.append(str(Path(__file__).parents[1] / "clashes"))

from cases import LIMITS, RESERVE, Case, cases, parser
from misnaming import Misnamer
from name_examples import Row, names_of_people, rows

from continuity_ls.checks.name.odds import WEIGHTS, Network
from continuity_ls.story.story import Story
from continuity_ls.workspace.snapshot import assemble

PASSED_OVER = (RESERVE, LIMITS, "pairs")  # held back, or only a sentence or two long
MEMBERS, WIDTH = 5, 24  # networks that are averaged, and the hidden units of each
STIFFNESS, EPOCHS = 0.3, 12
BOOST = 40  # slips are weighted up by this much for fitting, and the odds are then put back
LEAST_SPREAD = 0.3  # so that a rare sign is not magnified


def fit(seen: Sequence[Row]) -> Network:
    names = list(seen[0].signs)
    signs = np.array([list(row.signs.values()) for row in seen], np.float32)
    are_slips = np.array([row.is_slip for row in seen])
    weights = np.array([row.weight for row in seen]) * np.where(are_slips, BOOST, 1)
    mean, spread = signs.mean(0), signs.std(0).clip(LEAST_SPREAD)
    members = [
        MLPClassifier(
            (WIDTH,), alpha=STIFFNESS, max_iter=EPOCHS, learning_rate_init=0.003, random_state=seed
        ).fit((signs - mean) / spread, are_slips, sample_weight=weights)
        for seed in range(MEMBERS)
    ]
    inner = np.hstack([member.coefs_[0] for member in members]) / spread[:, None]
    return Network(
        names,
        inner,
        np.hstack([member.intercepts_[0] for member in members]) - mean @ inner,
        np.hstack([member.coefs_[1][:, 0] for member in members]) / MEMBERS,
        np.float32(np.mean([member.intercepts_[1] for member in members]) - np.log(BOOST)),
    )


def read(case: Case) -> Story:
    story = Story(parser())
    story.update(case.snapshot)
    return story


def main(novels: Iterable[Path]) -> None:
    texts = [Case(path.stem, assemble({"01.txt": path.read_text("utf-8-sig")}), []) for path in novels]
    texts += [case for case in cases() if case.name.partition("/")[0] not in PASSED_OVER]
    stories, random = list(map(read, texts)), Random(0)
    misnamer = Misnamer([name for story in stories for name in names_of_people(story)], random)
    found = [rows(story, case.slips, misnamer, random) for story, case in zip(stories, texts, strict=True)]
    np.savez(WEIGHTS, **fit([row for each in found for row in each])._asdict())


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
