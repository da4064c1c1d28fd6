"""Learn to predict a word from its context: a low-rank softmax, by Adagrad."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from wsddb.algebra import bags
from wsddb.arrays import Floats, Ints, compact

RATE, DECAY, NEGATIVES, DROPPED = 0.15, 0.05, 384, 0.15


def epochs_for(uses: int) -> int:
    return int(np.clip(round(7e5 / uses), 2, 6))


def learn(
    rows: Ints,
    weights: Floats,
    words: Ints,
    size: int,
    seed: int,
    advance: Callable[[float], None],
) -> tuple[Floats, Floats]:
    """Feature vectors E and word vectors U.

    `rows` (uses, columns) numbers each use's features, and `weights` weighs the columns. Rivals
    are drawn by frequency, which takes frequency out of h . U and leaves PMI.
    """
    random = np.random.default_rng(seed)
    features = random.standard_normal((int(rows.max(initial=0)) + 1, size), np.float32)
    features *= 0.01
    outputs = random.standard_normal((int(words.max()) + 1, size), np.float32) * 0.1
    feature_squares, output_squares = (
        np.full(len(v), 0.01, np.float32) for v in (features, outputs)
    )
    order = np.concatenate([random.permutation(len(words)) for _ in range(epochs_for(len(words)))])
    batch_size = int(np.clip(len(words) // 100, 16, 4096))
    # Less data needs a firmer pull towards zero, or each rare feature just memorises its word.
    decay = np.float32(DECAY * np.clip(7e5 / len(words), 1, 3))
    for at in range(0, len(order), batch_size):
        batch = order[at : at + batch_size]
        items = rows.take(batch, axis=0)
        dropped = random.integers(256, size=items.shape, dtype=np.uint8) < 256 * DROPPED
        items |= -dropped.view(np.int8)  # -1, for absent
        inputs = bags(items, weights / np.float32(1 - DROPPED), len(features))
        used, local = compact(inputs.indices, len(features))
        inputs = sparse.csr_array((inputs.data, local, inputs.indptr), (len(batch), len(used)))
        vectors = features.take(used, axis=0)
        rivals = words[random.integers(len(words), size=NEGATIVES)]
        to_hidden, to_outputs = _gradients(inputs @ vectors, outputs, words[batch], rivals)
        rate = RATE * min(1, 2 * (1 - at / len(order)) + 0.02)
        to_vectors = inputs.T @ to_hidden
        to_vectors += decay * vectors
        feature_squares[used] = _adagrad(vectors, to_vectors, feature_squares[used], rate)
        features[used] = vectors
        output_squares = _adagrad(outputs, to_outputs, output_squares, rate)
        advance(len(batch) / len(order))
    return features, outputs - outputs[words[:: len(words) // 50_000 + 1]].mean(axis=0)


def _gradients(hidden: Floats, outputs: Floats, words: Ints, rivals: Ints) -> tuple[Floats, Floats]:
    """Of the cross-entropy among each use's own word and the rivals."""
    rivals, draws = np.unique(rivals, return_counts=True)
    own, others = outputs.take(words, axis=0), outputs[rivals]
    times = draws.astype(np.float32)[:, None]
    odds, own_odds = _exp(hidden @ others.T), _exp(np.einsum("ij,ij->i", hidden, own))[:, None]
    rival_odds = odds @ times
    # The totals divide the narrow matrices, not the wide one.
    share = 1 / (own_odds + rival_odds)
    missed = rival_odds * share
    spread = sparse.csc_array(
        (-missed.ravel(), words, np.arange(len(words) + 1)), (len(outputs), len(words))
    )
    to_outputs = spread @ hidden
    to_outputs[rivals] += times * (odds.T @ (hidden * share))
    to_hidden = odds @ (others * times)
    own *= rival_odds
    to_hidden -= own
    to_hidden *= share
    return to_hidden, to_outputs


def _exp(scores: Floats) -> Floats:
    """In place."""
    return np.exp(scores.clip(-30, 30, out=scores), out=scores)


def _adagrad(vectors: Floats, gradient: Floats, squares: Floats, rate: float) -> Floats:
    """Step in place, and return each row's new sum of squared gradients."""
    summed: Floats = squares + np.einsum("ij,ij->i", gradient, gradient) / vectors.shape[1]
    gradient *= (rate / np.sqrt(summed))[:, None]
    vectors -= gradient
    return summed
