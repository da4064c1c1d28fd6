"""One classifier for every kind of entry.

P(group) is P(its anchor) times P(the group among those of that anchor), where a group with no
anchor competes under every anchor. A sense is the sum of its groups, and the user's labels then
correct that.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints, softmax, unit
from wsddb.encoders.corpus.model import SIZE, ContextModel, directions
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Entry, Group
from wsddb.lexicon.patterns import Patterns
from wsddb.methods.context.anchors import SHARPNESS, Anchors, fit_anchors
from wsddb.methods.context.corrections import Corrections, fit_corrections
from wsddb.methods.context.grouping import one_hot
from wsddb.store import models

SAMPLE_SIZE = 2000
ANY_FAMILY = -1
_BLOCK = 2048
_PHRASE_BONUS = np.float32(8)


class Taught(NamedTuple):
    """The features of some quotes, and the id of each one's group or sense."""

    features: Ints
    ids: Ints


@dataclass(frozen=True)
class Classifier:
    senses: Ints  # (senses,) their ids
    groups: Ints  # (groups,) their ids
    centroids: Floats  # (groups, SIZE)
    log_shares: Floats  # (groups,)
    family_of_group: Ints  # its anchor, the residue after those, or ANY_FAMILY
    sense_of_group: Ints  # places in `senses`
    phrases: Any  # (groups,) patterns, or ""
    anchors: Anchors | None = None
    corrections: Corrections | None = None

    def probabilities(self, model: ContextModel, patterns: Patterns, features: Ints) -> Floats:
        """(uses, senses)."""
        blocks = (features[at : at + _BLOCK] for at in range(0, max(len(features), 1), _BLOCK))
        return np.concatenate([self._of_block(model, patterns, block) for block in blocks])

    def _of_block(self, model: ContextModel, patterns: Patterns, features: Ints) -> Floats:
        uses = model.features.of_uses(features)
        points = directions(uses)
        groups = self._of_groups(uses, points, self.has_phrases(patterns, features))
        senses = groups @ one_hot(self.sense_of_group, len(self.senses)) + np.float32(1e-12)
        senses /= senses.sum(axis=1, keepdims=True)
        return self.corrections.applied(senses, points, features) if self.corrections else senses

    def has_phrases(self, patterns: Patterns, features: Ints) -> Bools:
        """(uses, groups)."""
        has = np.zeros((len(features), len(self.groups)), bool)
        for group in np.flatnonzero(self.phrases != ""):
            has[:, group] = patterns.matching(str(self.phrases[group]), features)
        return has

    def families(self, uses: Floats, points: Floats) -> Floats:
        if self.anchors:
            return self.anchors.probabilities(uses, points)
        return np.ones((len(uses), 1), np.float32)

    def of_groups(self, model: ContextModel, patterns: Patterns, features: Ints) -> Floats:
        """(uses, groups), before any labels."""
        uses = model.features.of_uses(features)
        return self._of_groups(uses, directions(uses), self.has_phrases(patterns, features))

    def _of_groups(self, uses: Floats, points: Floats, has_phrase: Bools) -> Floats:
        scores = SHARPNESS * (points @ self.centroids.T) + self.log_shares
        scores += np.where(has_phrase, _PHRASE_BONUS, -4 * _PHRASE_BONUS) * (self.phrases != "")
        groups = np.zeros_like(scores)
        for family, chance in enumerate(self.families(uses, points).T):
            if (members := np.isin(self.family_of_group, (family, ANY_FAMILY))).any():
                groups[:, members] += softmax(scores[:, members]) * chance[:, None]
        return groups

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
        try:
            return cls(
                **pieces[""],
                anchors=Anchors(**pieces["anchors"]) if "anchors" in pieces else None,
                corrections=Corrections(**pieces["corrections"])
                if "corrections" in pieces
                else None,
            )
        except (TypeError, KeyError) as error:
            raise models.ShapeError(error) from error


def fit(
    model: ContextModel,
    patterns: Patterns,
    entry: Entry,
    sample: Ints,
    exemplars: Taught,
    labels: Taught,
) -> Classifier:
    """`sample` holds the features of some of the word's uses in the corpus."""
    word, anchors, senses = entry.headword.word, entry.anchors, [own.id for own in entry.senses]
    unknown = [verb for verb in (word, *anchors) if verb not in model.verbs.number]
    if not len(sample) or (anchors and unknown):
        raise UserError(
            f"The corpus has too few uses of `{(unknown or [word])[0]}` to tell the "
            f"senses of `{word}` by. Add text, or use other anchors."
        )
    uses = model.features.of_uses(sample)
    points = directions(uses)
    groups = [own for own in entry.live_groups if own.anchor or own.id in exemplars.ids]
    ids = np.array([group.id for group in groups], int)
    classifier = Classifier(
        np.array(senses),
        ids,
        np.zeros((len(groups), SIZE), np.float32),
        np.zeros(len(groups), np.float32),
        np.array([_family(group, anchors) for group in groups], int),
        np.array([senses.index(group.sense) for group in groups], int),
        np.array([group.phrase or "" for group in groups], str),
        fit_anchors(model.verbs, word, anchors, uses, points) if anchors else None,
    )
    if groups:
        members = (ids[:, None] == exemplars.ids).astype(np.float32)
        centroids = members @ directions(model.features.of_uses(exemplars.features))
        bare = ~members.any(axis=1) & (classifier.family_of_group != ANY_FAMILY)
        of_families = classifier.families(uses, points).T @ points
        centroids[bare] = of_families[classifier.family_of_group[bare]]
        classifier = replace(classifier, centroids=unit(centroids))
        # A few exemplars give each group's direction only roughly; today's uses give its place.
        nearest = one_hot(classifier.of_groups(model, patterns, sample).argmax(axis=1), len(ids))
        classifier = replace(
            classifier,
            centroids=unit(nearest.T @ points + classifier.centroids),
            log_shares=np.log(nearest.sum(axis=0) + 1),
        )
    if not len(labels.ids):
        return classifier
    corrections = fit_corrections(
        classifier.probabilities(model, patterns, labels.features),
        directions(model.features.of_uses(labels.features)),
        labels.features,
        np.array([senses.index(sense) for sense in labels.ids.tolist()]),
        points.mean(axis=0),
    )
    return replace(classifier, corrections=corrections)


def _family(group: Group, anchors: list[str]) -> int:
    return [*anchors, RESIDUE].index(group.anchor) if group.anchor and anchors else ANY_FAMILY


def decisive_features(
    classifier: Classifier, model: ContextModel, patterns: Patterns, features: Ints, sense: int
) -> list[tuple[int, float]]:
    """Each column of one use, and how far the sense's log odds fall without it; strongest first."""
    present, place = np.flatnonzero(features), classifier.senses.tolist().index(sense)
    variants = np.tile(features, (len(present) + 1, 1))
    variants[np.arange(len(present)), present] = 0
    chances = classifier.probabilities(model, patterns, variants).astype(float) + 1e-12
    odds = np.log(chances[:, place]) - np.log(np.delete(chances, place, 1).sum(axis=1) + 1e-12)
    falls = odds[-1] - odds[:-1]
    return [(int(present[i]), float(falls[i])) for i in np.argsort(-falls, kind="stable")]
