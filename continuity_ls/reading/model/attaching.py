"""Finds each word's head, by the moves of an arc-eager parser that may also mend its slips and end sentences.

See Honnibal and Johnson (2015), "An improved non-monotonic transition system for dependency parsing".
"""

import json
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from continuity_ls.reading.model import stored
from continuity_ls.reading.vectors import Floats

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_ARCS = 1 << _LEFT | 1 << _RIGHT
_NOBODY = 0  # words are numbered from 1
_WATCHED = 8  # how many words the choice of a move rests on
_PLACES = np.arange(_WATCHED)[:, None]
_GROUP = 2000  # words that are parsed together. Each takes 4 kB meanwhile.
_LIFTED = "||"  # in "relcl||nsubj": a relcl whose true head is a nsubj somewhere below the head that it has

Move = tuple[int, str]  # its kind, and the label of the arc that it makes
View = tuple[int, ...]  # the watched words, and then a bit for each kind of move that is allowed
Tree = tuple[list[int], list[str]]  # each word's head, which for a root is itself, and its label


class Attacher:
    def __init__(self) -> None:
        counts = json.loads(stored.unpacked("parser/moves")["moves"])
        self._moves = [
            (int(kind), label)
            for kind, labels in sorted(counts.items())
            for _, label in sorted(zip(labels.values(), labels, strict=True), reverse=True)
        ]
        scoring, self._narrowing = stored.layers("parser", "linear")
        (hidden,) = stored.layers("parser", "precomputable_affine")
        self._hidden = hidden["W"].transpose(3, 0, 2, 1).reshape(hidden["W"].shape[3], -1)
        self._nobody = hidden["pad"].swapaxes(2, 3).reshape(-1)
        self._bias = hidden["b"].T.reshape(-1)
        self._scoring = np.ascontiguousarray(scoring["W"].T)
        is_allowed = [[bits >> kind & 1 for kind, _ in self._moves] for bits in range(2 << _BREAK)]
        self._handicaps = np.where(is_allowed, scoring["b"], np.float32("-inf"))

    def __call__(self, vectors: Floats, lengths: Sequence[int]) -> Iterator[Tree]:
        """A tree for each text, given the vectors of all their words. Like lengths are best side by side."""
        start, group = 0, list[int]()
        for end, length in zip(accumulate(lengths), lengths, strict=True):
            group.append(length)
            if end - start >= _GROUP or end == len(vectors):
                yield from self._together(vectors[start:end], group)
                start, group = end, []

    def _together(self, vectors: Floats, lengths: list[int]) -> Iterator[Tree]:
        """The texts go move by move, so that each step is one sum for them all."""
        says = self._says(vectors)
        arcs = _Arcs(len(vectors))
        bounds = list(pairwise(accumulate(lengths, initial=1)))
        walks = [arcs.walk(first, end) for first, end in bounds if first < end]
        views = [next(walk) for walk in walks]
        while walks:
            views = [walk.send(move) for walk, move in zip(walks, self._choose(says, views), strict=True)]
            if not all(views):
                walks = [walk for walk, view in zip(walks, views, strict=True) if view]
                views = list(filter(None, views))
        return (arcs.tree(first, end) for first, end in bounds)

    def _says(self, vectors: Floats) -> Floats:
        """What each word adds to the hidden layer, from each of the watched places."""
        says = np.empty((len(vectors) + 1, len(self._nobody)), np.float32)
        says[_NOBODY] = self._nobody
        np.matmul(vectors @ self._narrowing["W"].T + self._narrowing["b"], self._hidden, out=says[1:])
        return says.reshape(-1, len(self._bias))

    def _choose(self, says: Floats, views: list[View]) -> Iterator[Move]:
        seen = np.fromiter(chain.from_iterable(views), np.intp).reshape(len(views), -1).T
        hidden = np.add.reduce(says.take(seen[:-1] * _WATCHED + _PLACES, axis=0))
        hidden += self._bias
        half = len(self._scoring)
        scores = np.maximum(hidden[:, :half], hidden[:, half:]) @ self._scoring
        scores += self._handicaps.take(seen[-1], axis=0)
        return map(self._moves.__getitem__, scores.argmax(axis=1).tolist())


class _Arcs:
    def __init__(self, words: int) -> None:
        self._heads, self._labels = [_NOBODY] * (words + 1), ["ROOT"] * (words + 1)
        # Each word's latest child on either side, and the right child that its head had before it.
        self._lefts, self._rights, self._elders = ([_NOBODY] * (words + 1) for _ in range(3))

    def walk(self, first: int, end: int) -> Generator[View, Move, None]:
        """Shows each state of one text, and is sent the move to make. Its last view is empty."""
        heads, labels, lefts, rights = self._heads, self._labels, self._lefts, self._rights
        stack, ahead = [_NOBODY] * 3, [_NOBODY, _NOBODY, *range(end - 1, first - 1, -1)]
        openers: set[int] = set()  # of sentences
        put_back: set[int] = set()
        while (top := stack[-1]) | (word := ahead[-1]):
            following = ahead[-2]
            allowed = 1 << (_REDUCE if top else _SHIFT)
            if top and word and word not in openers:
                allowed |= _ARCS | (1 << _SHIFT if following and word not in put_back else 0)
            if following == word + 1 and following not in openers:
                allowed |= 1 << _BREAK
            below = stack[-2]
            view = word, following, top, below, stack[-3], lefts[word], lefts[top], rights[top], allowed
            kind, label = yield view
            if kind == _SHIFT:
                stack.append(ahead.pop())
            elif kind == _LEFT:
                if heads[top]:
                    rights[heads[top]] = self._elders[top]
                heads[top], labels[top], lefts[word] = word, label, stack.pop()
                put_back.discard(word)
            elif kind == _RIGHT:
                heads[word], labels[word], self._elders[word], rights[top] = top, label, rights[top], word
                stack.append(ahead.pop())
            elif kind == _BREAK:
                openers.add(following)
            elif heads[top] or not below:
                stack.pop()
            else:
                put_back.add(top)
                ahead.append(stack.pop())
        yield ()

    def tree(self, first: int, end: int) -> Tree:
        return [(self._heads[word] or word) - first for word in range(first, end)], self._labels[first:end]


def lower_lifted(heads: list[int], labels: list[str], blanks: set[int]) -> None:
    """The moves cannot cross arcs, so some words hang too high, with labels that say where they belong."""
    lifted = [word for word, label in enumerate(labels) if _LIFTED in label]
    children = defaultdict(list)
    for word, head in enumerate(heads) if lifted else ():
        if word != head and word not in blanks:
            children[head].append(word)
    for word in lifted:
        labels[word], wanted = labels[word].split(_LIFTED)
        below = [child for child in children[heads[word]] if child != word]
        for candidate in below:
            if labels[candidate] == wanted:
                children[heads[word]] = [child for child in children[heads[word]] if child != word]
                heads[word] = candidate
                break
            below += children[candidate]
