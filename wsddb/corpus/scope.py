"""Restrict a question to the documents that `--where` chooses."""

import duckdb

from wsddb.database import Database
from wsddb.errors import UserError


def choose_documents(db: Database, where: str | None) -> None:
    """Set the temporary view `chosen_documents`."""
    if not where:
        db.run("corpus/choose_all_documents")
        return
    documents = db.connection.view("documents")
    try:
        ids = documents.filter(duckdb.SQLExpression(where)).select("document_id").fetchnumpy()
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        fields = ", ".join(f"{name} ({kind})" for name, kind, *_ in documents.description[1:])
        cause = str(error).splitlines()[0]
        raise UserError(f"--where: {cause}\nThe fields are {fields}.") from error
    if not len(ids["document_id"]):
        raise UserError(f"No document has {where}.")
    db.stage("matching_documents", ids)
    db.run("corpus/choose_matching_documents")


def sentence_ranges(db: Database, size: int) -> list[dict[str, int]]:
    """The `first` and `last` id of each slice of the corpus, for work that must fit in memory."""
    last = db.rows("corpus/last_ids")[0][1]
    return [{"first": at, "last": at + size - 1} for at in range(0, last + 1, size)]


def count_chosen(db: Database) -> None:
    """Set the temporary tables `chosen_lemmas` and `chosen_pairs`."""
    first, last = db.corpus.window
    db.run("corpus/choose_sentences")
    db.run("corpus/count_sentences", first=first, last=last)


def choose_counts(db: Database, where: str | None) -> None:
    """Set `scope_pairs`, `scope_counts` and `scope_size`: stored counts, or fresh ones."""
    if where:
        choose_documents(db, where)
        count_chosen(db)
    db.run("corpus/scope_chosen" if where else "corpus/scope_all")
