"""The words around some verbs, for the two methods that know nothing of grammar."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsddb.corpus.lines import Place
from wsddb.corpus.uses import Origin
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Neighbour(NamedTuple):
    distance: int  # in words; negative before the verb
    lemma_id: int
    lemma: str
    word_class: str


class Decision(NamedTuple):
    sense: str | None
    confidence: float | None = None
    reason: str = ""
    step: int | None = None
    noun: str | None = None


def windows(
    db: Database, origin: Origin, places: Sequence[Place], reach: int
) -> list[list[Neighbour]]:
    """For each place, the words within reach in its sentence, nearest first."""
    sentences, positions = np.array(places, np.int64).reshape(-1, 2).T
    db.stage(
        "targets",
        {"number": np.arange(len(places)), "sentence_id": sentences, "position": positions},
    )
    found: list[list[Neighbour]] = [[] for _ in places]
    for number, *neighbour in db.rows(SQL.windows, **origin, reach=reach):
        found[number].append(Neighbour(*neighbour))
    return found
