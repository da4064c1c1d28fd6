"""A word's collocates by grammatical relation."""

from wsddb.collocation.relations import ensure_relations, find_relations
from wsddb.corpus.scope import choose_documents
from wsddb.corpus.vocabulary import Lemma
from wsddb.database import Database
from wsddb.results import Result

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
    db.run("collocation/start_sketch")
    for word, by_sense in [(lemma, of_sense), *([(other, False)] if other else [])]:
        is_first = word is lemma
        if where or by_sense:
            choose_documents(db, where)
            find_relations(db, word.id)
            if by_sense:
                db.run("collocation/keep_sense_relations")
            db.run("collocation/sketch_found", is_first=is_first)
        else:
            ensure_relations(db)
            db.run("collocation/sketch_stored", lemma=word.id, is_first=is_first)
    found = db.result(
        "collocation/sketch",
        contrast=other is not None,
        limit=limit or None,
        min_count=min_count,
        prepositions=_MOST_PREPOSITIONS if limit else None,
    )
    return found if other else found.select("relation", "collocate", "frequency", "log_dice")
