"""Two forms of the rules `class i -> class j, class k`: a full table, and the layered model's.

Inside-outside needs only to pool pairs of scores over the ways of splitting a set, and to pass
what it pooled up to the parent or down to a child. Shapes: n sets, m splits, K classes.
"""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats


@dataclass(frozen=True)
class DenseRules:
    table: Floats  # A_ijk, symmetric in j and k

    def child(self, inside: Floats) -> Floats:
        return inside

    def pool(self, first: Floats, second: Floats) -> Floats:
        """(n, m, K) twice, to (n, K, K)."""
        return first.transpose(0, 2, 1) @ second

    def up(self, pooled: Floats) -> Floats:
        return np.tensordot(pooled, self.table, ((1, 2), (1, 2)))

    def down(self, pooled: Floats) -> Floats:
        return 2 * np.tensordot(pooled, self.table, ((1, 2), (0, 2)))

    def best_child(self, best: Floats) -> Floats:
        return best

    def best_up(self, first: Floats, second: Floats) -> Floats:
        pairs = (first[..., :, None] * second[..., None, :]).max(axis=1)
        scores: Floats = 2 * (pairs[:, None] * self.table).max(axis=(2, 3))
        return scores

    def best_split(self, parent: int, first: Floats, second: Floats) -> tuple[int, int, int]:
        """From the best scores (m, K) of the two halves: the split, and each half's class."""
        scores = first[:, :, None] * second[:, None, :] * self.table[parent]
        split, left, right = np.unravel_index(scores.argmax(), scores.shape)
        return int(split), int(left), int(right)


@dataclass(frozen=True)
class FactoredRules:
    """A_ijk = s R_ij R_ik, where R_ij is the chance that i picks j, itself or a descendant."""

    reach: Floats  # R
    branching: float  # s

    def dense(self) -> DenseRules:
        return DenseRules(self.branching * self.reach[:, :, None] * self.reach[:, None, :])

    def child(self, inside: Floats) -> Floats:
        return inside @ self.reach.T

    def pool(self, first: Floats, second: Floats) -> Floats:
        """(n, m, K) twice, to (n, K)."""
        pooled: Floats = np.einsum("nmk,nmk->nk", first, second)
        return pooled

    def up(self, pooled: Floats) -> Floats:
        return self.branching * pooled

    def down(self, pooled: Floats) -> Floats:
        return 2 * self.branching * pooled @ self.reach

    def best_child(self, best: Floats) -> Floats:
        return np.array([(self.reach * row).max(axis=1) for row in best])

    def best_up(self, first: Floats, second: Floats) -> Floats:
        scores: Floats = 2 * self.branching * (first * second).max(axis=1)
        return scores

    def best_split(self, parent: int, first: Floats, second: Floats) -> tuple[int, int, int]:
        left, right = first * self.reach[parent], second * self.reach[parent]
        split = int((left.max(axis=1) * right.max(axis=1)).argmax())
        return split, int(left[split].argmax()), int(right[split].argmax())


Rules = DenseRules | FactoredRules
