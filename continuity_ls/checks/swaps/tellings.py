"""Finds, for a particular, the others of its sort that have most words in common with it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from heapq import nlargest
from math import sqrt

from continuity_ls.checks.swaps.surroundings import Hook, surroundings
from continuity_ls.reading.readers.particulars import Particular
from continuity_ls.story.story import Story, derived

_COMMON = 9  # the power of two at which a word's count of passages leaves it no weight
_FEW = 12  # tellings of one noun, which is then enough to have in common
_LEAST = 3.0


@derived
def rarity(story: Story, hook: Hook) -> int:
    """In this story, in steps that few edits change."""
    return max(_COMMON - story.count(hook).bit_length(), 0)


class Tellings:
    """The particulars of one sort and subject."""

    def __init__(self, story: Story, history: list[Particular]) -> None:
        self.all = [surroundings(story, claim) for claim in history]
        self._rarity = cache(partial(rarity, story))
        self._holders: defaultdict[Hook, list[int]] = defaultdict(list)
        for number, telling in enumerate(self.all):
            for hook in telling.hooks:
                self._holders[hook].append(number)

    def closest(self, number: int, most: int, among: list[int]) -> Iterator[int]:
        """By their places in the history."""
        telling = self.all[number]
        scores = dict.fromkeys(among, _LEAST if telling.claim.subject and len(self.all) <= _FEW else 0.0)
        for hook, nearness in telling.hooks.items():
            for other in self._holders[hook]:
                if other in scores:
                    scores[other] += sqrt(nearness * self.all[other].hooks[hook]) * self._rarity(hook)
        return (other for other in nlargest(most, scores, key=scores.__getitem__) if scores[other] >= _LEAST)
