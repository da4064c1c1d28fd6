"""The list of entries."""

from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def contents(db: Database) -> Result:
    """A row for each headword that has senses, the last edited first."""
    return db.result(SQL.contents)
