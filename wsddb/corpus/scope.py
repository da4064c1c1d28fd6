"""The documents that a question is about, as `--where` chooses them."""

from typing import NamedTuple

import duckdb

from wsddb.errors import UserError
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Scope(NamedTuple):
    documents: Table  # with a column document_id

    @property
    def is_whole(self) -> bool:
        return self == WHOLE


class Origin(NamedTuple):
    """Where analysed text lies: in the corpus, or in tables of new text that are shaped like it."""

    sentences: Table
    types: Table


WHOLE = Scope(Table("_store.documents"))
CORPUS = Origin(Table("_store.sentences"), Table("_store.types"))


def scope_of(db: Database, where: str | None, option: str = "--where") -> Scope:
    if not where:
        return WHOLE
    documents = db.connection.view("documents")
    try:
        ids = documents.filter(duckdb.SQLExpression(where)).select("document_id").fetchnumpy()
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        fields = ", ".join(f"{name} ({kind})" for name, kind, *_ in documents.description[1:])
        cause = str(error).splitlines()[0]
        raise UserError(f"{option}: {cause}\nThe fields are {fields}.") from error
    if not len(ids["document_id"]):
        raise UserError(f"No document has {where}.")
    return Scope(db.staged(ids))


def last_ids(db: Database) -> tuple[int, int]:
    """The highest ids given so far, to a document and to a sentence."""
    [(document, sentence)] = db.rows(SQL.last_ids)
    return document, sentence


def sentence_ranges(db: Database, size: int) -> list[dict[str, int]]:
    """The `first` and `last` id of each slice of the corpus, for work that must fit in memory."""
    return [{"first": at, "last": at + size - 1} for at in range(0, last_ids(db)[1] + 1, size)]
