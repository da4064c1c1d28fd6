"""Learn from the user's labels: kernel logistic regression on top of the inventory's own scores."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, Ints, softmax, unit
from wsddb.corpus.features import KIND
from wsddb.methods.context.anchors import centred_cosines

STRENGTH, CLOSE, SAME_WORD, TRUST, DOUBT = 6.0, 6.0, 1.0, 0.6, 0.02
_TELLING_KINDS = [KIND[kind] for kind in ("object", "particle", "prep_object", "complement")]
_STEPS = 150


@dataclass(frozen=True)
class Corrections:
    centre: Floats  # (SIZE,)
    points: Floats  # (labels, SIZE) about the centre
    words: Ints  # (labels, telling kinds)
    weights: Floats  # (labels, senses)

    def kernel(self, points: Floats, features: Ints) -> Floats:
        cosines = centred_cosines(points, self.centre, self.points)
        likeness: Floats = STRENGTH * cosines + CLOSE * cosines.clip(0) ** 3
        for column, kind in enumerate(_TELLING_KINDS):
            word = features[:, kind, None]
            likeness += np.float32(SAME_WORD) * ((word == self.words[:, column]) & (word > 0))
        return likeness

    def applied(self, before: Floats, points: Floats, features: Ints) -> Floats:
        return softmax(_offsets(before) + self.kernel(points, features) @ self.weights)


def _offsets(probabilities: Floats) -> Floats:
    """However sure the inventory is, labels must be able to overturn it."""
    offsets: Floats = TRUST * np.log(probabilities + np.float32(DOUBT))
    return offsets


def fit_corrections(
    before: Floats, points: Floats, features: Ints, senses: Ints, centre: Floats
) -> Corrections:
    weights = np.zeros(before.shape, np.float32)
    fitted = Corrections(centre, unit(points - centre), features[:, _TELLING_KINDS], weights)
    kernel, offsets = fitted.kernel(points, features), _offsets(before)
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
