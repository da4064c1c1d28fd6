"""Learn from the user's labels: kernel logistic regression on top of the entry's own scores."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, Ints, softmax, unit
from wsddb.corpus.features import KIND
from wsddb.encoders.interface import Encoded
from wsddb.methods.context.partitions import centred_cosines
from wsddb.methods.context.tuning import Tuning

_TELLING_KINDS = [
    KIND[kind] for kind in "object particle prep_object complement modifier head".split()
]
_STEPS = 150


@dataclass(frozen=True)
class Corrections:
    centre: Floats  # (SIZE,)
    points: Floats  # (labels, SIZE) about the centre
    words: Ints  # (labels, telling kinds)
    weights: Floats  # (labels, senses)

    def kernel(self, uses: Encoded, tuning: Tuning) -> Floats:
        broad, close, same_word = tuning.pull
        cosines = centred_cosines(uses.points, self.centre, self.points)
        likeness: Floats = broad * cosines + close * cosines.clip(0) ** 3
        for column, kind in enumerate(_TELLING_KINDS):
            word = uses.features[:, kind, None]
            likeness += np.float32(same_word) * ((word == self.words[:, column]) & (word > 0))
        return likeness

    def applied(self, before: Floats, uses: Encoded, tuning: Tuning) -> Floats:
        return softmax(_offsets(before, tuning) + self.kernel(uses, tuning) @ self.weights)


def _offsets(probabilities: Floats, tuning: Tuning) -> Floats:
    offsets: Floats = tuning.trust * np.log(probabilities + np.float32(tuning.doubt))
    return offsets


def fit_corrections(
    before: Floats, labels: Encoded, senses: Ints, centre: Floats, tuning: Tuning
) -> Corrections:
    points, _, features = labels
    weights = np.zeros(before.shape, np.float32)
    fitted = Corrections(centre, unit(points - centre), features[:, _TELLING_KINDS], weights)
    kernel, offsets = fitted.kernel(labels, tuning), _offsets(before, tuning)
    answers = np.eye(before.shape[1], dtype=np.float32)[senses]
    # At the optimum each label's weight is its own error. Approach that with momentum.
    rate = 1 / (1 + 0.5 * float(np.abs(kernel).sum(axis=1).max()))
    momentum, velocity = (1 - rate**0.5) / (1 + rate**0.5), np.zeros_like(weights)
    for _ in range(_STEPS):
        ahead = weights + momentum * velocity
        velocity = momentum * velocity + rate * (
            answers - softmax(offsets + kernel @ ahead) - ahead
        )
        weights += velocity
    return fitted
