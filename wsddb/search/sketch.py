"""A word's collocates by grammatical relation, from the sentences that have the word."""

from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.results import Result
from wsddb.search import relations
from wsddb.search.lookup import uses_of
from wsddb.store import models
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MODEL = models.Model("sketches")
WORTH_KEEPING = 2000  # uses
_MOST_PREPOSITIONS = 5


def relation_counts(db: Database, lemma: Lemma, scope: Scope, uses: Matches | None = None) -> Table:
    """Of the word in a scope, or of just some of its `uses` there."""
    if uses is not None or not scope.is_whole:
        return _counted(db, lemma, scope, uses)
    if lemma.word_class not in relations.MODIFIERS and models.is_current(db, relations.MODEL):
        return db.table(SQL.from_corpus_counts, lemma=lemma.id)
    if lemma.frequency < WORTH_KEEPING:
        return _counted(db, lemma, scope, None)
    is_current = models.is_current(db, MODEL)
    if not (is_current and db.value(SQL.is_kept, lemma=lemma.id)):
        with db.bounded_memory(), db.transaction():
            if not is_current:
                models.save(db, MODEL, {})
                db.run(SQL.forget)
            db.run(SQL.keep, lemma=lemma.id, counts=_counted(db, lemma, scope, None))
    return db.table(SQL.kept, lemma=lemma.id)


def _counted(db: Database, lemma: Lemma, scope: Scope, uses: Matches | None) -> Table:
    every = uses_of(db, lemma, scope)
    found = relations.relations_of(db, lemma, every if uses is None else uses, every)
    return db.table(SQL.counted, relations=found)


def sketch_of(
    db: Database, counts: Table, other: Table | None, min_count: int, limit: int | None
) -> Result:
    """From one word's `relation_counts`, or those of two to contrast."""
    found = db.result(
        SQL.sketch,
        counts=counts,
        other=other or counts,
        contrast=other is not None,
        limit=limit or None,
        min_count=min_count,
        prepositions=_MOST_PREPOSITIONS if limit else None,
    )
    return found if other else found.select("relation", "collocate", "frequency", "log_dice")
