"""Array types, and the few array idioms that several packages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def offsets(lengths: Ints | Bools) -> Ints:
    """Where each run starts, and then the total: [2, 3] gives [0, 2, 5]."""
    result = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=result[1:])
    return result


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    bounds = offsets(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def compact(codes: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct codes, all below `size`, and each code's place among them."""
    if size > 50 * len(codes):  # Only then does sorting cost less than a table.
        distinct, places = np.unique(codes, return_inverse=True)
        return distinct, places.astype(np.int32)
    used = np.zeros(size, bool)
    used[codes] = True
    distinct = np.flatnonzero(used)
    places = np.empty(size, np.int32)
    places[distinct] = np.arange(len(distinct))
    return distinct, places.take(codes)


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length 1; a row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)
    return scaled


def softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights
