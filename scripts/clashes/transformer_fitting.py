"""Fits the second reading's weights, by teaching slips to a model of entailment."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from sentence_pairs import Told, contrasts
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn import functional
from transformer import Transformer, splitter

from continuity_ls.checks.clashes.second_reading import pieces

EPOCHS, RATE, FROZEN = 6, 1e-4, 3
PIECES_A_STEP, PAIRS_A_STEP = 1400, 48
SOUND_A_SLIP = 2
SMOOTHING = 0.02  # some labels are wrong, and some slips cannot be told from two sentences

Row = tuple[list[int], bool]


def fit(suspected: Sequence[Told]) -> Transformer:
    random.seed(0)
    torch.set_flush_denormal(True)
    model, split = Transformer().train(), SentencePieceProcessor(model_proto=splitter())
    for frozen in (model.begun, model.layers[:FROZEN]):
        frozen.requires_grad_(False)
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), fused=True)
    for epoch in range(EPOCHS):
        shown = [*_drawn(suspected, seed=epoch), *contrasts()]
        batches = list(_batches([(pieces(split, told.earlier, told.later), told.is_slip) for told in shown]))
        random.shuffle(batches)
        for step, rows in enumerate(batches):
            done = (epoch + step / len(batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = RATE * min(0.02 + done * 40, 1 - done)
            optimiser.zero_grad()
            _loss(model, rows).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
            optimiser.step()
    return model.eval()


def _drawn(suspected: Sequence[Told], seed: int) -> list[Told]:
    """Every slip, and a fresh draw of the sound pairs."""
    slips, sound = ([told for told in suspected if told.is_slip == side] for side in (True, False))
    shares = np.array([told.share for told in sound])
    draw = np.random.default_rng(seed).choice
    return slips + [
        sound[n] for n in draw(len(sound), SOUND_A_SLIP * len(slips), False, shares / shares.sum())
    ]


def _batches(rows: list[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    for row in sorted(rows, key=lambda row: len(row[0]) + random.random()):
        if (len(batch) + 1) * len(row[0]) > PIECES_A_STEP or len(batch) == PAIRS_A_STEP:
            yield batch
            batch = []
        batch.append(row)
    yield batch


def _loss(model: Transformer, rows: list[Row]) -> Tensor:
    length = len(rows[-1][0]) + -len(rows[-1][0]) % 4  # each new shape has its kernels compiled afresh
    with torch.autocast("cpu"):
        odds = model(torch.tensor([own + [0] * (length - len(own)) for own, _ in rows]))
    wanted = torch.tensor([1 - SMOOTHING if is_slip else SMOOTHING / 4 for _, is_slip in rows])
    return functional.binary_cross_entropy_with_logits(odds, wanted, reduction="sum") / 32
