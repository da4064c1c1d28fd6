"""Tag words when their tags are first needed, and again once they are stale."""

from collections.abc import Sequence

from wsddb.corpus.headwords import Headword
from wsddb.lexicon.loading import headword_table
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def untagged(db: Database, headwords: Sequence[Headword] | None = None) -> list[Headword]:
    """Of those of the headwords that have an entry, or of all that do."""
    return [Headword(*row) for row in db.rows(SQL.untagged, wanted=headword_table(db, headwords))]


def ensure_tagged(db: Database, headwords: Sequence[Headword] | None = None) -> None:
    if stale := untagged(db, headwords):
        from wsddb.senses.tagging.extending import extend_tags
        from wsddb.senses.tagging.tagger import tag_words

        extended = extend_tags(db, stale)
        if rest := [headword for headword in stale if headword not in extended]:
            tag_words(db, rest)
