"""Fits the network's weights. A slip counts as found if any one pair of its words is."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import torch
from batches import CODES, Batch, Chosen, batch, vocabulary
from torch import Tensor
from torch.nn import functional

from continuity_ls.checks.clashes.network import Network, Packed
from examples import SOUND, Examples

MEMBERS, WIDTH, STATE, MIXED, HIDDEN = 3, 32, 64, 64, 32
EPOCHS, RATE, DECAY, DROPOUT = 12, 5e-3, 0.1, 0.25
PAIRS_A_STEP, RUN = 400, 50  # a run of pairs is of one case, so they share their sentences
MINING = (1, 4, 8)  # the epochs before which the easy pairs are thinned out
GAINS = {"vector": 3, "gist": 6}  # their inputs are small
PATIENCE = 0.15  # with slips that cannot be found, such as those that take arithmetic


class TorchNetwork(Network):
    def __init__(self, weights: dict[str, Tensor], is_training: bool) -> None:
        super().__init__(weights)
        self.is_training = is_training

    def embed(self, words: Packed) -> Tensor:
        table, kept = (
            self.weights["features"].transpose(0, 1).flatten(1),
            self.drop(torch.ones(len(words.features))),
        )
        summed = functional.embedding_bag(
            words.features, table, words.offsets, mode="sum", per_sample_weights=kept
        )
        return summed.reshape(-1, MEMBERS, WIDTH).transpose(0, 1)

    def take(self, values: Tensor, rows: Tensor) -> Tensor:
        return values.index_select(1, rows)

    def drop(self, values: Tensor) -> Tensor:
        """With a stretch of one long mask, since drawing a new one takes longer than all the rest."""
        if not self.is_training:
            return values
        start = random.randrange(len(_mask()) - values.numel())
        return values * _mask()[start : start + values.numel()].view(values.shape)


@cache
def _mask() -> Tensor:
    return functional.dropout(torch.ones(1 << 23), DROPOUT)


class Model(torch.nn.Module):
    def __init__(self, features: int, dimensions: int, measures: int) -> None:
        super().__init__()
        layers = {
            "vector": (dimensions, WIDTH),
            "own": (WIDTH, STATE),
            "gist": (dimensions, STATE),
            "first": (STATE, HIDDEN),
            "second": (STATE, HIDDEN),
            "measures": (measures, MIXED),
            "hidden": (MIXED, HIDDEN),
            "verdict": (HIDDEN, 1 + len(CODES)),
        }
        plain = dict.fromkeys(("head", "verb", "subject"), (WIDTH, STATE)) | {"meeting": (HIDDEN, MIXED)}
        plain |= dict.fromkeys(("earlier", "later"), (STATE, MIXED))
        fresh = {
            name: torch.randn(MEMBERS, *shape) / (4 * shape[0]) ** 0.5
            for name, shape in (layers | plain).items()
        }
        fresh |= {f"{name} bias": torch.zeros(MEMBERS, 1, shape[1]) for name, shape in layers.items()}
        fresh["verdict bias"][..., 0] = -6
        fresh["features"] = torch.randn(MEMBERS, features, WIDTH) * 0.03
        self.layers = torch.nn.ParameterDict(fresh)
        # Takes up how much rarer slips are in long texts, which is not the network's to know.
        self.length = torch.nn.Parameter(torch.tensor(-0.7))

    def weights(self) -> dict[str, Tensor]:
        return {name: GAINS.get(name, 1) * values for name, values in self.layers.items()}

    def forward(self, rows: Batch) -> Tensor:
        network = TorchNetwork(self.weights(), self.training)
        return network.weigh(network.read(rows.words), rows.earlier, rows.later, rows.measures.float())

    def odds(self, scores: Tensor, rows: Batch) -> Tensor:
        return scores[..., 0] + (rows.sizes - 5).clip(min=0) * self.length


def fit(everything: Sequence[Examples]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    random.seed(0)
    torch.set_flush_denormal(True)
    known, first = vocabulary(everything), everything[0].pairs[0]
    model = Model(len(known), first.first.vectors.shape[1], first.measures.shape[1])
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=DECAY)
    every = [(case, pair) for case in everything for pair in case.pairs * case.repeats]
    batches = list(_batches(_thinned(every, [False] * len(every), share=0.3), known))
    for epoch in range(EPOCHS):
        if epoch in MINING:
            batches = list(
                _batches(_thinned(every, _are_hard(model.eval(), every, known), share=0.05), known)
            )
        model.train()
        random.shuffle(batches)
        for step, rows in enumerate(batches):
            done = (epoch + step / len(batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = RATE * min(0.1 + done * 15, 1 - done)
            optimiser.zero_grad()
            _loss(model, rows).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 100)
            optimiser.step()
    stored = {name: values.detach().numpy().astype(np.float16) for name, values in model.weights().items()}
    return stored | {"feature names": np.array(list(known)), "codes": np.array(CODES)}


def _thinned(every: Chosen, are_hard: Sequence[bool], share: float) -> Chosen:
    return [
        (case, pair)
        for (case, pair), is_hard in zip(every, are_hard, strict=True)
        if is_hard or case.size < 4 or pair.labels.max() >= 0 or random.random() < share
    ]


@torch.no_grad()
def _are_hard(model: Model, every: Chosen, known: dict[str, int]) -> list[bool]:
    found = []
    for start in range(0, len(every), 4 * PAIRS_A_STEP):
        rows = batch(every[start : start + 4 * PAIRS_A_STEP], known)
        found.append(_pooled(model.odds(model(rows), rows), rows.sentences)[0].amax(0))
    odds = torch.cat(found)
    return (odds > odds.quantile(0.75)).tolist()


def _batches(chosen: Chosen, known: dict[str, int]) -> Iterator[Batch]:
    runs = [chosen[start : start + RUN] for start in range(0, len(chosen), RUN)]
    random.shuffle(runs)
    for start in range(0, len(runs), PAIRS_A_STEP // RUN):
        yield batch([pair for run in runs[start : start + PAIRS_A_STEP // RUN] for pair in run], known)


def _pooled(odds: Tensor, groups: Tensor) -> tuple[Tensor, Tensor]:
    """The log odds that any row of a group clashes, for each member; and each row's group, from 0."""
    kinds, number = groups.unique(return_inverse=True)
    return (
        torch.zeros(MEMBERS, len(kinds)).index_add(1, number, odds.clip(max=30).exp()) + 1e-12
    ).log(), number


def _loss(model: Model, rows: Batch) -> Tensor:
    scores = model(rows)
    odds = model.odds(scores, rows)
    sound, slip = rows.labels == SOUND, rows.labels >= 0
    alarms = functional.softplus(_pooled(odds[:, sound], rows.sentences[sound])[0])
    # Where two words are rivals, they are the ones to underline.
    favoured = odds[:, slip] - 1.5 * (
        ~rows.are_rivals[slip] & torch.isin(rows.labels[slip], rows.labels[rows.are_rivals])
    )
    found, number = _pooled(favoured, rows.labels[slip])
    shares = (favoured - found[:, number]).exp().detach()
    misses = (1 - (found.sigmoid()[:, number] + 1e-7) ** PATIENCE) / PATIENCE
    codes = functional.cross_entropy(
        scores[:, slip, 1:].transpose(1, 2), rows.codes[slip].expand(MEMBERS, -1), reduction="none"
    )
    return alarms.sum() + (shares * (misses + 0.3 * codes)).sum()
