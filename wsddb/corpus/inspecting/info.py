"""A summary of what the database holds."""

from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def summary(db: Database) -> Result:
    return db.result(SQL.summary)


def fields_of(db: Database) -> Result:
    """Each `field` of the documents, and its `type`."""
    return db.result(SQL.fields)


def info(db: Database) -> Result:
    """The views and macros for SQL. `details` has the `corpus`, its `fields` and its `models`."""
    details = {
        "corpus": summary(db).described(f"{db.path.name}, {db.path.stat().st_size / 1e6:,.1f} MB"),
        "fields": fields_of(db).described("Fields for --where and --by"),
        "models": db.result(SQL.models).described("Derived data"),
    }
    return db.result(SQL.views).described("Views and macros", **details)
