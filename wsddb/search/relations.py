"""Counts of grammatical relations, which word sketches and the thesaurus share."""

from wsddb.corpus.scope import sentence_ranges
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MODEL = models.Model("relations")
_SENTENCES_AT_ONCE = 1_200_000


def ensure_relations(db: Database) -> None:
    if not models.is_current(db, MODEL):
        ranges = sentence_ranges(db, _SENTENCES_AT_ONCE)
        with (
            db.bounded_memory(),
            db.transaction(),
            db.progress("Counting grammatical relations", len(ranges)) as advance,
        ):
            models.save(db, MODEL, {})
            db.run(SQL.start_relations)
            for bounds in ranges:
                db.run(SQL.count_relations, **bounds)
                advance(1)
            db.run(SQL.store_relations)


def find_relations(db: Database, lemma_id: int) -> None:
    """Set `word_relations`: each relation that the word enters, in the chosen documents."""
    db.run(SQL.find_relations, lemma=lemma_id)
