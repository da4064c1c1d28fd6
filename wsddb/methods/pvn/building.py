"""A verb's pvn table: from counts, and in the database."""

from collections.abc import Sequence

import numpy as np

from wsddb.corpus.vocabulary import Lemma, lemmas_named
from wsddb.lexicon.entry import Entry
from wsddb.methods.pvn.table import Collocates, PvnRow, pvn_table
from wsddb.methods.pvn.vectors import Settings, strong_pairs
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def table_of(pairs: Result, verb: Lemma, anchors: Sequence[Lemma]) -> list[PvnRow]:
    """`pairs` are the strong pairs of at least these verbs."""
    own = Result(pairs.columns, [row for row in pairs.rows if row[0] == verb.id])
    if not own:
        return []
    counts = (
        np.array(own.column(name)) for name in ("collocate_frequency", "pair_frequency", "mi")
    )
    nouns = own.column("collocate")
    strong = {(row[0], row[1]) for row in pairs.rows}
    shared = {
        anchor.text: np.array([(anchor.id, noun) in strong for noun in nouns]) for anchor in anchors
    }
    return pvn_table(Collocates(own[0]["verb_frequency"], own[0]["words"], nouns, *counts), shared)


def store_table(db: Database, entry: Entry, rows: Sequence[PvnRow]) -> None:
    columns = {name: [getattr(row, name) for row in rows] for name in PvnRow._fields}
    with db.transaction():
        db.run(SQL.store_pvn, origin=entry.origin_id, **columns)


def current_table(db: Database, entry: Entry) -> list[PvnRow]:
    """The stored table, worked out again if the corpus has changed."""
    if stored := db.rows(SQL.stored_pvn, origin=entry.origin_id):
        return [PvnRow(*row) for row in stored]
    settings, names = Settings.stored(entry.settings), [entry.headword.word, *entry.anchors]
    found = {lemma.text: lemma for lemma in lemmas_named(db, names, "VERB")}
    verb, *anchors = (found.get(name, Lemma(0, name, "VERB", 0)) for name in names)
    pairs = strong_pairs(db, settings.counts(db), settings, [own.id for own in found.values()])
    rows = table_of(pairs, verb, anchors)
    if entry.origin_id:
        store_table(db, entry, rows)
    return rows
