"""Fit the layered model: leaf classes by tempered EM, then each level above them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wsddb import algebra, parallel
from wsddb.arrays import Floats, unit
from wsddb.thesaurus import em
from wsddb.thesaurus.em import Classes, Table

STEPS, TRIAL_STEPS, UPPER_STEPS, BRANCHING = 24, 8, 30, 4
CONVERGED = 1e-3  # change in log-likelihood for each count, in one step
MOST_CLASSES = 256
_HELD_OUT = 0.05

Advance = Callable[[float], None]


@dataclass(frozen=True)
class Shape:
    classes: int
    beta: float


def damped(cells: sparse.csr_array) -> Table:
    """log(1 + count), so that a few very common pairs do not decide everything."""
    return Table(cells.log1p())


def fit_leaves(table: Table, shape: Shape, seed: int, steps: int, advance: Advance) -> tuple[Classes, list[float]]:
    rows = em.unit_rows(algebra.ppmi(table.cells))
    groups = em.first_groups(rows, shape.classes, np.random.default_rng(seed))
    return em.fit(table, em.from_groups(table, groups), shape.beta, steps, advance)


def first_guess(cells: sparse.csr_array) -> Shape:
    """More data bears more classes, and sharper ones."""
    classes = 2 ** np.clip(round(np.log2(max(cells.nnz, 1) / 20) / 2), 2, np.log2(MOST_CLASSES))
    beta = float(np.clip(0.8 + 0.04 * np.log(max(cells.nnz, 1) / 1.5e6), 0.7, 0.85))
    return Shape(max(min(int(classes), cells.shape[0] // 2), 1), round(beta, 2))


def choose_shape(
    cells: sparse.csr_array, classes: int | None, beta: float | None, threads: int, advance: Advance
) -> tuple[Shape, list[tuple[Shape, float]]]:
    """Try the first guess and its neighbours on all but some pairs, and score them on those."""
    guess = first_guess(cells)
    centre = Shape(min(classes or guess.classes, cells.shape[0]), beta or guess.beta)
    shapes = [centre]
    if not beta:
        shapes += [Shape(centre.classes, round(centre.beta + step, 2)) for step in (-0.04, 0.04)]
    if not classes:
        sizes = {centre.classes // 2, centre.classes * 2} & set(range(2, min(MOST_CLASSES, cells.shape[0] // 2) + 1))
        shapes += [Shape(size, centre.beta) for size in sorted(sizes)]
    seen, words, slots, counts = held_out(cells)
    if len(shapes) == 1 or len(counts) < 50:
        return centre, []
    table = damped(seen)

    def score(shape: Shape) -> float:
        fitted, _ = fit_leaves(table, shape, 0, TRIAL_STEPS, lambda step: advance(step / len(shapes)))
        return float(np.average(np.log(fitted.probability(words, slots)), weights=np.log1p(counts)))

    trials = list(zip(shapes, parallel.each(score, shapes, threads), strict=True))
    best = [max((t for t in trials if same(t[0])), key=lambda t: t[1])[0] for same in (
        lambda shape: shape.beta == centre.beta, lambda shape: shape.classes == centre.classes
    )]  # fmt: skip
    return Shape(best[0].classes, best[1].beta), trials


def held_out(cells: sparse.csr_array, seed: int = 0) -> tuple[sparse.csr_array, Floats, Floats, Floats]:
    """The table without some of its cells, and those cells' words, slots and counts."""
    listed = cells.tocoo()
    hidden = np.random.default_rng(seed).random(listed.nnz) < _HELD_OUT
    seen = sparse.csr_array((listed.data[~hidden], (listed.row[~hidden], listed.col[~hidden])), cells.shape)
    hidden &= (seen.sum(axis=1) > 0)[listed.row] & (seen.sum(axis=0) > 0)[listed.col]
    return seen, listed.row[hidden], listed.col[hidden], listed.data[hidden]


def fit_levels(leaves: Classes, seed: int) -> Sequence[Classes]:
    """Each level takes the classes below as its words, and their expected counts as its data."""
    levels, below = [], leaves
    while below.slots.shape[1] >= 3 * BRANCHING + 4:
        counts = (below.slots * below.slot_counts[:, None]).T
        counts[below.slots.T < 0.01] = 0
        table = Table(sparse.csr_array(counts))
        together = counts @ below.slots / counts.sum(axis=1, keepdims=True).clip(1e-9)  # P(c' | c)
        np.fill_diagonal(together, 0)
        profiles = np.sqrt(together / below.prior)
        np.fill_diagonal(profiles, profiles.max(axis=1))
        groups = _spread_groups(unit(profiles - profiles.mean(axis=0)), len(counts) // BRANCHING, seed)
        start = em.from_groups(table, groups)
        members = (np.eye(groups.max() + 1, dtype=np.float32)[groups] + 0.02) * below.prior[:, None]
        start = Classes(em.normalised(members, 0), start.slots, start.slot_counts)
        below, _ = em.fit(table, start, 1, UPPER_STEPS, lambda step: None)
        levels.append(below)
    return levels


def _spread_groups(points: Floats, size: int, seed: int) -> Floats:
    """k-means from k-means++."""
    random = np.random.default_rng(seed)
    centres = points[[random.integers(len(points))]]
    while len(centres) < size:
        gaps = (1 - (points @ centres.T).max(axis=1)).clip(1e-9).astype(float) ** 2
        centres = np.vstack([centres, points[random.choice(len(points), p=gaps / gaps.sum())]])
    for _ in range(10):
        groups = np.unique((points @ centres.T).argmax(axis=1), return_inverse=True)[1]
        centres = unit(algebra.indicator(groups, groups.max() + 1) @ points)
    return groups
