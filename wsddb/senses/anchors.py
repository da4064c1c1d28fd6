"""Choose among anchors: which of them could stand in this context, if any?"""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, softmax, unit
from wsddb.senses.context import SUBSTITUTE_SIZE, Verbs
from wsddb.senses.induction import GROUPS, k_means, one_hot

LIKENESS, FREQUENCY, PRIOR, COHESION, ROUNDS = 2.5, 0.3, 0.6, 5.0, 6
TEMPERATURE = 3.0  # Features are not independent, so raw scores are too sure of themselves.
SHARPNESS = 25.0
# The log odds of the residue: a constant, and weights on the best anchor's fit with this use, on
# its fit with the uses like this one, and on the verb's own fit.
RESIDUE_ODDS = (0.4, -0.4, -0.45, 0.15)


@dataclass(frozen=True)
class Anchors:
    verbs: Floats  # (anchors + 1, SUBSTITUTE_SIZE) U of each anchor, then of the verb itself
    bias: Floats  # (anchors,)
    centre: Floats  # (SIZE,) of the verb's uses
    centroids: Floats  # (anchors, SIZE) about the centre
    regions: Floats  # (regions, SIZE) groups of like uses
    region_fits: Floats  # (regions, anchors)

    def probabilities(self, uses: Floats, points: Floats) -> Floats:
        """(uses, anchors + 1), the residue last."""
        fits = uses[:, :SUBSTITUTE_SIZE] @ self.verbs.T
        scores = fits[:, :-1] + self.bias + COHESION * centred_cosines(points, self.centre, self.centroids)
        residue = _residue(fits, softmax(SHARPNESS * points @ self.regions.T) @ self.region_fits)
        return np.hstack([softmax(scores / TEMPERATURE) * (1 - residue), residue])


def centred_cosines(points: Floats, centre: Floats, others: Floats) -> Floats:
    """unit(points - centre) @ others.T, without a copy of the points."""
    squares = np.einsum("ij,ij->i", points, points) - 2 * points @ centre + centre @ centre
    cosines: Floats = (points @ others.T - others @ centre) / np.sqrt(squares.clip(1e-6))[:, None]
    return cosines


def _residue(fits: Floats, region_fits: Floats) -> Floats:
    constant, own, around, verb = RESIDUE_ODDS
    odds = own * fits[:, :-1].max(axis=1) + around * region_fits.max(axis=1) + verb * fits[:, -1]
    chance: Floats = 1 / (1 + np.exp(-(constant + odds).clip(-9, 9)))[:, None]
    return chance


def fit_anchors(verbs: Verbs, verb: str, anchors: list[str], uses: Floats, points: Floats) -> Anchors:
    """Start from each anchor's fit, and let the verb's own uses settle each sense's size and shape."""
    numbers = [verbs.number[name] for name in (*anchors, verb)]
    fits = uses[:, :SUBSTITUTE_SIZE] @ verbs.vectors[numbers].T
    likeness = verbs.directions[numbers[:-1]] @ verbs.directions[numbers[-1]]
    first_bias = LIKENESS * likeness + FREQUENCY * np.log(verbs.counts[numbers[:-1]], dtype=np.float32)

    groups = k_means(points, int(np.clip(len(points) // 10, 1, GROUPS)))
    members = one_hot(groups, int(groups.max()) + 1)
    regions = unit(members.T @ points)
    region_fits = members.T @ fits[:, :-1] / members.sum(axis=0)[:, None]
    belongs = 1 - _residue(fits, region_fits[groups])

    centre = points.mean(axis=0)
    centred, scores = unit(points - centre), fits[:, :-1] + first_bias
    for _ in range(ROUNDS):
        weights = softmax(scores) * belongs
        bias = first_bias + PRIOR * np.log(weights.sum(axis=0) / weights.sum() + 1e-3)
        centroids = unit(weights.T @ centred)
        scores = fits[:, :-1] + bias + COHESION * centred @ centroids.T
    return Anchors(verbs.vectors[numbers], bias, centre, centroids, regions, region_fits)
