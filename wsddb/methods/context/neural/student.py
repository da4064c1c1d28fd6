"""Tag a frequent word without reading every use.

A logistic regression on the words round a use learns from the uses that the encoder has read. The
uses that it is least sure of are read next, and it learns again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from wsddb import parallel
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


class Task(NamedTuple):
    """One word's uses, and the classifier whose answers are to be imitated."""

    uses: Uses
    has_phrases: Bools
    teacher: Callable[[Encoded], Floats]
    sample_size: int


@dataclass(frozen=True)
class _Inputs:
    """Each use as its recurring features, the vectors of its words, and the phrases it has."""

    features: Ints
    has_phrases: Bools
    lemmas: Ints  # ascending, with every one that the features hold
    vectors: Floats  # of those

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


class _Student:
    def __init__(self, encoder: CachedEncoder, task: Task, inputs: _Inputs) -> None:
        uses, self.encoder, self.task, self.inputs = task.uses, encoder, task, inputs
        self.order = np.argsort(uses.draw, kind="stable")
        self.asking = np.union1d(
            np.flatnonzero(encoder.has_read(uses)), self.order[: task.sample_size]
        )
        self.is_read, self.chances = np.zeros(len(uses), bool), np.zeros((0, 0), np.float32)
        self.budget = min(
            task.sample_size + int(SETTINGS.share_read * len(uses)), SETTINGS.most_read
        )

    def hear(self, rounds_left: int) -> None:
        """Take the teacher's answers to what was asked, learn, and choose what to ask next."""
        told = self.task.teacher(self.encoder.encode(self.task.uses[self.asking]))
        if not len(self.chances):
            self.chances = np.zeros((len(self.is_read), told.shape[1]), np.float32)
        chances, is_read = self.chances, self.is_read
        chances[self.asking], is_read[self.asking] = told, True
        self.asking = unread = np.flatnonzero(~is_read)
        if not len(unread):
            return
        read = self.order[is_read[self.order]][: SETTINGS.most_lessons]
        # The last column is the teacher's doubt that any sense fits.
        answers = np.hstack([chances[read], 1 - chances[read].sum(axis=1, keepdims=True)])
        chances[unread] = _learn(self.inputs, read, answers)(unread)[:, :-1]
        sureness = chances[unread].max(axis=1) / chances[unread].sum(axis=1)
        count = max(self.budget - int(is_read.sum()), 0) // rounds_left if rounds_left else 0
        doubtful = np.argsort(sureness, kind="stable")[:count]
        self.asking = unread[doubtful[sureness[doubtful] < SETTINGS.clear]]


def taught_chances(encoder: CachedEncoder, tasks: Sequence[Task]) -> list[tuple[Floats, Bools]]:
    """For each, (uses, senses) as its teacher would give them, and which uses it was asked about.

    The words take each round together, so that the encoder has enough at once for many cores.
    """
    if not tasks:
        return []
    each = [np.union1d(task.uses.features[:, HOLDS_A_LEMMA], [0]) for task in tasks]
    lemmas = np.unique(np.concatenate(each))
    vectors = encoder.lemma_vectors(lemmas)
    students = [
        _Student(encoder, task, _Inputs(task.uses.features, task.has_phrases, lemmas, vectors))
        for task in tasks
    ]
    for rounds_left in range(SETTINGS.rounds, -1, -1):
        asking = [own for own in students if len(own.asking)]
        encoder.prepare([own.task.uses[own.asking] for own in asking])
        parallel.each(partial(_Student.hear, rounds_left=rounds_left), asking, encoder.db.threads)
    return [(own.chances, own.is_read) for own in students]
