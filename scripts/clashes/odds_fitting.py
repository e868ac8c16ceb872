"""Fits the weights of a suspicion's circumstances, on cases that neither network has seen."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import tomlkit
from cases import Case, parser, touches

from continuity_ls.checks.clashes import circumstances, second_reading
from continuity_ls.checks.clashes.excuses import is_excused
from continuity_ls.checks.clashes.pairing import Pairing
from continuity_ls.checks.clashes.reporting import report
from continuity_ls.checks.clashes.sifting import sifted
from continuity_ls.checks.clashes.suspicion import fitted
from continuity_ls.checks.odds import chance
from continuity_ls.checks.runner import Runner
from continuity_ls.reading import lexicon
from continuity_ls.story.story import Story

STIFFNESS = 3.0
RARER = 0.7  # log odds by which slips are taken to be rarer in drafts than in the cases


class Outcome(NamedTuple):
    signs: dict[str, float]
    is_right: bool


def outcomes(case: Case) -> Iterator[Outcome]:
    """The suspicions that would be shown beside what the rules find."""
    story = Story(parser())
    runner = Runner(story)
    runner.update(story.update(case.snapshot))
    clashes = {}
    for suspicion in fitted().suspect(list(Pairing(story).update(None))):
        if not is_excused(story, *suspicion.tokens):
            second = second_reading.odds(*suspicion.pair)
            signs = circumstances.second_signs(second)
            for kind in circumstances.SIGNS:
                signs |= kind(story, suspicion)
            clashes[report(suspicion, chance(second + suspicion.odds / 2))] = signs
    for clash in sifted(list(clashes), runner.ruled):
        here, there = clash.at.place, clash.evidence[0].place
        is_right = any(slip.lies_between(here, there) for slip in case.slips)
        if is_right or not touches(here, *(slip.at for slip in case.slips)):
            yield Outcome(clashes[clash], is_right)


def fit(seen: Sequence[Outcome]) -> dict[str, float]:
    weights = regression(seen, lambda _: STIFFNESS)
    for sort in ("rivals", "echo"):  # each clash is one or the other
        weights[sort] = round(weights[sort] - RARER, 2)
    return weights


def regression(seen: Sequence[Outcome], stiffness: Callable[[str], float]) -> dict[str, float]:
    """Logistic, by Newton's method."""
    names = sorted({name for outcome in seen for name in outcome.signs})
    signs = np.array([[outcome.signs.get(name, 0) for name in names] for outcome in seen], float)
    are_right = np.array([outcome.is_right for outcome in seen])
    weights, pulls = np.zeros(len(names)), np.array([stiffness(name) for name in names])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (are_right - chances) - pulls * weights
        curve = (signs.T * chances * (1 - chances)) @ signs + np.diag(pulls)
        weights += np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def save(weights: dict[str, float]) -> None:
    heading = "# Log odds that each circumstance adds to a clash. Written by scripts/clashes/fit.py.\n"
    (lexicon.DATA / "clash_odds.toml").write_text(heading + tomlkit.dumps(weights), "utf-8")
