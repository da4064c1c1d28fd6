"""A word's collocates by grammatical relation."""

from wsddb.corpus.chosen import choose_documents
from wsddb.corpus.vocabulary import Lemma
from wsddb.results import Result
from wsddb.search.relations import ensure_relations, find_relations
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_MOST_PREPOSITIONS = 5


def sketch_of(
    db: Database,
    lemma: Lemma,
    other: Lemma | None,
    *,
    where: str | None,
    of_sense: bool,
    min_count: int,
    limit: int | None,
) -> Result:
    """With `of_sense`, only the word's places in the temporary table `sense_places` count."""
    db.run(SQL.start_sketch)
    for word, by_sense in [(lemma, of_sense), *([(other, False)] if other else [])]:
        is_first = word is lemma
        if where or by_sense:
            choose_documents(db, where)
            find_relations(db, word.id)
            if by_sense:
                db.run(SQL.keep_sense_relations)
            db.run(SQL.sketch_found, is_first=is_first)
        else:
            ensure_relations(db)
            db.run(SQL.sketch_stored, lemma=word.id, is_first=is_first)
    found = db.result(
        SQL.sketch,
        contrast=other is not None,
        limit=limit or None,
        min_count=min_count,
        prepositions=_MOST_PREPOSITIONS if limit else None,
    )
    return found if other else found.select("relation", "collocate", "frequency", "log_dice")
