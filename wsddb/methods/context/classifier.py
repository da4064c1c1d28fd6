"""One classifier for every kind of entry and encoder.

P(group) is P(its anchor) times P(the group among those of that anchor), where a group with no
anchor competes under every anchor. A sense is the sum of its groups, and the user's labels then
correct that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints, softmax, unit
from wsddb.encoders.interface import Encoded
from wsddb.lexicon.entry import RESIDUE, Entry, Group
from wsddb.lexicon.patterns import Patterns
from wsddb.methods.context.corpus.anchors import SubstituteAnchors
from wsddb.methods.context.corrections import Corrections, fit_corrections
from wsddb.methods.context.neural.anchors import MeaningAnchors
from wsddb.methods.context.partitions import one_hot
from wsddb.methods.context.tuning import Tuning
from wsddb.methods.context.typicality import Typicality, fit_typicality
from wsddb.store import models

ANY_FAMILY = -1

Anchors = SubstituteAnchors | MeaningAnchors
_PIECES = {
    "SubstituteAnchors": ("anchors", SubstituteAnchors),
    "MeaningAnchors": ("anchors", MeaningAnchors),
    "Corrections": ("corrections", Corrections),
    "Typicality": ("typicality", Typicality),
}


class Taught(NamedTuple):
    """Some quotes, and the id of each one's group or sense."""

    uses: Encoded
    ids: Ints


class Gloss(NamedTuple):
    point: Floats
    rank: int


class Lessons(NamedTuple):
    sample: Encoded  # of the word's uses in the corpus
    exemplars: Taught
    labels: Taught
    glosses: Mapping[int, Gloss]  # by group
    anchors: Anchors | None
    meanings: Floats  # those that the encoder knows for the word


@dataclass(frozen=True)
class Classifier:
    tuning: Tuning
    senses: Ints  # (senses,) their ids
    groups: Ints  # (groups,) their ids
    centroids: Floats  # (groups, size)
    log_shares: Floats  # (groups,)
    family_of_group: Ints  # its anchor, the residue after those, or ANY_FAMILY
    sense_of_group: Ints  # places in `senses`
    phrases: Any  # (groups,) patterns, or ""
    anchors: Anchors | None = None
    corrections: Corrections | None = None
    typicality: Typicality | None = None

    def probabilities(self, uses: Encoded, patterns: Patterns) -> Floats:
        """(uses, senses). What a row lacks of 1 is the chance of a sense that the entry lacks."""
        groups = self.of_groups(uses, patterns)
        senses: Floats = groups @ one_hot(self.sense_of_group, len(self.senses)) + np.float32(1e-12)
        senses /= senses.sum(axis=1, keepdims=True)
        if self.corrections:
            senses = self.corrections.applied(senses, uses, self.tuning)
        if self.typicality:
            senses *= self.typicality.of(uses.points, senses.argmax(axis=1), self.tuning)[:, None]
        return senses

    def has_phrases(self, patterns: Patterns, features: Ints) -> Bools:
        """(uses, groups)."""
        has = np.zeros((len(features), len(self.groups)), bool)
        for group in np.flatnonzero(self.phrases != ""):
            has[:, group] = patterns.matching(str(self.phrases[group]), features)
        return has

    def families(self, uses: Encoded) -> Floats:
        if self.anchors:
            return self.anchors.probabilities(uses)
        return np.ones((len(uses.points), 1), np.float32)

    def of_groups(self, uses: Encoded, patterns: Patterns) -> Floats:
        """(uses, groups), before any labels."""
        scores = self.tuning.sharpness * (uses.points @ self.centroids.T) + self.log_shares
        signs = np.where(self.has_phrases(patterns, uses.features), 1, -4) * (self.phrases != "")
        scores += self.tuning.phrase_bonus * signs.astype(np.float32)
        groups = np.zeros_like(scores)
        for family, chance in enumerate(self.families(uses).T):
            if (members := np.isin(self.family_of_group, (family, ANY_FAMILY))).any():
                groups[:, members] += softmax(scores[:, members]) * chance[:, None]
        return groups

    def packed(self) -> bytes:
        arrays = {name: own for name, own in vars(self).items() if isinstance(own, np.ndarray)}
        for piece in filter(None, (self.anchors, self.corrections, self.typicality)):
            arrays |= {f"{type(piece).__name__}.{key}": own for key, own in vars(piece).items()}
        return models.packed(arrays)

    @classmethod
    def unpacked(cls, content: bytes, tuning: Tuning) -> "Classifier":
        pieces: dict[str, dict[str, Any]] = {}
        for key, array in models.unpacked(content).items():
            piece, _, name = key.rpartition(".")
            pieces.setdefault(piece, {})[name] = array
        try:
            fields = pieces.pop("")
            for piece, arrays in pieces.items():
                field, kind = _PIECES[piece]
                fields[field] = kind(**arrays)
            return cls(tuning, **fields)
        except (TypeError, KeyError) as error:
            raise models.ShapeError(error) from error


