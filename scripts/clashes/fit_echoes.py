"""Fits the odds that two differing times are of one thing. It takes a few minutes.

Usage: python scripts/clashes/fit_echoes.py
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import tomlkit
from cases import RESERVE, Case, cases, parser, touches
from odds_fitting import Outcome, regression

from continuity_ls.checks.time.echoes import weighing
from continuity_ls.checks.time.echoes.signs import candidates
from continuity_ls.reading import lexicon
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.story.story import Story

FEWEST = 40  # pairs that must show a sign
STIFFNESS, OF_STYLE, OF_THE_SECOND = 2.0, 12.0, 0.3


class Pair(NamedTuple):
    story: Story
    earlier: Timed
    later: Timed
    signs: dict[str, float]
    is_right: bool | None  # None if the later time is a slip, but against other words


def pairs(case: Case, story: Story) -> Iterator[list[Pair]]:
    """Those of each time in the manuscript."""
    for setting in story.settings:
        for later in weighing.mentions_in(story, setting):
            here = later.span.place
            is_slip = touches(here, *(slip.at for slip in case.slips))
            found = []
            for earlier, signs in candidates(story, later):
                is_right = any(slip.lies_between(here, earlier.span.place) for slip in case.slips)
                found.append(Pair(story, earlier, later, signs, is_right or (None if is_slip else False)))
            yield found


def fit_first(seen: list[Pair]) -> dict[str, float]:
    counts = Counter(name for pair in seen for name, value in pair.signs.items() if value)
    outcomes = [
        Outcome({"base": 1} | {n: v for n, v in pair.signs.items() if counts[n] >= FEWEST}, pair.is_right)
        for pair in seen
        if pair.is_right is not None
    ]
    return regression(outcomes, stiffness)


def stiffness(name: str) -> float:
    """How a time is put says as much about who wrote the cases as about slips, and so is trusted less."""
    is_style = name.startswith(("later ", "earlier ", "both of")) or " and " in name or ", then" in name
    return OF_STYLE if is_style else STIFFNESS


def fit_second(held: list[list[Pair]], first: dict[str, float]) -> dict[str, float]:
    outcomes = []
    for found in filter(None, held):
        best = max(found, key=lambda pair: weighing.odds_by(pair.signs, first))
        odds = weighing.odds_by(best.signs, first)
        if odds >= weighing.WORTH_READING and best.is_right is not None:
            signs = weighing.second_signs(best.story, odds, best.earlier, best.later)
            outcomes.append(Outcome({"base": 1} | signs, best.is_right))
    return regression(outcomes, lambda _: OF_THE_SECOND)


def fit(read: Iterable[tuple[Case, Story]]) -> None:
    taught, held = [], []
    for case, story in read:
        (held if case.is_held_back else taught).extend(pairs(case, story))
    # The two readings are weighed against each other on cases that neither has seen.
    second = fit_second(held, fit_first([pair for found in taught for pair in found]))
    first = fit_first([pair for found in taught + held for pair in found])
    heading = "# Log odds that two times are of one thing. Written by scripts/clashes/fit_echoes.py.\n"
    weights = tomlkit.dumps({"first": first, "second": second})
    (lexicon.DATA / "echo_odds.toml").write_text(heading + weights, "utf-8")


def _read(case: Case) -> tuple[Case, Story]:
    story = Story(parser())
    story.update(case.snapshot)
    return case, story


if __name__ == "__main__":
    fit(_read(case) for case in cases() if not case.name.startswith(RESERVE))
