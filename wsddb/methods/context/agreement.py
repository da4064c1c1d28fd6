"""How far two groupings of the same items agree."""

import numpy as np

from wsddb.arrays import Floats, Ints


def contingency(gold: Ints, found: Ints) -> Floats:
    rows, columns = (np.unique(labels, return_inverse=True)[1] for labels in (gold, found))
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), 1)
    return table


def pair_counts(table: Floats) -> tuple[float, float, float]:
    """Pairs of items that are together in both, in the gold, and in the clustering."""
    both, gold, found = (
        (n * (n - 1) / 2).sum() for n in (table, table.sum(axis=1), table.sum(axis=0))
    )
    return float(both), float(gold), float(found)


def adjusted_rand(table: Floats) -> float:
    both, gold, found = pair_counts(table)
    expected = gold * found / max(table.sum() * (table.sum() - 1) / 2, 1)
    best = (gold + found) / 2
    return float((both - expected) / (best - expected)) if best > expected else 1.0
