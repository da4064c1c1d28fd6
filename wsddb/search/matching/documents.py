"""The documents' fields, and the documents and sentences that a query is confined to."""

from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import Scope
from wsddb.errors import UserError
from wsddb.search.cql.patterns import Condition, Logic, Test, holds
from wsddb.search.matching.attributes import arguments_of
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def field_names(db: Database) -> list[str]:
    return [own for own in db.connection.view("documents").columns if own != "document_id"]


def field_named(db: Database, name: str) -> str:
    fields = field_names(db)
    for field in fields:
        if field.lower() == name.lower():
            return field
    raise UserError(f"The documents have no field `{name}`. They have: {', '.join(fields)}.")


def narrowed(db: Database, scope: Scope, conditions: Sequence[Condition]) -> Scope:
    """The documents of a scope that `within <doc .../>` chooses."""
    if not conditions:
        return scope
    ids = db.arrays(SQL.documents, documents=scope.documents)["document_id"]

    def passing(test: Test) -> Bools:
        with arguments_of(test) as values:
            found = db.arrays(
                SQL.documents_passing, field=field_named(db, test.attribute), **values
            )
        return np.isin(ids, found["document_id"])

    return Scope(db.staged({"document_id": ids[holds(Logic("&", tuple(conditions)), passing)]}))


def sentences_in(db: Database, scope: Scope) -> Ints | None:
    """Ascending; None for all."""
    if scope.is_whole:
        return None
    return np.sort(db.arrays(SQL.sentences, documents=scope.documents)["sentence_id"])


def within(db: Database, matches: Matches, scope: Scope) -> Ints:
    """The rows of the matches that are in these documents."""
    sentences = sentences_in(db, scope)
    rows = np.arange(len(matches))
    return rows if sentences is None else rows[np.isin(matches.sentence, sentences)]
