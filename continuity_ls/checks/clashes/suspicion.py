"""Asks the network about pairs of sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from continuity_ls.checks.clashes.comparing import Comparisons, compare
from continuity_ls.checks.clashes.network import Array, Network, pack
from continuity_ls.checks.clashes.pairing import Pair
from continuity_ls.checks.clashes.statement import statement_of
from continuity_ls.checks.clashes.words import Word
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

WEIGHTS = lexicon.DATA / "clashes.npz"
_FAINTEST = -3.5  # log odds below which hardly any circumstances would make a finding
_AT_ONCE = 400  # pairs, which bounds the memory taken


@dataclass(frozen=True, slots=True, eq=False)
class Suspicion:
    earlier: Word
    later: Word
    odds: float  # log odds, on the two sentences alone
    code: Code
    are_rivals: bool  # whether one word could be put for the other

    @property
    def tokens(self) -> tuple[Token, Token]:
        return self.earlier.token, self.later.token

    @property
    def pair(self) -> Pair:
        return self.earlier.token.sentence, self.later.token.sentence


class Judge:
    def __init__(self, stored: Mapping[str, Array]) -> None:
        self._features = {name: n for n, name in enumerate(stored["feature names"].tolist())}
        self._codes = [Code(name) for name in stored["codes"]]
        layers = {name: values.astype(np.float32) for name, values in stored.items() if values.ndim == 3}
        self._network = Network(layers)

    def suspect(self, pairs: Sequence[Pair], faintest: float = _FAINTEST) -> Iterator[Suspicion]:
        for start in range(0, len(pairs), _AT_ONCE):
            yield from self._suspect(pairs[start : start + _AT_ONCE], faintest)

    def _suspect(self, pairs: Sequence[Pair], faintest: float) -> Iterator[Suspicion]:
        read = {each: statement_of(each) for each in dict.fromkeys(chain(*pairs))}
        words = pack([each.inputs for each in read.values()], self._features)
        states, starts = self._network.read(words), dict(zip(read.values(), words.starts, strict=True))
        for found in compare([(read[one], read[other]) for one, other in pairs]):
            firsts = np.array([[starts[side] for side in pair] for pair in found.pairs]).T[..., None]
            rows = firsts + np.array([found.earlier, found.later]) * found.are_real
            earlier, later = rows.reshape(2, -1)
            scores = self._network.weigh(states, earlier, later, found.measures.reshape(len(later), -1))
            yield from self._suspicions(found, scores.mean(0).reshape(*found.later.shape, -1), faintest)

    def _suspicions(self, found: Comparisons, scores: Array, faintest: float) -> Iterator[Suspicion]:
        each = np.where(found.are_real, scores[..., 0], -np.inf)
        odds = np.logaddexp.reduce(each, axis=1)
        for n in np.flatnonzero(odds >= faintest).tolist():
            (one, other), best = found.pairs[n], each[n].argmax()
            words = one.words[found.earlier[n, best]], other.words[found.later[n, best]]
            code = self._codes[scores[n, best, 1:].argmax()]
            yield Suspicion(*words, round(float(odds[n]), 2), code, bool(found.are_rivals[n, best]))


@cache
def fitted() -> Judge:
    with np.load(WEIGHTS) as stored:
        return Judge(dict(stored))
