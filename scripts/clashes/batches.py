"""Packs pairs of sentences into tensors."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from continuity_ls.checks.clashes.network import Packed, pack
from continuity_ls.checks.clashes.statement import Inputs
from continuity_ls.findings import Code
from examples import Example, Examples

CODES = [code.value for code in Code if code not in (Code.THREAD, Code.CLEARANCE, Code.SETUP)]
_WORDED = ("term", "with", "after", "under")
_LEAST_CASES = {False: 5, True: 40}  # in which a feature must occur, by whether it holds a word


Chosen = list[tuple[Examples, Example]]


class Batch(NamedTuple):
    words: Packed
    earlier: Tensor  # from here on, a row for each pair of words
    later: Tensor
    measures: Tensor
    sentences: Tensor  # the number of its pair of sentences
    labels: Tensor  # with the slips numbered through the batch
    codes: Tensor
    are_rivals: Tensor
    sizes: Tensor


def vocabulary(everything: Sequence[Examples]) -> dict[str, int]:
    """The features that are common enough to learn, so that no word of one case gets a weight."""
    counts: Counter[str] = Counter()
    for case in everything:
        counts.update(
            {name for each in _sentences(case.pairs).values() for word in each.features for name in word}
        )
    common = (name for name, count in counts.items() if count >= _LEAST_CASES[name.startswith(_WORDED)])
    return {name: number for number, name in enumerate(sorted(common))}


def _sentences(pairs: Iterable[Example]) -> dict[int, Inputs]:
    return {id(each): each for pair in pairs for each in (pair.first, pair.second)}


def batch(chosen: Chosen, known: dict[str, int]) -> Batch:
    sentences = _sentences(pair for _, pair in chosen)
    words = pack(list(sentences.values()), known)
    starts = dict(zip(sentences, words.starts, strict=True))
    firsts = {key: 1000 * n for n, key in enumerate(dict.fromkeys(id(case) for case, _ in chosen))}
    lengths = [len(pair.labels) for _, pair in chosen]

    def joined(values: Iterable[np.ndarray]) -> Tensor:
        return torch.from_numpy(np.concatenate(list(values)))

    def spread(values: Iterable[int]) -> Tensor:
        return torch.from_numpy(np.repeat(list(values), lengths))

    labels = joined(pair.labels for _, pair in chosen)
    codes = (
        case.codes[label] if label >= 0 else CODES[0]
        for case, pair in chosen
        for label in pair.labels.tolist()
    )
    return Batch(
        words=Packed(*map(torch.from_numpy, words)),
        earlier=joined(pair.earlier for _, pair in chosen) + spread(starts[id(p.first)] for _, p in chosen),
        later=joined(pair.later for _, pair in chosen) + spread(starts[id(p.second)] for _, p in chosen),
        measures=joined(pair.measures for _, pair in chosen),
        sentences=spread(range(len(chosen))),
        labels=labels + (labels >= 0) * spread(firsts[id(case)] for case, _ in chosen),
        codes=torch.tensor(list(map(CODES.index, codes))),
        are_rivals=joined(pair.are_rivals for _, pair in chosen),
        sizes=spread(case.size for case, _ in chosen),
    )
