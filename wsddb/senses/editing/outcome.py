"""Store an edit, and show the entry as it then is."""

from collections.abc import Sequence

from wsddb.lexicon.entry import Entry
from wsddb.lexicon.saving import save
from wsddb.results import Result
from wsddb.senses.overview import listing
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database


def saved(
    db: Database, changed: Sequence[Entry], action: str, *notes: str, retag: bool = True
) -> Result:
    """A word is tagged again only if the edit could change a tag."""
    with db.transaction():
        stored = save(db, changed, action)
        retagged = [own.headword for own in stored if own.basis == own.version]
        if retagged and retag:
            ensure_tagged(db, retagged)
    found = listing(db, [entry.headword for entry in changed])
    return found.described(found.title, f"Done: {action}.", *notes)
