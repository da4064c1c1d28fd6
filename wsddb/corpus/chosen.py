"""Restrict a question to the documents that `--where` chooses."""

import duckdb

from wsddb.errors import UserError
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def choose_documents(db: Database, where: str | None) -> None:
    """Set the temporary view `chosen_documents`."""
    if not where:
        db.run(SQL.choose_all_documents)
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
    db.run(SQL.choose_matching_documents)


def count_chosen(db: Database) -> None:
    """Set the temporary tables `chosen_lemmas` and `chosen_pairs`."""
    first, last = db.corpus.window
    db.run(SQL.choose_sentences)
    db.run(SQL.count_sentences, first=first, last=last)


def choose_counts(db: Database, where: str | None) -> None:
    """Set `scope_pairs`, `scope_counts` and `scope_size`: stored counts, or fresh ones."""
    if where:
        choose_documents(db, where)
        count_chosen(db)
    db.run(SQL.scope_chosen if where else SQL.scope_all)
