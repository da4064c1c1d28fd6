"""The sentences that stand for each group. They follow the corpus, and are no part of history."""

from collections.abc import Sequence

import numpy as np

from wsddb.lexicon.entry import Group
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

PER_GROUP, LEAST = 12, 3


def add(db: Database, groups: Sequence[Group]) -> None:
    if quotes := [(group.id, quote) for group in groups for quote in group.exemplars]:
        numbers = np.array([(id, own.start, *(own.place or (0, 0))) for id, own in quotes])
        columns = dict(
            zip(("group_id", "start", "sentence_id", "position"), numbers.T, strict=True)
        )
        columns |= {"ordinal": np.arange(len(quotes)), "sentence": [q.sentence for _, q in quotes]}
        db.run(SQL.add_exemplars, rows=db.staged(columns))
    if cues := [(group.id, *cue) for group in groups for cue in group.cues.items()]:
        ids, texts, counts = zip(*cues, strict=True)
        rows = db.staged({"group_id": np.array(ids), "cue": texts, "count": np.array(counts)})
        db.run(SQL.add_cues, rows=rows)


def renew(db: Database, groups: Sequence[Group]) -> None:
    """Give stored groups these exemplars and cues in place of their own."""
    if groups:
        with db.transaction():
            db.run(SQL.clear, groups=db.staged({"group_id": np.array([own.id for own in groups])}))
            add(db, groups)
