"""Lay a word's uses out on a plane, with like uses near each other."""

from typing import Any

import numpy as np

from wsddb.arrays import Floats, unit
from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.text.lines import lines_at
from wsddb.encoders.choosing import points_of
from wsddb.lexicon.loading import entry_of
from wsddb.methods.context.learning import encoder_of
from wsddb.senses.tags import tags_of
from wsddb.store.database import Database

_POINTS, _PERPLEXITY, _STEPS = 600, 25, 250


def map_of_uses(db: Database, headword: Headword) -> list[dict[str, Any]]:
    """Random uses, each with its place, its line, and its sense's number from 0."""
    tags = tags_of(db, headword)
    sample = uses.samples(db, list(lemmas_of(db, [headword]).values()), _POINTS)[headword]
    rows = sample.rows_at(tags.matches.sentence, tags.matches.first)
    sample, tags = sample[rows[rows >= 0]], tags[rows >= 0]
    encoder = encoder_of(entry_of(db, headword))
    layout = plane(points_of(db, sample, headword, encoder)).tolist()
    return [
        {"x": x, "y": y, "sense": sense, "confidence": confidence, "line": line}
        for (x, y), sense, confidence, line in zip(
            layout,
            tags.sense.tolist(),
            tags.confidence.tolist(),
            lines_at(db, sample.places),
            strict=True,
        )
    ]


def plane(points: Floats) -> Floats:
    """t-SNE from the principal components. (n, 2), each axis from 0 to 1."""
    if len(points) < 5:
        return np.stack([np.linspace(0.2, 0.8, len(points)), np.full(len(points), 0.5)], axis=1)
    centred = unit(points - points.mean(axis=0))
    ranks = np.argsort(np.argsort(-centred @ centred.T, axis=1, kind="stable"), axis=1)
    attraction = np.exp(-ranks / min(_PERPLEXITY / 2, len(points) / 5)).astype(np.float32)
    np.fill_diagonal(attraction, 0)
    attraction = (attraction + attraction.T) / (2 * attraction.sum())
    places = np.linalg.svd(centred, full_matrices=False)[0][:, :2].astype(np.float32) * 0.01
    velocity = np.zeros_like(places)
    for step in range(_STEPS):
        squares = np.square(places).sum(axis=1)
        nearness = 1 / (1 + squares + squares[:, None] - 2 * places @ places.T)
        np.fill_diagonal(nearness, 0)
        forces = (attraction * (4 if step < 60 else 1) - nearness / nearness.sum()) * nearness
        gradient = forces.sum(axis=1)[:, None] * places - forces @ places
        velocity = 0.8 * velocity - len(points) / 2 * gradient
        places += velocity
    scaled: Floats = (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(1e-9)
    return scaled
