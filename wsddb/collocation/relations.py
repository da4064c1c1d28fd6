"""Counts of grammatical relations, which word sketches and the thesaurus share."""

from wsddb.database import Database

MODEL = "relations"


def ensure_relations(db: Database) -> None:
    state = db.rows("models/state", model=MODEL)
    if not (state and state[0][0]):
        with db.transaction(), db.progress("Counting grammatical relations", None):
            db.run("models/replace", model=MODEL, settings="{}")
            db.run("collocation/count_relations")


def find_relations(db: Database, lemma_id: int) -> None:
    """Set `word_relations`: each relation that the word enters, in the chosen documents."""
    db.run("collocation/find_relations", lemma=lemma_id)
