"""Frequency lists, each row with its rate and its dispersion over the documents."""

from dataclasses import replace
from typing import Any

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import Scope
from wsddb.results import Result
from wsddb.search.counting import items as listed
from wsddb.search.counting.items import Items
from wsddb.search.memory import room_for
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

COLUMNS = ("frequency", "per_million", "documents", "dispersion")


def _sizes(db: Database, scope: Scope) -> tuple[Table, int]:
    sizes = db.table(SQL.sizes, documents=scope.documents)
    return sizes, db.value(SQL.words, sizes=sizes)


def _spread(db: Database, hits: Table, sizes: Table, keys: Ints, words: Any) -> list[Any]:
    """`COLUMNS` for each key, whose rate is out of so many `words`."""
    rows = {"key": keys, "row": np.arange(len(keys)), "base": np.broadcast_to(words, len(keys))}
    return db.rows(SQL.spread, hits=hits, sizes=sizes, keys=db.staged(rows))


def of_items(db: Database, items: Items, min_count: int, limit: int | None) -> Result:
    """Commonest first. A run of words comes with a `query` for its lines."""
    with db.bounded_memory(items.megabytes_per_thread):
        tallies = listed.tallied(db, items, min_count)
        best = db.arrays(SQL.commonest, tallies=tallies, limit=limit or None)
        sizes, words = _sizes(db, Scope(items.documents))
        figures = _spread(db, listed.by_document(db, items, best["key"]), sizes, best["key"], words)
    rows: list[tuple[Any, ...]] = [
        (" ".join(values), *own, items.query(values))
        for values, own in zip(
            listed.spellings(db, items, best["place"], best["value"].tolist()), figures, strict=True
        )
    ]
    rows.sort(key=lambda row: (-row[1], row[0]))
    found = Result([items.attribute, *COLUMNS, "query"], rows)
    found = replace(found, total=db.value(SQL.count, tallies=tallies))
    return found if items.size else found.without("query")


def of_groups(db: Database, matches: Matches, groups: Ints, count: int, scope: Scope) -> list[Any]:
    """`COLUMNS` for each of `count` groups of the matches, such as senses."""
    sizes, words = _sizes(db, scope)
    with room_for(db, len(matches)):
        hits = db.table(SQL.hits, matches=matches.table(db, key=groups))
    return _spread(db, hits, sizes, np.arange(count), words)


def by_field(db: Database, field: str, matches: Matches | None, scope: Scope) -> Result:
    """In the order of the field's values, each within its own documents; with no matches, words."""
    sizes, _ = _sizes(db, scope)
    keyed = db.table(SQL.keyed_documents, sizes=sizes, field=field)
    values = db.rows(SQL.values, keyed=keyed)
    if matches is None:
        hits = db.table(SQL.words_as_hits, keyed=keyed)
    else:
        with room_for(db, len(matches)):
            hits = db.table(SQL.hits_by_document, matches=matches.table(db), keyed=keyed)
    words = np.array([own for _, own in values], np.int64)
    figures = _spread(db, hits, sizes, np.arange(len(values)), words)
    if matches is None:  # A part's share of all the words says more than that it is all of itself.
        total = max(int(words.sum()), 1)
        figures = [(own, own * 1e6 / total, documents, None) for own, _, documents, _ in figures]
    rows = [(value, *own, size) for (value, size), own in zip(values, figures, strict=True)]
    name = f"doc_{field}" if field in (*COLUMNS, "words") else field
    return Result([name, *COLUMNS, "words"], rows)
