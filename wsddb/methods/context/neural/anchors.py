"""Choose among anchors: which of the word's meanings has this use, and which anchor is like it?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Bools, Floats, softmax, unit
from wsddb.encoders.interface import Encoded
from wsddb.methods.context.partitions import k_means, one_hot


@dataclass(frozen=True)
class AnchorSettings:
    meaning_sharpness: float = 22.0
    anchor_sharpness: float = 20.0
    residue: float = 0.7  # the likeness at which a meaning is as likely to have no anchor
    below_best: float = 0.25  # With no meaning as like an anchor as that, the bar comes down.
    claim: float = 0.2  # An anchor's nearest meaning is lifted this far over the bar,
    unrelated: float = 0.4  # unless it is less like the anchor than this.
    falling: float = 2.0  # Its other meanings fall away from that this many times as steeply.
    expectation: float = 3.0  # The user named the anchors, so the meanings like them are likely.
    share_weight: float = 0.4
    anchor_uses: int = 120  # read, for an anchor that is not in the table of meanings
    regions: int = 10


SETTINGS = AnchorSettings()


@dataclass(frozen=True)
class MeaningAnchors:
    meanings: Floats  # (meanings, size)
    priors: Floats  # (meanings,) log odds
    anchors: Floats  # (meanings, anchors + 1) P(anchor | meaning), the residue last

    def of_meanings(self, points: Floats) -> Floats:
        return softmax(SETTINGS.meaning_sharpness * (points @ self.meanings.T) + self.priors)

    def probabilities(self, uses: Encoded) -> Floats:
        """(uses, anchors + 1), the residue last."""
        return self.of_meanings(uses.points) @ self.anchors


def regions(points: Floats) -> Floats:
    """The centres of groups of uses, which stand in for a word's meanings."""
    groups = k_means(points, int(np.clip(len(points) // 5, 1, SETTINGS.regions)))
    return unit(one_hot(groups, int(groups.max()) + 1).T @ points)


def fit_anchors(
    meanings: Floats, of_anchors: Sequence[Floats], is_named: Bools, sample: Floats
) -> MeaningAnchors:
    """`is_named` (meanings, anchors) marks where an anchor is a meaning's own or broader word."""
    likeness = np.stack([(meanings @ own.T).max(axis=1) for own in of_anchors], axis=1)
    likeness[is_named] = 1
    bar = min(SETTINGS.residue, float(likeness.max()) - SETTINGS.below_best)
    nearest = likeness.max(axis=0)
    claimed = bar + SETTINGS.claim - SETTINGS.falling * (nearest - likeness)
    likeness = np.maximum(likeness, claimed * (nearest >= SETTINGS.unrelated))
    scores = np.pad(likeness, ((0, 0), (0, 1)), constant_values=bar)
    expected = SETTINGS.expectation * likeness.max(axis=1)
    fitted = MeaningAnchors(meanings, expected, softmax(SETTINGS.anchor_sharpness * scores))
    for _ in range(2):
        shares = np.log(fitted.of_meanings(sample).sum(axis=0) + 1)
        fitted = MeaningAnchors(meanings, expected + SETTINGS.share_weight * shares, fitted.anchors)
    return fitted
