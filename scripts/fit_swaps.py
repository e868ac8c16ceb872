"""Fit the network that says whether two tellings are of one fact, on novels without any labels.

    pip install torch && python scripts/fit_swaps.py NOVEL.txt...

In a published novel, two tellings of one fact agree, and any other two agree only by chance. So the network
is fitted to explain how often pairs agree beyond chance, without being shown their values.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from continuity_ls.checks.swaps.sameness import WEIGHTS, Array, inputs, network
from continuity_ls.checks.swaps.tellings import Tellings
from continuity_ls.project.parsing import CachedParser
from continuity_ls.reading.readers.particulars import Particular
from continuity_ls.story.story import Story
from continuity_ls.workspace.snapshot import assemble

Value = frozenset[str]
_CLOSEST, _APART = 5, 4  # pairs for each telling, and paragraphs
_PRIOR = 6  # tellings' worth of a sort's usual values, added to each noun's
_HIDDEN, _ROUNDS, _BATCH = 48, 20, 256
_CAREFUL = 0.98  # how often two tellings of one fact agree
_DROPOUT = 0.05


class Pair(NamedTuple):
    given: Array
    key: tuple[str, str]  # subject and sort
    values: tuple[Value, Value]


def pairs(story: Story, histories: Iterable[list[Particular]]) -> Iterator[Pair]:
    for history in histories:
        tellings = Tellings(story, history)
        for number, later in enumerate(history):
            among = [n for n in range(number) if _are_apart(history[n], later)]
            for earlier in map(history.__getitem__, tellings.closest(number, _CLOSEST, among)):
                values = earlier.families, later.families
                yield Pair(inputs(story, earlier, later), (later.subject, later.aspect), values)


def _are_apart(earlier: Particular, later: Particular) -> bool:
    one, other = earlier.passage, later.passage
    return one.setting is not other.setting or other.index - one.index >= _APART


def chances(books: list[list[Pair]]) -> Iterator[float]:
    """For each pair, how often one of its values would agree with a telling in another book."""
    told = [_shares(book) for book in books]
    for book, own in zip(books, told, strict=True):
        others: defaultdict[object, Counter[Value]] = defaultdict(Counter)
        for shares in (each for each in told if each is not own):
            for key in own.keys() & shares.keys():
                others[key].update(shares[key])
        for pair in book:
            noun, sort = others[pair.key], others[pair.key[1]]
            usual = (_agreeing(sort, pair.values[0]) + 1) / (sort.total() + 20)
            yield min((_agreeing(noun, pair.values[0]) + _PRIOR * usual) / (noun.total() + _PRIOR), 0.98)


def _shares(book: list[Pair]) -> dict[object, Counter[Value]]:
    """The values used of each noun, and in each sort. A book's habits count once."""
    found: defaultdict[object, Counter[Value]] = defaultdict(Counter)
    for key, value in {(pair.key, value) for pair in book for value in pair.values}:
        found[key][value] += 1
        found[key[1]][value] += 1
    return found


def _agreeing(values: Counter[Value], value: Value) -> int:
    return sum(count for other, count in values.items() if other & value)


def fit(books: list[list[Pair]]) -> dict[str, Array]:
    torch.manual_seed(0)
    everything = [pair for book in books for pair in book]
    given = torch.tensor(np.array([pair.given for pair in everything]))
    agrees = torch.tensor([float(bool(one & other)) for one, other in (pair.values for pair in everything)])
    chance, width = torch.tensor(list(chances(books))), given.shape[1]
    shapes = {"hidden": (width, _HIDDEN), "hidden bias": _HIDDEN, "verdict": _HIDDEN, "direct": width}
    weights = {name: (0.05 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    weights["bias"] = torch.tensor(-2.0, requires_grad=True)
    optimiser = torch.optim.AdamW(weights.values(), lr=3e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, _ROUNDS)
    for _ in range(_ROUNDS):
        for batch in torch.randperm(len(given)).split(_BATCH):
            same = _CAREFUL * network(weights, torch.dropout(given[batch], _DROPOUT, True)).sigmoid()
            expected = same + (1 - same) * chance[batch]
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy(expected, agrees[batch]).backward()
            optimiser.step()
        schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


def read(book: str) -> list[Pair]:
    story = Story(CachedParser())
    story.update(assemble({"manuscript/01.txt": Path(book).read_text("utf-8-sig")}))
    histories = defaultdict(list)
    for claim in story.claims(Particular):
        histories[claim.subject, claim.aspect].append(claim)
    return list(pairs(story, histories.values()))


if __name__ == "__main__":
    np.savez_compressed(WEIGHTS, **fit(list(map(read, sys.argv[1:]))))
