"""How far to believe that a use has its best sense, not one that the entry lacks or lumps in."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, Ints, softmax
from wsddb.methods.context.tuning import Tuning


@dataclass(frozen=True)
class Typicality:
    landmarks: Floats  # (landmarks, size) the groups' centroids and the labels
    meanings: Floats  # (meanings, size) those known for the word, if any
    usual: Floats  # (senses, meanings) 1 for the sense's commonest meaning, and less for the others

    def of(self, points: Floats, senses: Ints, tuning: Tuning) -> Floats:
        """(uses,) from 0 to 1."""
        gap = tuning.typical - (points @ self.landmarks.T).max(axis=1)
        belief: Floats = 1 / (1 + np.exp(tuning.sharpness * gap))
        if len(self.meanings):
            chances = softmax(tuning.sharpness * points @ self.meanings.T)
            belief *= (chances * self.usual[senses]).sum(axis=1)
        return belief


def fit_typicality(
    landmarks: Floats, meanings: Floats, points: Floats, senses: Floats, tuning: Tuning
) -> Typicality:
    """`senses` (points, senses) holds probabilities."""
    if not len(meanings):
        return Typicality(landmarks, meanings, senses[:0])
    counts = senses.T @ softmax(tuning.sharpness * points @ meanings.T) + np.float32(1e-6)
    return Typicality(landmarks, meanings, np.sqrt(counts / counts.max(axis=1, keepdims=True)))
