"""Choose among anchors: which of them could stand in this context, if any?"""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, softmax, unit
from wsddb.encoders.corpus.model import SUBSTITUTE_SIZE, Words
from wsddb.encoders.interface import Encoded
from wsddb.methods.context.partitions import centred_cosines, k_means, one_hot


@dataclass(frozen=True)
class AnchorSettings:
    likeness: float = 3.0  # An anchor's prior: weights on its likeness to the word,
    frequency: float = 0.4  # on its log frequency,
    prior: float = 0.85  # and on its log share of the word's uses.
    cohesion: float = 5.0
    rounds: int = 6
    kin: float = 0.5  # the weight of the words like an anchor
    enough_for_kin: int = 500  # words
    surroundings: float = 0.5  # the weight of the uses like a use
    temperature: float = 3.0  # Features are not independent, so raw scores are too sure.
    sharpness: float = 25.0
    # The log odds of the residue: a constant, and weights on the best anchor's fit with this use,
    # on its fit with the uses like this one, and on the word's own fit.
    residue_odds: tuple[float, float, float, float] = (0.3, -0.45, -0.5, 0.15)
    regions: int = 16


SETTINGS = AnchorSettings()


@dataclass(frozen=True)
class SubstituteAnchors:
    words: Floats  # (anchors + 1, SUBSTITUTE_SIZE) U of each anchor, then of the word itself
    bias: Floats  # (anchors,)
    centre: Floats  # (SIZE,) of the word's uses
    centroids: Floats  # (anchors, SIZE) about the centre
    regions: Floats  # (regions, SIZE) groups of like uses
    region_fits: Floats  # (regions, anchors)

    def probabilities(self, encoded: Encoded) -> Floats:
        """(uses, anchors + 1), the residue last."""
        points, uses, _ = encoded
        fits = uses[:, :SUBSTITUTE_SIZE] @ self.words.T
        around = softmax(points @ (SETTINGS.sharpness * self.regions.T)) @ self.region_fits
        cohesion = SETTINGS.cohesion * centred_cosines(points, self.centre, self.centroids)
        scores = fits[:, :-1] + SETTINGS.surroundings * around + self.bias + cohesion
        residue = _residue(fits, around)
        return np.hstack([softmax(scores / SETTINGS.temperature) * (1 - residue), residue])


def _residue(fits: Floats, region_fits: Floats) -> Floats:
    constant, own, around, word = SETTINGS.residue_odds
    odds = own * fits[:, :-1].max(axis=1) + around * region_fits.max(axis=1) + word * fits[:, -1]
    chance: Floats = 1 / (1 + np.exp(-(constant + odds).clip(-9, 9)))[:, None]
    return chance


def _with_kin(words: Words, numbers: list[int]) -> Floats:
    """An anchor has senses of its own. Words like both it and the word point to the one meant."""
    *anchors, word = numbers
    vectors = words.vectors[numbers]
    if len(words.names) >= SETTINGS.enough_for_kin:
        nearness = (
            12 * words.directions[anchors] + 6 * words.directions[word]
        ) @ words.directions.T
        nearness[:, word] = nearness[np.arange(len(anchors)), anchors] = -np.inf
        kin = softmax(nearness + 0.5 * np.log(words.counts, dtype=np.float32)) @ words.vectors
        vectors[:-1] += SETTINGS.kin * (kin - vectors[:-1])
    return vectors


def fit_anchors(words: Words, word: str, anchors: list[str], sample: Encoded) -> SubstituteAnchors:
    """Start from each anchor's fit, and let the word's own uses settle the senses."""
    points, uses, _ = sample
    numbers = [words.number[name] for name in (*anchors, word)]
    vectors = _with_kin(words, numbers)
    fits = uses[:, :SUBSTITUTE_SIZE] @ vectors.T
    likeness = words.directions[numbers[:-1]] @ words.directions[numbers[-1]]
    first_bias = SETTINGS.likeness * likeness + SETTINGS.frequency * np.log(
        words.counts[numbers[:-1]], dtype=np.float32
    )

    groups = k_means(points, int(np.clip(len(points) // 10, 1, SETTINGS.regions)))
    members = one_hot(groups, int(groups.max()) + 1)
    regions = unit(members.T @ points)
    region_fits = members.T @ fits[:, :-1] / members.sum(axis=0)[:, None]
    belongs = 1 - _residue(fits, region_fits[groups])

    first_bias -= SETTINGS.surroundings * fits[:, :-1].mean(axis=0)
    own = fits[:, :-1] + SETTINGS.surroundings * region_fits[groups]
    centre = points.mean(axis=0)
    centred, scores = unit(points - centre), own + first_bias
    for _ in range(SETTINGS.rounds):
        weights = softmax(scores) * belongs
        bias = first_bias + SETTINGS.prior * np.log(weights.sum(axis=0) / weights.sum() + 1e-3)
        centroids = unit(weights.T @ centred)
        scores = own + bias + centred @ (SETTINGS.cohesion * centroids.T)
    return SubstituteAnchors(vectors, bias, centre, centroids, regions, region_fits)
