"""Choose and order the lines of a word."""

from wsddb.corpus.chosen import choose_documents
from wsddb.corpus.lines import Place
from wsddb.corpus.vocabulary import Lemma, UnknownWordError, find_lemma, normalised
from wsddb.errors import UserError
from wsddb.search.relations import find_relations
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SORTS = ("corpus", "left", "right", "random", "example", "uncertain")


def choose_lines(
    db: Database, lemma: Lemma, where: str | None, collocate: str | None, relation: str | None
) -> None:
    """Set the temporary table `candidate_places`."""
    choose_documents(db, where)
    word = _collocate(db, collocate)
    if relation:
        find_relations(db, lemma.id)
        known = [
            row[0] for row in db.rows(SQL.lines_in_relation, relation=relation, collocate=word)
        ]
        if relation not in known:
            raise UserError(
                f"{lemma.text} has no relation `{relation}`. It has: {', '.join(known[:12])}."
            )
        return
    db.run(SQL.lines_of_word, lemma=lemma.id)
    if word:
        corpus, is_verb = db.corpus, lemma.word_class == "VERB"
        first, last = corpus.window if is_verb else (-corpus.window_size, corpus.window_size)
        db.run(
            SQL.lines_with_collocate,
            collocate=word,
            first=first,
            last=last,
            is_verb=is_verb,
        )


def choose_first_lines(db: Database, lemma: Lemma, limit: int) -> None:
    """The same for the first lines alone, which need not read the whole corpus."""
    types = db.value(SQL.types_of_word, lemma=lemma.id)
    db.run(SQL.first_lines_of_word, types=types, limit=limit)


def _collocate(db: Database, word: str | None) -> str | None:
    if word is None:
        return None
    try:
        return find_lemma(db, word, "NOUN").text
    except UnknownWordError:
        return normalised(find_lemma(db, word, None).text)


def ordered_lines(
    db: Database, sort: str, seed: int, limit: int | None
) -> tuple[list[tuple[Place, str | None, float | None]], int]:
    """The first of `candidate_lines`, with their senses and confidences, and their number."""
    if sort not in SORTS:
        raise UserError(f"--sort is one of {', '.join(SORTS)}.")
    if sort == "example":
        db.run(SQL.score_examples, lines="candidate_lines")
    keys = {"left": "context", "right": "context", "example": "example"}.get(sort, "plain")
    db.run(SQL[f"order_by_{keys}"], sort=sort, seed=seed)
    rows = db.rows(SQL.first_lines, limit=limit or None)
    lines = [
        ((sentence, position), sense, confidence) for sentence, position, sense, confidence in rows
    ]
    return lines, db.value(SQL.count_lines)
