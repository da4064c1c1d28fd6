"""Tag verbs when their tags are first needed, and again once they are stale."""

from collections.abc import Sequence

from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def is_tagged(db: Database, verb: str) -> bool:
    return bool(db.value(SQL.is_tagged, verb=verb))


def ensure_tagged(db: Database, verbs: Sequence[str] | None = None) -> None:
    """For those of the verbs that have an inventory, or for all that do."""
    if stale := [row[0] for row in db.rows(SQL.untagged_verbs, verbs=verbs)]:
        from wsddb.senses.tagging.tagger import tag_verbs

        tag_verbs(db, stale)
