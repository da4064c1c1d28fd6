"""What there is to choose from: documents, the values of their fields, and common words."""

from dataclasses import replace

from wsddb.corpus.scope import scope_of
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def documents(
    db: Database, *, where: str | None = None, limit: int | None = 50, offset: int = 0
) -> Result:
    """Each document's fields, and its number of `(sentences)`."""
    chosen = scope_of(db, where).documents
    page = db.table(SQL.page, documents=chosen, limit=limit, offset=offset)
    found = db.result(SQL.described, page=page)
    return replace(found, total=db.value(SQL.count, documents=chosen))


def field_values(db: Database, most: int = 300) -> Result:
    """Each `field` in use, its `type`, its commonest `values` as text, and its name in `sql`."""
    return db.result(SQL.field_values, most=most)


def commonest_headwords(db: Database, each: int = 30) -> Result:
    """The commonest verbs, nouns and adjectives: `word`, `pos` and `frequency`."""
    return db.result(SQL.commonest_headwords, each=each)
