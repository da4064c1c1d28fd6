"""What was learnt from the corpus holds until text is taken out, or a good deal is added."""

from collections.abc import Collection, Mapping

import numpy as np

from wsddb.corpus.headwords import Headword
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MOST_GROWTH = 0.1  # the share of the corpus's words, or of a word's uses, that may be new


def record_revision(db: Database, only_appended: bool) -> None:
    db.run(SQL.record_revision, only_appended=only_appended, most=MOST_GROWTH)


def outgrown(db: Database, learnt_at: Mapping[Headword, int]) -> Collection[Headword]:
    """Those of the words for which what was learnt at that revision no longer holds."""
    now = db.corpus.revision
    if not (earlier := {word: own for word, own in learnt_at.items() if own != now}):
        return ()
    ends = dict(db.rows(SQL.recent))
    if not (recent := {word: ends[own] for word, own in earlier.items() if own in ends}):
        return earlier.keys()
    words, classes = zip(*recent, strict=True)
    wanted = db.staged({"lemma": words, "class": classes, "last": np.array([*recent.values()])})
    grown = db.rows(SQL.grown, wanted=wanted, first=min(recent.values()), most=MOST_GROWTH)
    return (earlier.keys() - recent.keys()) | {Headword(*row) for row in grown}
