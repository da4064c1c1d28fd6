"""How far a word's meaning differs between two samples of its uses."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints


class Divergence(NamedTuple):
    change: float  # from 0, for the same senses in the same shares, to 1, for none in common
    p_value: float


@dataclass(frozen=True)
class ChangeSettings:
    least_uses: int = 15  # on each side, as are the next three
    screened_uses: int = 100
    confirmed_uses: int = 50
    named_uses: int = 100
    most_screened: int = 3000  # words
    confirmed_for_each: int = 3  # that is to be listed
    # Two uses this far apart are as likely as not to share a sense. Chosen on DWUG.
    same_sense: float = 0.25
    softness: float = 0.05
    shuffles: int = 999
    significance: float = 0.01
    least_change: float = 0.03

    def for_encoder(self, is_of_corpus: bool, is_tested: bool = True) -> "ChangeSettings":
        """The `corpus` encoder's uses lie further apart."""
        own = replace(self, same_sense=0.6, softness=0.12) if is_of_corpus else self
        return own if is_tested else replace(own, shuffles=0)

    def is_change(self, found: Divergence) -> bool:
        return found.p_value <= self.significance and found.change >= self.least_change


def divergence(
    points: Floats, is_after: Bools, documents: Ints, settings: ChangeSettings
) -> Divergence:
    """One minus the cosine between the two sides' distributions over senses, with no clustering.

    Each product in that cosine is the chance that two uses share a sense, and is estimated from
    pairs in different documents, so it grows neither with few uses nor with one wordy text. The
    p-value comes from dealing whole documents out again.
    """
    if min(len(np.unique(documents[side])) for side in (is_after, ~is_after)) < 5:
        documents = np.arange(len(points))  # With so few, the uses have to stand on their own.
    _, of_use = np.unique(documents, return_inverse=True)
    apart = (of_use[:, None] != of_use).astype(np.float32)
    odds = (1 - points @ points.T - settings.same_sense) / settings.softness
    alike = apart / (1 + np.exp(odds, dtype=np.float32))
    sides = np.zeros(of_use.max() + 1, np.float32)
    sides[of_use] = is_after
    dealt = np.random.default_rng(0).permuted(np.tile(sides, (settings.shuffles, 1)), axis=1)
    after = np.vstack([sides, dealt])[:, of_use]

    def pairs(weights: Floats) -> Floats:
        """Sums within the later side, across the sides, and within the earlier."""
        late, total = np.einsum("ij,ij->i", after @ weights, after), after @ weights.sum(axis=1)
        return np.array([late, total - late, weights.sum() - 2 * total + late])

    later, across, earlier = (pairs(alike) / pairs(apart).clip(1)).clip(1e-9)
    changes = 1 - across / np.sqrt(earlier * later)
    return Divergence(float(changes[0].clip(0, 1)), float(np.mean(changes >= changes[0] - 1e-6)))
