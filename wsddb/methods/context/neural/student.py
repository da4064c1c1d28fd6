"""Tag a frequent word without reading every use.

A logistic regression on the words round a use learns from the uses that the encoder has read. The
uses that it is least sure of are read next, and it learns again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wsddb.arrays import Bools, Floats, Ints, softmax
from wsddb.corpus.features import HOLDS_A_LEMMA, KIND, KIND_OF_COLUMN, feature_codes
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoded
from wsddb.encoders.neural.caching import CachedEncoder


@dataclass(frozen=True)
class StudentSettings:
    share_read: float = 0.2  # of a word's uses, beyond its sample
    most_read: int = 3000
    clear: float = 0.9  # A use this sure is never worth reading.
    rounds: int = 3
    most_lessons: int = 8000
    penalty: float = 0.4
    steps: int = 40
    block: int = 20_000


SETTINGS = StudentSettings()
# Slots whose words' vectors are summed, so that a new word counts like those it resembles.
_BAGS = (
    ("object", "head", "complement"),
    ("subject", "governor", "predicate"),
    ("prep_object", "object_of"),
    ("previous", "modifier"),
    ("next", "particle", "preposition"),
    ("nearby",),
)


class _Inputs:
    """Each use as its recurring features, the vectors of its words, and the phrases it has."""

    def __init__(self, encoder: CachedEncoder, features: Ints, has_phrases: Bools) -> None:
        self.features, self.has_phrases = features, has_phrases
        self.lemmas = np.union1d(features[:, HOLDS_A_LEMMA], [0])
        self.vectors = encoder.lemma_vectors(self.lemmas)

    def of(self, rows: Ints, known: Ints) -> tuple[Any, Floats]:
        """A sparse matrix with a column for each of the `known` codes, and a dense one."""
        from wsddb.algebra import bags

        features, one = self.features[rows], np.ones(1, np.float32)
        codes = feature_codes(features)
        places = np.searchsorted(known, codes)
        weights = np.where(KIND["nearby"] == KIND_OF_COLUMN, 0.4, 0.7).astype(np.float32)
        sparse = bags(
            np.where(np.append(known, -1)[places] == codes, places, -1), weights, len(known)
        )
        dense = [3 * self.has_phrases[rows].astype(np.float32), np.ones((len(rows), 1), np.float32)]
        for kinds in _BAGS:
            words = features[:, np.isin(KIND_OF_COLUMN, [KIND[kind] for kind in kinds])]
            dense.append(
                bags(np.searchsorted(self.lemmas, words), one, len(self.lemmas)) @ self.vectors
            )
        dense[-1] *= 0.6
        return sparse, np.hstack(dense)


def _learn(inputs: _Inputs, rows: Ints, answers: Floats) -> Callable[[Ints], Floats]:
    from scipy.optimize import minimize

    codes, counts = np.unique(feature_codes(inputs.features[rows]), return_counts=True)
    known = codes[(counts > 1) & (codes > 0)]
    sparse, dense = inputs.of(rows, known)

    def chances(flat: Floats, sparse: Any, dense: Floats) -> Floats:
        weights = flat.astype(np.float32).reshape(-1, answers.shape[1])
        return softmax(sparse @ weights[: len(known)] + dense @ weights[len(known) :])

    def loss(flat: Floats) -> tuple[Any, Floats]:
        guesses = chances(flat, sparse, dense)
        gradient = np.vstack([sparse.T @ (guesses - answers), dense.T @ (guesses - answers)])
        entropy = -float((answers * np.log(guesses + 1e-12)).sum())
        return (
            entropy + SETTINGS.penalty * flat @ flat / 2,
            gradient.ravel() + SETTINGS.penalty * flat,
        )

    start = np.zeros((len(known) + dense.shape[1]) * answers.shape[1])
    options = {"maxiter": SETTINGS.steps, "maxcor": 5}
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x

    def guess(rows: Ints) -> Floats:
        blocks = np.array_split(rows, len(rows) // SETTINGS.block + 1)
        return np.concatenate([chances(best, *inputs.of(block, known)) for block in blocks])

    return guess


def taught_chances(
    encoder: CachedEncoder,
    teacher: Callable[[Encoded], Floats],
    uses: Uses,
    has_phrases: Bools,
    sample_size: int,
) -> tuple[Floats, Bools]:
    """(uses, senses) as the teacher would give them, and which of the uses it was asked about."""
    order = np.argsort(uses.draw, kind="stable")
    is_read = encoder.has_read(uses)
    is_read[order[:sample_size]] = True
    first = teacher(encoder.encode(uses[is_read]))
    chances = np.zeros((len(uses), first.shape[1]), np.float32)
    chances[is_read] = first
    if is_read.all():
        return chances, is_read
    budget = min(sample_size + int(SETTINGS.share_read * len(uses)), SETTINGS.most_read)
    inputs = _Inputs(encoder, uses.features, has_phrases)
    for rounds_left in range(SETTINGS.rounds, -1, -1):
        read, unread = order[is_read[order]][: SETTINGS.most_lessons], np.flatnonzero(~is_read)
        if not len(unread):
            break
        # The last column is the teacher's doubt that any sense fits.
        answers = np.hstack([chances[read], 1 - chances[read].sum(axis=1, keepdims=True)])
        chances[unread] = _learn(inputs, read, answers)(unread)[:, :-1]
        sureness = chances[unread].max(axis=1) / chances[unread].sum(axis=1)
        count = max(budget - int(is_read.sum()), 0) // rounds_left if rounds_left else 0
        doubtful = np.argsort(sureness, kind="stable")[:count]
        if not len(rows := unread[doubtful[sureness[doubtful] < SETTINGS.clear]]):
            break
        chances[rows], is_read[rows] = teacher(encoder.encode(uses[rows])), True
    return chances, is_read
