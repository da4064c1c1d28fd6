"""`tag`: apply entries, or a whole dictionary, to the corpus."""

from collections.abc import Sequence

from wsddb.corpus.headwords import Headword
from wsddb.errors import UserError
from wsddb.lexicon.loading import headword_table
from wsddb.results import Result, counted
from wsddb.senses.overview import NO_ENTRIES, entered
from wsddb.senses.tagging.freshness import ensure_tagged, untagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def tag(
    db: Database,
    verbs: Sequence[str] = (),
    *,
    pos: str | None = None,
    exact: bool = False,
    dictionary: str | None = None,
    where: str | None = None,
    encoder: str | None = None,
    scheduler: str | None = None,
) -> Result:
    """Write a sense for every use of some words (or of all with senses) into `sense_tags`.

    With `exact`, a neural encoder reads every use, and none is left to the fast classifier.
    With a `dictionary`, every word of the documents `where` gets its sense, in `dictionary_tags`.
    With `scheduler`, a Dask cluster encodes. An interrupted run goes on where it stopped.
    """
    if (dictionary and verbs) or (not dictionary and (where or encoder)):
        raise UserError("Name words, or give --dictionary, which takes --where and --encoder.")
    with db.spread_over(scheduler):
        if not dictionary:
            return _tag_entries(db, entered(db, verbs, pos) or None, exact)
        from wsddb.methods.definitions.choosing import chooser_for
        from wsddb.senses.dictionaries.documents import tag_documents

        return tag_documents(chooser_for(db, dictionary, encoder), where)


def _tag_entries(db: Database, chosen: Sequence[Headword] | None, exact: bool) -> Result:
    if exact:
        from wsddb.senses.tagging.tagger import tag_words

        inexact = [
            Headword(*row) for row in db.rows(SQL.inexact, wanted=headword_table(db, chosen))
        ]
        if wanting := sorted({*inexact, *untagged(db, chosen)}):
            tag_words(db, wanting, exact=True)
    ensure_tagged(db, chosen)
    found = db.result(SQL.tag_summary, wanted=headword_table(db, chosen))
    if not found:
        raise UserError(NO_ENTRIES)
    total = counted(sum(found.column("occurrences")), "occurrence")
    return found.described("Tagged", f"{total} of {counted(len(found), 'word')} are in sense_tags.")
