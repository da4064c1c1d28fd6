"""How sure a share is."""

from math import erfc, exp, lgamma, log, sqrt

import numpy as np

from wsddb.arrays import Floats, Ints

_Z = 1.96


def design_effect(hits: Ints, totals: Ints, groups: Ints) -> float:
    """How many uses count as one, since the uses in a document tend to agree (Rao and Scott)."""
    shares = (np.bincount(groups, hits) / np.bincount(groups, totals))[groups]
    weights = totals / np.bincount(groups, totals)[groups]
    expected = (totals * shares * (1 - shares) * (1 - weights)).sum()
    return (
        max(float(np.square(hits - totals * shares).sum() / expected), 1) if expected > 1e-9 else 1
    )


def chi_squared_tail(value: float, freedom: int) -> float:
    """By the finite series for whole degrees of freedom. SciPy is slow to import."""
    if (half := value / 2) <= 0:
        return 1
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return terms + freedom % 2 * erfc(sqrt(half))


def wilson(hits: Floats, totals: Floats) -> tuple[Floats, Floats]:
    centre = (hits + _Z**2 / 2) / (totals + _Z**2)
    margin = _Z / (totals + _Z**2) * np.sqrt((hits * (1 - hits / totals)).clip(0) + _Z**2 / 4)
    shares = hits / totals
    return np.clip(centre - margin, 0, shares), np.clip(centre + margin, shares, 1)
