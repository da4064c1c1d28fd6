"""How sure a share is."""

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


def wilson(hits: Floats, totals: Floats) -> tuple[Floats, Floats]:
    centre = (hits + _Z**2 / 2) / (totals + _Z**2)
    margin = _Z / (totals + _Z**2) * np.sqrt((hits * (1 - hits / totals)).clip(0) + _Z**2 / 4)
    shares = hits / totals
    return np.clip(centre - margin, 0, shares), np.clip(centre + margin, shares, 1)
