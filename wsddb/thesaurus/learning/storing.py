"""Store a trained thesaurus's rows, and the classes and arcs that the views show."""

from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.learning.em import Classes
from wsddb.thesaurus.space import words_of_classes

SQL = Queries(__name__)

_LEAST_STORED = 1e-3
_ROWS_AT_ONCE = 4000


def save_rows(db: Database, model: models.Model, codes: Ints, parts: Sequence[Floats]) -> None:
    """As square roots, so that small probabilities survive rounding to a byte."""
    models.clear_vectors(db, model)
    for at in range(0, len(codes), _ROWS_AT_ONCE):
        rows = np.hstack([part[at : at + _ROWS_AT_ONCE] for part in parts])
        models.save_vectors(db, model, codes[at : at + _ROWS_AT_ONCE], np.sqrt(rows))


def save_classes(
    db: Database, nouns: Ints, leaves: Classes, levels: Sequence[Classes], arcs: Floats
) -> None:
    sizes = [*(level.slots.shape[1] for level in (leaves, *levels)), 1]
    prior, words = np.zeros(len(arcs)), words_of_classes(arcs, leaves.words.T)
    prior[-1] = 1
    for parent in range(len(arcs) - 1, sizes[0] - 1, -1):
        prior += prior[parent] * arcs[parent]
    # Typical words are both common in the class and particular to it.
    scores = words * words / words[-1].clip(1e-12) ** 0.8
    typical = np.argsort(-scores, axis=1, kind="stable")[:, :4]
    names = {
        "class": np.arange(len(arcs)).repeat(typical.shape[1]),
        "rank": np.arange(typical.size),
        "lemma_id": nouns[typical].ravel(),
    }
    classes = {
        "class": np.arange(len(arcs)),
        "level": np.repeat(np.arange(len(sizes)), sizes),
        "probability": prior,
    }
    memberships = leaves.memberships
    word, leaf = np.nonzero(memberships >= _LEAST_STORED)
    members = {
        "lemma_id": nouns[word],
        "class": leaf,
        "probability": memberships[word, leaf],
        "word_probability": leaves.words[word, leaf],
    }
    upward = arcs * prior[:, None] / prior.clip(1e-12)
    above, below = np.nonzero(
        (np.maximum(arcs, upward) >= _LEAST_STORED) & ~np.eye(len(arcs), dtype=bool)
    )
    links = {
        "parent": above,
        "child": below,
        "probability": arcs[above, below],
        "parent_probability": upward[above, below],
    }
    db.run(
        SQL.store_classes,
        names=db.staged(names),
        classes=db.staged(classes),
        memberships=db.staged(members),
        arcs=db.staged(links),
    )
