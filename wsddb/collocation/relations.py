"""Counts of grammatical relations, which word sketches and the thesaurus share."""

from wsddb.corpus.scope import sentence_ranges
from wsddb.database import Database

MODEL = "relations"
_SENTENCES_AT_ONCE = 1_200_000


def ensure_relations(db: Database) -> None:
    state = db.rows("models/state", model=MODEL)
    if not (state and state[0][0]):
        ranges = sentence_ranges(db, _SENTENCES_AT_ONCE)
        with (
            db.bounded_memory(),
            db.transaction(),
            db.progress("Counting grammatical relations", len(ranges)) as advance,
        ):
            db.run("models/replace", model=MODEL, settings="{}")
            db.run("collocation/start_relations")
            for bounds in ranges:
                db.run("collocation/count_relations", **bounds)
                advance(1)
            db.run("collocation/store_relations")


def find_relations(db: Database, lemma_id: int) -> None:
    """Set `word_relations`: each relation that the word enters, in the chosen documents."""
    db.run("collocation/find_relations", lemma=lemma_id)
