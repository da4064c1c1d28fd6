"""Tempered EM for latent classes of words, over the cells of a sparse table of counts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wsddb.algebra import indicator
from wsddb.arrays import Floats, Ints, unit

_CELLS_AT_ONCE = 1024  # so that a block's rows stay in the processor's cache
_FLOOR = 1e-12  # Keeps float32 products out of the slow, denormal range.


@dataclass(frozen=True)
class Classes:
    words: Floats  # (words, K) P(word | class), Phi
    slots: Floats  # (slots, K) P(class | slot), theta
    slot_counts: Floats  # (slots,)

    @property
    def prior(self) -> Floats:
        counts: Floats = self.slot_counts @ self.slots
        return counts / counts.sum()  # type: ignore[no-any-return]

    @property
    def memberships(self) -> Floats:
        """P(class | word); the prior, for a word with no counts."""
        joint = self.words * self.prior
        return joint / joint.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]

    def probability(self, words: Ints, slots: Ints) -> Floats:
        """P(word | slot) for each pair."""
        pieces = [
            np.einsum(
                "ik,ik->i", self.words[words[at : at + 8192]], self.slots[slots[at : at + 8192]]
            )
            for at in range(0, max(len(words), 1), 8192)
        ]
        return np.concatenate(pieces)


@dataclass(frozen=True)
class Observations:
    cells: sparse.csr_array  # (words, slots), float32

    @cached_property
    def blocks(self) -> list[tuple[Ints, Ints, Ints]]:
        """Rows of like length, padded, for batched products: rows, cell numbers and slots."""
        starts, lengths = self.cells.indptr[:-1], np.diff(self.cells.indptr)
        order = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
        blocks: list[tuple[Ints, Ints, Ints]] = []
        at = 0
        while at < len(order):
            width = lengths[order[at]]
            rows = order[at : at + max(_CELLS_AT_ONCE // width, 1)]
            inside = np.arange(width) < lengths[rows, None]
            cells = np.where(inside, starts[rows, None] + np.arange(width), self.cells.nnz)
            blocks.append(
                (rows, cells.astype(np.int32), self.cells.indices.take(cells, mode="clip"))
            )
            at += len(rows)
        return blocks


def normalised(counts: Floats, axis: int) -> Floats:
    counts /= np.maximum(counts.sum(axis=axis, keepdims=True), _FLOOR)
    return np.maximum(counts, _FLOOR, out=counts)


def step(observed: Observations, classes: Classes, beta: float) -> tuple[Classes, float]:
    """One E and M step. Also the mean log-likelihood before it, tempered unless beta is 1."""
    a, b = classes.words**beta, classes.slots**beta
    counts = np.append(observed.cells.data, np.float32(0))
    ratios, word_counts = np.zeros_like(counts), np.zeros_like(a)
    for rows, cells, slots in observed.blocks:
        of_slots = b.take(slots, axis=0)
        ratio = counts.take(cells) / (of_slots @ a[rows, :, None])[:, :, 0]
        word_counts[rows] = (ratio[:, None, :] @ of_slots)[:, 0]
        ratios[cells] = ratio
    counts, ratios = counts[:-1], ratios[:-1]
    spread = sparse.csr_array(
        (ratios, observed.cells.indices, observed.cells.indptr), observed.cells.shape
    )
    b *= spread.T @ a
    word_counts *= a
    likelihood = float(
        (counts * np.log(counts / ratios)).sum(dtype=float) / counts.sum(dtype=float)
    )
    return Classes(normalised(word_counts, 0), normalised(b, 1), classes.slot_counts), likelihood


def fit(
    observed: Observations,
    classes: Classes,
    beta: float,
    steps: int,
    advance: Callable[[float], None],
) -> tuple[Classes, list[float]]:
    likelihoods = []
    for _ in range(steps):
        classes, likelihood = step(observed, classes, beta)
        likelihoods.append(likelihood)
        advance(1)
    return classes, likelihoods


def unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(rows.multiply(rows).sum(axis=1))
    return (sparse.diags_array(1 / np.maximum(lengths, _FLOOR)) @ rows).astype(np.float32)


def first_groups(rows: sparse.csr_array, size: int, random: np.random.Generator) -> Ints:
    """Five rounds of spherical k-means on unit rows, from words with much evidence."""
    weights = np.diff(rows.indptr) + 1e-6
    centres = rows[random.choice(len(weights), size, replace=False, p=weights / weights.sum())]
    for _ in range(5):
        groups: Ints = (rows @ np.ascontiguousarray(unit(centres.toarray()).T)).argmax(axis=1)
        centres = indicator(groups, size) @ rows
    return np.unique(groups, return_inverse=True)[1]


def from_groups(observed: Observations, groups: Ints) -> Classes:
    """The paper's eq. 10, with each group of words as a class."""
    slot_counts = observed.cells.sum(axis=0)
    pooled = (indicator(groups, int(groups.max()) + 1) @ observed.cells).T.toarray(order="C")
    sizes = pooled.sum(axis=0)
    words = observed.cells @ (pooled / np.maximum(slot_counts, _FLOOR)[:, None])
    return Classes(normalised(words, 0), normalised(pooled + sizes / sizes.sum(), 1), slot_counts)
