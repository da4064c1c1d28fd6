"""Sparse algebra that the sense models and the thesaurus share."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from wsddb.arrays import Floats, Ints

_ROWS_AT_ONCE = 500


def ppmi(cells: sparse.csr_array) -> sparse.csr_array:
    """Positive PMI, with the columns' frequencies to the power 0.75."""
    of_rows, of_columns = cells.sum(axis=1), cells.sum(axis=0) ** 0.75
    expected = np.repeat(of_rows, np.diff(cells.indptr)) * of_columns.take(cells.indices)
    ratios = cells.data * of_columns.sum() / expected
    kept = np.flatnonzero(ratios > 1)
    starts = np.searchsorted(kept, cells.indptr).astype(cells.indptr.dtype)
    return sparse.csr_array(
        (np.log(ratios.take(kept)), cells.indices.take(kept), starts), cells.shape
    )


def svd(matrix: sparse.csr_array, size: int, rounds: int = 2) -> tuple[Floats, Floats, Floats]:
    """The leading singular triples, by seeded subspace iteration: left, values and right."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], size + 16), np.float32)
    for _ in range(rounds):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    projected = matrix @ basis
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    rotation, values = rotation[:, ::-1][:, :size], np.sqrt(squares[::-1][:size].clip(1e-9))
    return projected @ rotation / values, values, basis @ rotation


def indicator(groups: Ints, size: int) -> sparse.csr_array:
    """(size, items): a 1 for each item, in its group's row."""
    ones = np.ones(len(groups), np.float32)
    return sparse.csc_array((ones, groups, np.arange(len(groups) + 1)), (size, len(groups))).tocsr()


def bags(items: Ints, weights: Floats, size: int) -> sparse.csr_array:
    """(rows, size) from padded rows of item numbers, in which a negative number is absent."""
    rows, width = items.shape
    present = np.flatnonzero(items >= 0)  # Taking these is several times as fast as masking.
    cells = np.broadcast_to(weights, items.shape).ravel().take(present), items.take(present)
    starts = np.searchsorted(present, np.arange(rows + 1) * width).astype(np.int32)
    return sparse.csr_array((*cells, starts), shape=(rows, size))


def cooccurrence_rows(windows: sparse.csr_array, columns: int) -> Iterator[sparse.csr_array]:
    """How often each word shares a window with each of the first `columns` others, in pieces."""
    words, common = windows.T.tocsr(), windows[:, :columns]
    for at in range(0, words.shape[0], _ROWS_AT_ONCE):
        piece = words[at : at + _ROWS_AT_ONCE] @ common
        own = np.repeat(np.arange(at, at + piece.shape[0]), np.diff(piece.indptr))
        piece.data[piece.indices == own] = 0
        piece.eliminate_zeros()
        yield piece
