"""Take documents out of the corpus."""

import os
from collections.abc import Sequence

from wsddb.corpus.scope import Scope, scope_of
from wsddb.errors import UserError
from wsddb.ingest.storing import changes
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def scope_named(db: Database, names: Sequence[str] = (), where: str | None = None) -> Scope:
    """The documents that `remove` would take out. It changes nothing."""
    if not names and not where:
        raise UserError("Name the documents to remove, or choose them with --where.")
    scope = scope_of(db, where)
    if not names:
        return scope
    given = [str(name).rstrip("/") for name in ([names] if isinstance(names, str) else names)]
    paths = [_relative_path(db, name) for name in given]
    named = db.table(SQL.named, names=given, paths=paths, documents=scope.documents)
    if unknown := db.value(SQL.unmatched, names=given, named=named):
        raise UserError(
            f"No document is named {unknown}. List the names with: wsddb sql 'FROM documents'"
        )
    return Scope(db.table(SQL.each_once, documents=named))


def remove_scope(db: Database, scope: Scope) -> Result:
    with changes.changing(db):
        sources = db.table(SQL.sources_of, documents=scope.documents)
        totals = changes.delete(db, Scope(db.table(SQL.each_once, documents=scope.documents)))
        db.run(SQL.forget_sources, sources=sources)
    return Result(list(totals), [list(totals.values())], "Removed")


def _relative_path(db: Database, path: str) -> str:
    return os.path.relpath(os.path.realpath(os.path.expanduser(path)), db.path.resolve().parent)
