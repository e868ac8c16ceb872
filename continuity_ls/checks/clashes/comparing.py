"""Lays statements side by side, and measures the pairs of words that may say different things."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from continuity_ls.checks.clashes.grid import Grid, Marks, Pair
from continuity_ls.checks.clashes.relations import Relation
from continuity_ls.checks.clashes.statement import Columns, Label, Statement, Tie
from continuity_ls.reading.vectors import Floats
from continuity_ls.workspace.documents import Form

Indexes = NDArray[np.intp]

_MOST_WORD_PAIRS, _AT_ONCE = 12, 64
_SIDES = [Tie.HEAD, Tie.DEPENDANT, Tie.SUBJECT, Tie.OWNER, Tie.NEAR, Tie.ANY]
_CLOSE = [Tie.HEAD, Tie.NEAR]
# One's subject may be the other's owner: "Ines limped" and "her leg"
_CROSSED = [Tie.SUBJECT, Tie.OWNER, Tie.HEAD, Tie.VERB], [Tie.OWNER, Tie.SUBJECT, Tie.VERB, Tie.HEAD]


class Comparisons(NamedTuple):
    """For some pairs of statements, the most promising pairs of words in each."""

    pairs: Sequence[Pair]
    earlier: Indexes
    later: Indexes
    measures: Floats
    are_rivals: Marks  # whether one word could be put for the other
    are_real: Marks  # false for those that only fill the array


def compare(pairs: Sequence[Pair]) -> Iterator[Comparisons]:
    by_shape = defaultdict(list)
    for pair in pairs:
        by_shape[tuple(len(side.columns.weights) for side in pair)].append(pair)
    for alike in by_shape.values():
        yield from (_compare(alike[start : start + _AT_ONCE]) for start in range(0, len(alike), _AT_ONCE))


def _compare(pairs: Sequence[Pair]) -> Comparisons:
    grid = Grid(pairs)
    promise, kernels, match, cosine = grid.promise(), grid.kernels(), grid.match(), grid.cosine
    are_real = grid.one.is_written[..., None] & grid.other.is_written[:, None]
    ranked = np.argsort(np.where(are_real, -promise, np.inf).reshape(len(pairs), -1), kind="stable")
    a, b = np.divmod(ranked[:, :_MOST_WORD_PAIRS], are_real.shape[2])
    n = np.arange(len(pairs))[:, None]
    leads = cosine - cosine.max(2, keepdims=True), cosine - cosine.max(1, keepdims=True)
    own = *leads, promise, grid.unequal[Label.ABOUT], *grid.equal
    ones, others = zip(*pairs, strict=True)
    parts = [
        np.stack([each[n, a, b] for each in own], 2),
        grid.relations[n, a, b, None] & np.array(list(Relation)) > 0,
        kernels[n, a, :, b],
        _surroundings(kernels, grid.one.ties[n, a], grid.other.ties[n, b], a, b),
        _unmatched(grid.one, match.max(2), _beside(ones, others), a),
        _unmatched(grid.other, match.max(1), _beside(others, ones), b),
        np.repeat(np.array([_framing(*pair) for pair in pairs])[:, None], a.shape[1], 1),
    ]
    measures, are_rivals = np.concatenate(parts, 2, dtype=np.float32), grid.rivals() | grid.rival_names()
    return Comparisons(pairs, a, b, measures, are_rivals[n, a, b], are_real[n, a, b])


def _surroundings(kernels: Floats, own: Floats, others: Floats, a: Indexes, b: Indexes) -> Floats:
    """How the words that are tied to one of a pair compare with those tied to the other."""
    count, length, kinds, _ = kernels.shape
    n, row = np.arange(count)[:, None], np.arange(a.shape[1])
    reached = own.reshape(count, -1, length) @ kernels.reshape(count, length, -1)
    # Indexed by pair of statements, row (a pair of words), tie, kernel, and word of the later statement
    reached = reached.reshape(*a.shape, len(Tie), kinds, -1)
    alike = np.einsum("nrtkw,nrtw->nrtk", reached, others)
    crossed = np.einsum("nrtkw,nrtw->nrtk", reached[:, :, _CROSSED[0], :2], others[:, :, _CROSSED[1]])
    to_later = reached[n, row, :, 0, b][..., _CLOSE]
    to_earlier = np.einsum("nrw,nrtw->nrt", kernels[n, a, 0], others[:, :, _CLOSE])
    sums = [each.reshape(*a.shape, -1) for each in (alike, crossed, to_later, to_earlier)]
    found: Floats = np.arcsinh(np.concatenate(sums, 2))
    return found


def _beside(ones: Sequence[Statement], others: Sequence[Statement]) -> Marks:
    """Which words of each statement stand in the sentences around the other."""
    found = np.zeros((len(ones), len(ones[0].columns.weights)), bool)
    for row, one, other in zip(found, ones, others, strict=True):
        row[: len(one.words)] = [word.term in other.around or word.name in other.around for word in one.words]
    return found


def _unmatched(own: Columns, matched: Floats, is_beside: Marks, chosen: Indexes) -> Floats:
    """How much of what stands around some words is also in the other statement, beside it, or nowhere."""
    n = np.arange(len(chosen))[:, None]
    shares = np.stack([matched, (1 - matched) * is_beside, (1 - matched) * ~is_beside], 2)
    shares *= own.weights[..., None]
    tied = own.ties[n, chosen][:, :, _SIDES].reshape(len(chosen), -1, matched.shape[1]) @ shares
    found: Floats = np.log1p(np.concatenate([tied.reshape(*chosen.shape, -1), shares[n, chosen]], 2))
    return found


def _framing(one: Statement, other: Statement) -> list[bool]:
    first, second = one.sentence.passage, other.sentence.passage
    topic = first.topic.name if first.topic else None
    return [
        first.in_bible,
        topic is not None,
        topic in other.around,
        topic in [word.name for word in other.words],
        first.setting is second.setting,
        first.paragraph.form in (Form.HEADING, Form.SLUG),
        second.paragraph.form in (Form.HEADING, Form.SLUG),
    ]
