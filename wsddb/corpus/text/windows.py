"""The words around some uses, for the two methods that know nothing of grammar."""

from typing import NamedTuple

import numpy as np

from wsddb.corpus.uses import Uses
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Neighbour(NamedTuple):
    distance: int  # in words; negative before the use
    lemma_id: int
    lemma: str
    word_class: str


def windows(db: Database, uses: Uses, reach: int) -> list[list[Neighbour]]:
    """For each use, the words within reach in its sentence, nearest first."""
    targets = db.staged(
        {"number": np.arange(len(uses)), "sentence_id": uses.sentence, "position": uses.position}
    )
    found: list[list[Neighbour]] = [[] for _ in range(len(uses))]
    for number, *own in db.rows(SQL.windows, **uses.origin._asdict(), targets=targets, reach=reach):
        found[number].append(Neighbour(*own))
    return found
