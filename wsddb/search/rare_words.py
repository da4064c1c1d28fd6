"""Pick out the sentences that have a rare word. A large corpus gets an index for that."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Ints
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

RARE = 0.002  # Below this share of the words, it pays to pick out sentences first.
MOST_UNINDEXED = 2_500_000  # sentences, which take about a tenth of a second to scan
SLICE, MOST_LISTED = 491_520, 50  # sentences, and the tokens of one type among them
LISTED = 0.00001  # A word with a greater share is seldom listed.


class Rare(NamedTuple):
    types: Ints
    share: float  # of the corpus's words, at most


def rarest(db: Database, choices: Sequence[Ints]) -> Rare | None:
    """The set of types whose lemmas have the fewest uses, if those are `RARE`."""
    if not choices:
        return None
    numbers = np.repeat(np.arange(len(choices)), [len(own) for own in choices])
    types = db.staged({"choice": numbers, "type_id": np.concatenate(choices)})
    shares = dict.fromkeys(range(len(choices)), 0.0) | dict(db.rows(SQL.shares, types=types))
    best = min(shares, key=shares.__getitem__)
    return Rare(choices[best], shares[best]) if shares[best] < RARE else None


def sentences_with(db: Database, rare: Rare) -> Table:
    """In order, with the columns sentence_id, document_id and types."""
    types = db.staged({"type_id": rare.types})
    if rare.share < LISTED and (indexed := _last_indexed(db)):
        listed = db.table(SQL.listed, types=types)
        if db.value(SQL.is_listed, listed=listed):
            later = db.table(SQL.scanned, types=types, after=indexed)
            return db.table(SQL.fetched, listed=listed, later=later)
    return db.table(SQL.scanned, types=types, after=0)


def _last_indexed(db: Database) -> int:
    """Ids are never used again, so the index only has to grow."""
    [(indexed, highest)] = db.rows(SQL.extent)
    if highest - indexed <= MOST_UNINDEXED or not db.ask_to_write():
        return int(indexed)
    firsts = range(indexed + 1, highest + 1, SLICE)
    with (
        db.bounded_memory(),
        db.transaction(),
        db.progress("Indexing rare words", len(firsts)) as advance,
    ):
        for first in firsts:
            db.run(SQL.index, first=first, last=min(first + SLICE - 1, highest), most=MOST_LISTED)
            advance(1)
    return int(highest)
