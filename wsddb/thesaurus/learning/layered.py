"""Fit the layered model: leaf classes by tempered EM, then each level above them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Lock

import numpy as np
from scipy import sparse

from wsddb import algebra, parallel
from wsddb.arrays import Floats, Ints, unit
from wsddb.thesaurus.learning import em
from wsddb.thesaurus.learning.em import Classes, Observations
from wsddb.thesaurus.settings import SETTINGS

Advance = Callable[[float], None]


@dataclass(frozen=True)
class Shape:
    classes: int
    beta: float


def damped(cells: sparse.csr_array) -> Observations:
    """log(1 + count), so that a few very common pairs do not decide everything."""
    return Observations(cells.log1p())


def start(observed: Observations, classes: int, seed: int) -> Classes:
    rows = em.unit_rows(algebra.ppmi(observed.cells))
    return em.from_groups(observed, em.first_groups(rows, classes, np.random.default_rng(seed)))


def first_guess(cells: sparse.csr_array) -> Shape:
    """More data bears more classes, and sharper ones."""
    classes = 2 ** np.clip(
        round(np.log2(max(cells.nnz, 1) / 20) / 2), 2, np.log2(SETTINGS.most_classes)
    )
    beta = float(np.clip(0.78 + 0.03 * np.log(max(cells.nnz, 1) / 2.5e6), 0.68, 0.82))
    return Shape(max(min(int(classes), cells.shape[0] // 2), 1), round(beta, 2))


def candidates(cells: sparse.csr_array, classes: int | None, beta: float | None) -> list[Shape]:
    """The first guess, and its neighbours in whatever the user has left open."""
    guess = first_guess(cells)
    centre = Shape(min(classes or guess.classes, cells.shape[0]), beta or guess.beta)
    betas = [] if beta else [round(centre.beta + step, 2) for step in (-0.04, 0.04)]
    sizes = [] if classes else [centre.classes // 2, centre.classes * 2]
    return [
        centre,
        *(Shape(centre.classes, other) for other in betas),
        *(
            Shape(size, centre.beta)
            for size in sizes
            if 2 <= size <= min(SETTINGS.most_classes, cells.shape[0] // 2)
        ),
    ]


@dataclass(frozen=True)
class Trial:
    shape: Shape
    held_out: float  # log-likelihood for each count
    classes: Classes | None


def try_shapes(
    cells: sparse.csr_array, shapes: Sequence[Shape], seed: int, threads: int, advance: Advance
) -> list[Trial]:
    """A few steps with each shape, on all but some pairs; best first.

    Only the best few keep their classes, which training then goes on from.
    """
    seen, words, slots, counts = held_out(cells)
    observed, trials = damped(seen), list[Trial]()

    def attempt(number: int) -> None:
        shape = shapes[number]
        fitted, _ = em.fit(
            observed,
            start(observed, shape.classes, seed + number),
            shape.beta,
            SETTINGS.trial_steps,
            advance,
        )
        score = np.average(np.log(fitted.probability(words, slots)), weights=np.log1p(counts))
        with lock:
            trials.append(Trial(shape, float(score), fitted))
            trials.sort(key=lambda trial: (-trial.held_out, shapes.index(trial.shape)))
            trials[SETTINGS.runs :] = [
                replace(trial, classes=None) for trial in trials[SETTINGS.runs :]
            ]

    lock = Lock()
    parallel.each(
        attempt, range(len(shapes)) if len(counts) >= SETTINGS.least_held_out else (), threads
    )
    return trials


def held_out(cells: sparse.csr_array, seed: int = 0) -> tuple[sparse.csr_array, Ints, Ints, Floats]:
    """The table without some of its cells, and those cells' words, slots and counts."""
    listed = cells.tocoo()
    hidden = np.random.default_rng(seed).random(listed.nnz) < SETTINGS.held_out
    seen = sparse.csr_array(
        (listed.data[~hidden], (listed.row[~hidden], listed.col[~hidden])), cells.shape
    )
    hidden &= (seen.sum(axis=1) > 0)[listed.row] & (seen.sum(axis=0) > 0)[listed.col]
    return seen, listed.row[hidden], listed.col[hidden], listed.data[hidden]


def fit_levels(leaves: Classes, seed: int) -> Sequence[Classes]:
    """Each level takes the classes below as its words, and their expected counts as its data."""
    levels: list[Classes] = []
    below = leaves
    while below.slots.shape[1] >= (8 if levels else 3) * SETTINGS.children:
        counts = (below.slots * below.slot_counts[:, None]).T
        counts[below.slots.T < 0.01] = 0
        observed = Observations(sparse.csr_array(counts))
        together = counts @ below.slots / counts.sum(axis=1, keepdims=True).clip(1e-9)  # P(c' | c)
        np.fill_diagonal(together, 0)
        profiles = np.sqrt(together / below.prior)
        np.fill_diagonal(profiles, profiles.max(axis=1))
        groups = _spread_groups(
            unit(profiles - profiles.mean(axis=0)), len(counts) // SETTINGS.children, seed
        )
        start = em.from_groups(observed, groups)
        members = (np.eye(groups.max() + 1, dtype=np.float32)[groups] + 0.02) * below.prior[:, None]
        start = Classes(em.normalised(members, 0), start.slots, start.slot_counts)
        below, _ = em.fit(observed, start, 1, SETTINGS.upper_steps, lambda step: None)
        levels.append(below)
    return levels


def _spread_groups(points: Floats, size: int, seed: int) -> Ints:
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
