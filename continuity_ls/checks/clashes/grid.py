"""How each word of an earlier statement compares with each word of a later one.

Arrays are indexed by pair of statements, then by the earlier one's word, and then by the later one's.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from continuity_ls.checks.clashes.relations import AKIN, OPPOSED, Relation, relations
from continuity_ls.checks.clashes.statement import Label, Statement, Tie, stacked
from continuity_ls.reading.vectors import Floats

Pair = tuple[Statement, Statement]
Marks = NDArray[np.bool_]

_RELATED, _RIVALS = 0.3, 0.55  # cosines


class Grid:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.one, self.other = one, other = stacked([p[0] for p in pairs]), stacked([p[1] for p in pairs])
        own = np.moveaxis(one.labels, 2, 0)[..., None]
        others = np.moveaxis(other.labels, 2, 0)[:, :, None]
        self.equal: Marks = (own == others) & (own != 0)  # these two have a first axis for the label
        self.unequal: Marks = (own != others) & (own != 0) & (others != 0)
        # Rounded, so that ties fall alike whichever pairs are multiplied together
        self.cosine: Floats = (one.vectors @ other.vectors.transpose(0, 2, 1)).round(3)
        self.are_values: Marks = one.is_value[..., None] & other.is_value[:, None]
        self.relations = self._look_up(pairs)
        self.likeness = self._likeness()
        weights = np.sqrt(one.weights[..., None] * other.weights[:, None])
        self.echo: Floats = self.likeness**2 * weights * ~self.equal[Label.NAME]

    def related(self, kinds: Relation) -> Marks:
        return self.relations & int(kinds) > 0

    def match(self) -> Floats:
        found: Floats = np.maximum(self.likeness, self.equal[Label.NAME])
        return found

    def rivals(self) -> Marks:
        """Words of one kind that mean different things, such as "oak" and "willow"."""
        are_alike = (self.cosine > _RIVALS) & ~self.related(AKIN)
        found: Marks = (self.related(OPPOSED) | are_alike) & self._are_unshared()
        return found

    def rival_names(self) -> Marks:
        found: Marks = self.unequal[Label.NAME] & self.equal[Label.TAG] & self._are_unshared()
        return found

    def kernels(self) -> Floats:
        """The ways of comparing that are also summed over tied words, on an axis before the later word's."""
        agreement = (self.equal[Label.TERM] | self.related(Relation.ONE_VALUE)) & self.are_values
        one_name, two_names = self.equal[Label.NAME], self.unequal[Label.NAME]
        return np.stack([self.echo, one_name, self.rivals(), agreement, two_names, self.cosine], 2)

    def promise(self) -> Floats:
        """A rough guess at which pairs of words hold the clash: comparable ones, placed alike."""
        one_name = self.equal[Label.NAME]
        near, other_near = self.one.ties[:, :, Tie.NEAR], self.other.ties[:, :, Tie.NEAR]
        setting = near @ (self.echo + one_name * np.float32(0.5)) @ other_near.transpose(0, 2, 1)
        contrast = np.maximum(0.7 * self.related(OPPOSED), 0.45 * self.unequal[Label.NAME])
        comparable = np.maximum(np.maximum(self.cosine, self.equal[Label.TERM]), contrast)
        form = 0.1 * self.equal[Label.ROLE] + 0.1 * self.equal[Label.TAG]
        found: Floats = (comparable + form + 0.6 * (np.log1p(setting) - one_name)).round(3)
        return found

    def _look_up(self, pairs: Sequence[Pair]) -> NDArray[np.int16]:
        worth_asking = ((self.cosine > _RELATED) | self.are_values) & ~self.equal[Label.TERM]
        found = np.zeros(worth_asking.shape, np.int16)
        found[worth_asking] = [
            relations(pairs[n][0].words[a].term, pairs[n][1].words[b].term)
            for n, a, b in np.argwhere(worth_asking).tolist()
        ]
        return found

    def _likeness(self) -> Floats:
        by_use = np.maximum(self.equal[Label.TERM], (self.cosine - _RELATED) / (1 - _RELATED))
        found: Floats = np.maximum(by_use, self.related(AKIN) * np.float32(0.6))
        return found

    def _are_unshared(self) -> Marks:
        """Whether neither word is also in the other's statement."""
        same = self.equal[Label.TERM]
        found: Marks = ~same.any(2, keepdims=True) & ~same.any(1, keepdims=True) & ~self.equal[Label.NAME]
        return found