def fit(entry: Entry, patterns: Patterns, lessons: Lessons, tuning: Tuning) -> Classifier:
    sample, exemplars, labels, glosses, anchors, meanings = lessons
    senses, size = [own.id for own in entry.senses], exemplars.uses.points.shape[1]
    described = {*exemplars.ids.tolist(), *glosses}
    groups = [own for own in entry.live_groups if own.anchor or own.id in described]
    ids = np.array([group.id for group in groups], int)
    classifier = Classifier(
        tuning,
        np.array(senses),
        ids,
        np.zeros((len(groups), size), np.float32),
        np.zeros(len(groups), np.float32),
        np.array([_family(group, entry.anchors) for group in groups], int),
        np.array([senses.index(group.sense) for group in groups], int),
        np.array([group.phrase or "" for group in groups], str),
        anchors,
    )
    if groups:
        classifier = _placed(classifier, patterns, lessons)
    if len(labels.ids):
        corrections = fit_corrections(
            classifier.probabilities(labels.uses, patterns),
            labels.uses,
            np.array([senses.index(sense) for sense in labels.ids.tolist()]),
            (sample if len(sample.points) else labels.uses).points.mean(axis=0),
            tuning,
        )
        classifier = replace(classifier, corrections=corrections)
    if tuning.typical > -1 and (groups or len(labels.ids)) and not (anchors or glosses):
        landmarks = np.vstack([classifier.centroids, labels.uses.points])
        known = Encoded.joined([sample, exemplars.uses, labels.uses])
        chances = classifier.probabilities(known, patterns)
        typicality = fit_typicality(landmarks, meanings, known.points, chances, tuning)
        classifier = replace(classifier, typicality=typicality)
    return classifier


def _placed(classifier: Classifier, patterns: Patterns, lessons: Lessons) -> Classifier:
    """With each group's centroid and share."""
    sample, exemplars, _, glosses, *_ = lessons
    members = (classifier.groups[:, None] == exemplars.ids).astype(np.float32)
    centroids = members @ exemplars.uses.points
    bare = ~members.any(axis=1) & (classifier.family_of_group != ANY_FAMILY)
    of_families = classifier.families(sample).T @ sample.points
    centroids[bare] = of_families[classifier.family_of_group[bare]]
    weights, priors = np.ones((len(centroids), 1), np.float32), 0 * classifier.log_shares
    for row, group in enumerate(classifier.groups.tolist()):
        if gloss := glosses.get(group):
            centroids[row] += gloss.point
            weights[row] = classifier.tuning.gloss_weight
            priors[row] = -classifier.tuning.rank_weight * np.log(gloss.rank)
    classifier = replace(classifier, centroids=unit(centroids), log_shares=priors)
    if (weights > 1).all():  # Definitions that win a few wrong lines would only drift to more.
        return classifier
    # A few exemplars give each group's direction only roughly; today's uses give its place.
    nearest = one_hot(classifier.of_groups(sample, patterns).argmax(axis=1), len(centroids))
    return replace(
        classifier,
        centroids=unit(nearest.T @ sample.points + weights * classifier.centroids),
        log_shares=np.log(nearest.sum(axis=0) + 1),
    )


def _family(group: Group, anchors: list[str]) -> int:
    return [*anchors, RESIDUE].index(group.anchor) if group.anchor and anchors else ANY_FAMILY
