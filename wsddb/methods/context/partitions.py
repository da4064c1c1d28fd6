"""Divide points into groups."""

import numpy as np

from wsddb.arrays import Floats, Ints, unit


def one_hot(groups: Ints, size: int) -> Floats:
    return np.eye(size, dtype=np.float32)[groups]


def k_means(points: Floats, size: int, seed: int = 0, rounds: int = 10) -> Ints:
    """Spherical k-means. Groups that end empty are left out of the numbering."""
    random = np.random.default_rng(seed)
    centres = points[random.choice(len(points), min(size, len(points)), replace=False)]
    for _ in range(rounds):
        groups = (points @ centres.T).argmax(axis=1)
        centres = unit(one_hot(groups, len(centres)).T @ points)
    return np.unique(groups, return_inverse=True)[1]


def representatives(points: Floats, count: int) -> Ints:
    """A few rows whose mean is nearest to the mean of all (Welling's herding)."""
    wanted, likeness = points @ points.mean(axis=0), np.zeros(len(points), np.float32)
    chosen: list[int] = []
    for step in range(1, min(count, len(points)) + 1):
        merit = step * wanted - likeness
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
        likeness += points @ points[chosen[-1]]
    return np.array(chosen)


def centred_cosines(points: Floats, centre: Floats, others: Floats) -> Floats:
    """unit(points - centre) @ others.T, without a copy of the points."""
    squares = np.einsum("ij,ij->i", points, points) - points @ (2 * centre) + centre @ centre
    cosines: Floats = (points @ others.T - others @ centre) / np.sqrt(squares.clip(1e-6))[:, None]
    return cosines
