"""What is commoner in some documents than in others, which may be in another database."""

from math import erfc, sqrt
from typing import NamedTuple

import numpy as np

from wsddb.corpus.counts import lemmas_in
from wsddb.corpus.scope import Scope
from wsddb.errors import UserError
from wsddb.results import Result, counted
from wsddb.search.counting import items as listed
from wsddb.search.counting.items import Items
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SCORES = ("log_likelihood", "log_ratio", "simple_maths", "frequency")


class Side(NamedTuple):
    db: Database
    items: Items

    @property
    def words(self) -> int:
        return lemmas_in(self.db, Scope(self.items.documents))[1]


def the_rest(db: Database, scope: Scope) -> Scope:
    return Scope(db.table(SQL.other_documents, documents=scope.documents))


def compared(focus: Side, reference: Side, min_count: int, sort: str, limit: int | None) -> Result:
    if sort not in SCORES:
        raise UserError(f"--sort is one of {', '.join(SCORES)}.")
    (db, items), words, other_words = focus, focus.words, reference.words
    if not (words and other_words):
        raise UserError("One side has no words. Choose other documents with --where or --against.")
    with db.bounded_memory(items.megabytes_per_thread):
        tallies = listed.tallied(db, items, min_count)
        with reference.db.bounded_memory(items.megabytes_per_thread):
            others = listed.counts_of(*reference, db.arrays(SQL.keys, tallies=tallies)["key"])
        best = db.rows(
            SQL.scored,
            tallies=tallies,
            others=db.staged(others),
            words=words,
            other_words=other_words,
            sort=sort,
            limit=limit or None,
        )
        hits = listed.by_document(db, items, np.array([row[0] for row in best], np.uint64))
    documents = dict(db.rows(SQL.documents, hits=hits))
    places = np.array([row[1] for row in best], np.int64)
    spelt = listed.spellings(db, items, places, [row[2] for row in best])
    rows = [
        (" ".join(values), *own, g2, erfc(sqrt(g2 / 2)), documents[key], items.query(values))
        for values, (key, _, _, _, *own, g2) in zip(spelt, best, strict=True)
    ]
    figures = "frequency per_million reference_frequency reference_per_million log_ratio"
    columns = f"{items.attribute} {figures} simple_maths log_likelihood p documents query".split()
    total = best[0][3] if best else 0
    note = f"{len(rows):,} of {counted(total, 'keyword')}. N = {words:,} against {other_words:,}."
    found = Result(columns, rows, "Keywords", [note], total=total)
    return found if items.size else found.without("query")
