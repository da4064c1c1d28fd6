"""The `context` method: one classifier for every kind of inventory.

P(part) is P(its anchor) times P(the part among those of that anchor); a sense is the sum of its
parts; and the user's labels then correct that.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints, softmax, unit
from wsddb.corpus.uses import KIND_BITS
from wsddb.encoders.corpus.model import ContextModel, FeatureVectors, directions
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Inventory
from wsddb.methods.context.anchors import SHARPNESS, Anchors, fit_anchors
from wsddb.methods.context.corrections import Corrections, fit_corrections
from wsddb.methods.context.grouping import one_hot
from wsddb.store import models

SAMPLE_SIZE = 2000
_BLOCK = 2048
_IDIOM_BONUS = np.float32(8)


@dataclass(frozen=True)
class Classifier:
    centroids: Floats  # (parts, SIZE)
    log_shares: Floats  # (parts,)
    family_of_part: Ints  # Its anchor, the residue after those, or 0 with no anchors; else -1.
    sense_of_part: Ints
    idioms: Ints
    anchors: Anchors | None = None
    corrections: Corrections | None = None

    def probabilities(self, vectors: FeatureVectors, features: Ints) -> Floats:
        """(uses, senses)."""
        blocks = (features[at : at + _BLOCK] for at in range(0, max(len(features), 1), _BLOCK))
        return np.concatenate([self._of_block(vectors.of_uses(block), block) for block in blocks])

    def _of_block(self, uses: Floats, features: Ints) -> Floats:
        points = directions(uses)
        senses = self.of_parts(uses, points, features) @ one_hot(
            self.sense_of_part, self.sense_of_part.max() + 1
        )
        return self.corrections.applied(senses, points, features) if self.corrections else senses

    def of_parts(self, uses: Floats, points: Floats, features: Ints) -> Floats:
        families = (
            self.anchors.probabilities(uses, points) if self.anchors else np.ones((len(uses), 1))
        )
        scores = SHARPNESS * (points @ self.centroids.T) + self.log_shares
        if self.idioms.any():
            has = features[:, self.idioms & (1 << KIND_BITS) - 1] == self.idioms >> KIND_BITS
            scores += np.where(has, _IDIOM_BONUS, -4 * _IDIOM_BONUS) * (self.idioms > 0)
        parts = np.zeros_like(scores)
        for family, chance in enumerate(families.T):
            if (members := self.family_of_part == family).any():
                parts[:, members] = softmax(scores[:, members]) * chance[:, None]
        return parts

    def packed(self) -> bytes:
        arrays = {
            name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)
        }
        for name in "anchors", "corrections":
            if piece := getattr(self, name):
                arrays |= {f"{name}.{key}": value for key, value in vars(piece).items()}
        return models.packed(arrays)

    @classmethod
    def unpacked(cls, content: bytes) -> "Classifier":
        pieces: dict[str, dict[str, Any]] = {}
        for key, array in models.unpacked(content).items():
            piece, _, name = key.rpartition(".")
            pieces.setdefault(piece, {})[name] = array
        return cls(
            **pieces[""],
            anchors=Anchors(**pieces["anchors"]) if "anchors" in pieces else None,
            corrections=Corrections(**pieces["corrections"]) if "corrections" in pieces else None,
        )


def fit(model: ContextModel, inventory: Inventory, sample: Ints) -> Classifier:
    """`sample` holds the features of some of the verb's uses in the corpus."""
    anchors, parts = inventory.anchors, inventory.parts
    unknown = [verb for verb in (inventory.verb, *anchors) if verb not in model.verbs.number]
    if not len(sample) or (anchors and unknown):
        raise UserError(
            f"The corpus has too few uses of `{(unknown or [inventory.verb])[0]}` to tell the "
            f"senses of `{inventory.verb}` by. Add text, or use other anchors."
        )
    uses = model.features.of_uses(sample)
    points = directions(uses)
    families: list[str | None] = [*anchors, RESIDUE] if anchors else [None]
    codes = np.zeros((len(parts), max(len(part.features) for part in parts)), np.int32)
    counts = np.zeros(codes.shape, np.float32)
    for row, part in enumerate(parts):
        codes[row, : len(part.features)], counts[row, : len(part.counts)] = (
            part.features,
            part.counts,
        )
    classifier = Classifier(
        directions(model.features.sums(codes, counts)),
        np.zeros(len(parts), np.float32),
        np.array([-1 if part.is_only_a_name else families.index(part.anchor) for part in parts]),
        np.array([inventory.senses.index(part.sense) for part in parts]),
        np.array([part.idiom for part in parts], np.int32),
        fit_anchors(model.verbs, inventory.verb, anchors, uses, points) if anchors else None,
    )
    # Stored counts give each group's direction only roughly; today's uses give its exact place.
    members = one_hot(classifier.of_parts(uses, points, sample).argmax(axis=1), len(parts))
    classifier = replace(
        classifier,
        centroids=unit(members.T @ points + classifier.centroids),
        log_shares=np.log(members.sum(axis=0) + 1),
    )
    if not inventory.labels:
        return classifier
    features = np.array([label.features for label in inventory.labels], np.int32)
    corrections = fit_corrections(
        classifier.probabilities(model.features, features),
        directions(model.features.of_uses(features)),
        features,
        np.array([inventory.senses.index(label.sense) for label in inventory.labels]),
        points.mean(axis=0),
    )
    return replace(classifier, corrections=corrections)


def decisive_features(
    classifier: Classifier, vectors: FeatureVectors, features: Ints, sense: int
) -> list[tuple[int, float]]:
    """Each column of one use, and how far the sense's log odds fall without it; strongest first."""
    present = np.flatnonzero(features)
    variants = np.tile(features, (len(present) + 1, 1))
    variants[np.arange(len(present)), present] = 0
    chances = classifier.probabilities(vectors, variants).astype(float) + 1e-12
    odds = np.log(chances[:, sense]) - np.log(np.delete(chances, sense, 1).sum(axis=1) + 1e-12)
    falls = odds[-1] - odds[:-1]
    return [(int(present[i]), float(falls[i])) for i in np.argsort(-falls, kind="stable")]
