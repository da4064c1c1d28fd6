"""The deviation of a group of words, and splitting and lumping (Fukumoto and Tsujii, eq. 1-11)."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats


@dataclass(frozen=True)
class Scale:
    """`beta * m + gamma` makes the deviations of groups of different sizes comparable."""

    beta: float = 0.964
    gamma: float = -0.495

    def __call__(self, size: int) -> float:
        return self.beta * size + self.gamma


def deviation(vectors: Floats, scale: Scale) -> float:
    """Eq. 1, for `vectors` of shape (words, collocates). Infinite if the centroid is zero."""
    centroid = vectors.mean(axis=0)
    length = float(np.linalg.norm(centroid))
    spread = float(np.linalg.norm(vectors - centroid))
    return spread / (length * scale(len(vectors))) if length else np.inf


def pair_deviation(xx: Floats, yy: Floats, xy: Floats, scale: Scale) -> Floats:
    """Eq. 1 for groups of two, from their dot products; also Dis in eq. 14."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = 2 * np.maximum(xx + yy - 2 * xy, 0) / (xx + yy + 2 * xy)
    return np.where(np.isnan(ratio), np.inf, np.sqrt(ratio) / scale(2))


def split(verb: Floats, farther: Floats, nearer: Floats) -> tuple[Floats, Floats]:
    """Eq. 6-9: the hypothetical verbs that go with `farther` (w_p) and with `nearer` (w_1)."""
    return np.where(farther != 0, verb, 0), np.where((nearer != 0) | (farther == 0), verb, 0)


def lump(first: Floats, second: Floats) -> Floats:
    """Eq. 10-11."""
    return np.where(first == second, first, first + second)


def fit_scale(vectors: Floats, groups_per_size: int = 200, seed: int = 0) -> Scale:
    """Least squares on random groups of 2-10 rows, as in the paper's footnote 1."""
    random = np.random.default_rng(seed)
    sizes = np.repeat(np.arange(2, min(10, len(vectors)) + 1), groups_per_size)
    unscaled = [
        deviation(vectors[random.choice(len(vectors), size, replace=False)], Scale(0, 1))
        for size in sizes
    ]
    beta, gamma = np.polyfit(sizes, unscaled, 1)
    return Scale(float(beta), float(gamma))
