"""Pairs of sentences to fit the second reading on: what the first network suspects, and written contrasts."""

import lzma
from collections.abc import Iterator
from math import exp
from pathlib import Path
from typing import NamedTuple

from cases import Case, parser, touches

from continuity_ls.checks.clashes.excuses import is_excused
from continuity_ls.checks.clashes.pairing import Pairing
from continuity_ls.checks.clashes.suspicion import fitted
from continuity_ls.checks.clashes.wording import worded
from continuity_ls.reading.passages import Span
from continuity_ls.story.story import Story

CONTRASTS = Path(__file__).with_name("contrasts.txt.xz")
_FAINTEST = -5.5  # log odds


class Told(NamedTuple):
    earlier: str
    later: str
    is_slip: bool
    share: float = 1.0  # how often a sound pair is shown, beside others


def suspected(case: Case) -> Iterator[Told]:
    """The likeliest pair for each slip, and the sound pairs that look most like slips."""
    story = Story(parser())
    story.update(case.snapshot)
    suspicions = fitted().suspect(list(Pairing(story).update(None)), faintest=-99)
    found = set()
    for each in sorted(suspicions, key=lambda each: -each.odds):
        one, other = (Span.over(*sentence.tokens).place for sentence in each.pair)
        near = {n: slip for n, slip in enumerate(case.slips) if touches(slip.at, one, other)}
        slips = {n for n, slip in near.items() if slip.lies_between(one, other)}
        if slips - found or (slips and each.odds > -3):
            found |= slips
            yield Told(*map(worded, each.pair), is_slip=True)
        elif not slips and each.odds > _FAINTEST and not is_excused(story, *each.tokens):
            # A slip may clash with more than its labelled evidence.
            share = exp(0.6 * min(each.odds, 1)) * (0.2 if near else 1)
            yield Told(*map(worded, each.pair), is_slip=False, share=share)


def contrasts() -> Iterator[Told]:
    """Each line has a slip, and a sound rewording of either side, so that neither gives it away alone."""
    with lzma.open(CONTRASTS, "rt", encoding="utf-8") as lines:
        for line in lines:
            _, earlier, wrong, sound, other = line.strip().split(" | ")
            yield from (Told(earlier, wrong, True), Told(earlier, sound, False), Told(other, wrong, False))
