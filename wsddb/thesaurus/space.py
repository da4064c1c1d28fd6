"""Nouns as vectors of their classes, and how evidence moves a noun among those classes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wsddb.arrays import Floats, unit
from wsddb.store.models import quantised
from wsddb.thesaurus.runs import Runs
from wsddb.thesaurus.settings import SETTINGS

if TYPE_CHECKING:
    from wsddb.thesaurus.learning.em import Classes

_ROWS_AT_ONCE = 2000


def arcs(leaves: "Classes", levels: Sequence["Classes"]) -> Floats:
    """U[parent, child] over all classes, the root last, with 1 on each leaf's diagonal."""
    size = leaves.slots.shape[1]
    blocks = [*(level.words.T for level in levels), [leaves, *levels][-1].prior[None]]
    matrix = np.zeros((size + sum(map(len, blocks)),) * 2, np.float32)
    matrix[:size, :size] = np.eye(size)
    for block in blocks:
        matrix[size : size + len(block), size - block.shape[1] : size] = block
        size += len(block)
    return matrix


def words_of_classes(arcs: Floats, leaves: Floats) -> Floats:
    """P(word | class) for every class, from U and from that of the leaves."""
    words = np.zeros((len(arcs), leaves.shape[1]), leaves.dtype)
    words[: len(leaves)] = leaves
    for parent in range(len(leaves), len(arcs)):
        words[parent] = arcs[parent] @ words
    return words


def kinship(leaves: "Classes", levels: Sequence["Classes"]) -> Floats:
    """[c, c']: how much likelier a word is in leaf c when its evidence is in leaf c'."""
    ancestors: Floats = np.eye(len(leaves.prior), dtype=np.float32)  # P(ancestor | leaf)
    total = np.zeros_like(ancestors)
    for depth, weight in enumerate(SETTINGS.kinship):
        total += weight * ancestors / (leaves.prior @ ancestors).clip(1e-9) @ ancestors.T
        if depth < len(levels):
            ancestors = ancestors @ levels[depth].memberships
    return total


def given(runs: Runs, memberships: Floats, lifts: Floats) -> Floats:
    """P(class | word, evidence), from each piece of evidence's lift for each class."""
    weights = (
        np.log(SETTINGS.irrelevance + (1 - SETTINGS.irrelevance) * lifts).mean(axis=0)
        if len(lifts)
        else 0
    )
    return runs.normalised(memberships * np.exp(weights))


def _softened(runs: Runs, memberships: Floats) -> Floats:
    return np.log1p(memberships / (SETTINGS.softening * runs.prior))


def features(runs: Runs, memberships: Floats, mean: Floats | float = 0) -> Floats:
    """Each run's part has unit length; a run that lacks the word adds nothing."""
    vectors = _softened(runs, memberships) - mean
    for span in runs.spans:
        weight = SETTINGS.neighbour_weight if span == runs.spans[-1] else 1
        vectors[:, span] = (
            weight * unit(vectors[:, span]) * memberships[:, span].any(axis=1, keepdims=True)
        )
    return vectors


def reduced(runs: Runs, memberships: Floats) -> dict[str, Floats]:
    """A projection onto the main directions, partly whitened, and every noun in that space."""
    blocks = [
        memberships[at : at + _ROWS_AT_ONCE] for at in range(0, len(memberships), _ROWS_AT_ONCE)
    ]
    mean = sum(_softened(runs, block).sum(axis=0) for block in blocks) / len(memberships)
    products = sum(own.T @ own for own in (features(runs, block, mean) for block in blocks))
    spreads, axes = np.linalg.eigh(products)
    projection = (axes / spreads.clip(spreads[-1] * 1e-3 + 1e-9) ** SETTINGS.whitening)[
        :, -SETTINGS.dimensions :
    ]
    scales, vectors = quantised(
        np.vstack([unit(features(runs, block, mean) @ projection) for block in blocks])
    )
    return {"mean": mean, "projection": projection, "scales": scales, "vectors": vectors}
