"""`export`: the tagged corpus as CoNLL-U, vertical text, CSV or Parquet."""

from collections.abc import Sequence
from pathlib import Path

from wsddb.corpus.scope import scope_of
from wsddb.errors import UserError
from wsddb.lexicon import loading
from wsddb.lexicon.dictionaries.shelf import dictionary_named
from wsddb.lexicon.exchange import as_json
from wsddb.reports.entries import export_entries
from wsddb.reports.files import PathLike, replacing, written
from wsddb.reports.tagged_corpus import write_corpus
from wsddb.results import Result
from wsddb.senses.overview import NO_ENTRIES, entered
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SUFFIXES = (".json", ".conllu", ".vrt", ".vert", ".csv", ".parquet")


def export(
    db: Database,
    output: PathLike,
    *,
    verbs: Sequence[str] = (),
    where: str | None = None,
    overwrite: bool = False,
    entries: bool = False,
    dictionary: str | None = None,
) -> Result:
    """The suffix chooses what is written: inventories for `.json`, else the tagged corpus.

    With `entries`, finished entries: `.xml` is TEI Lex-0, `.json` DMLex and `.xlsx` a sheet.
    With `dictionary`, the corpus has the tags that `tag` gave it from that dictionary.
    """
    suffix = Path(output).suffix.lower()
    if entries:
        return export_entries(db, output, verbs, where, overwrite)
    if suffix not in SUFFIXES:
        raise UserError(f"The suffix is one of {', '.join(SUFFIXES)}; or give --entries.")
    chosen = entered(db, verbs) or None
    with replacing(output, overwrite) as draft:
        if suffix == ".json":
            if not (found := list(loading.entries(db, chosen).values())):
                raise UserError(NO_ENTRIES)
            draft.write_text(as_json(found, db.corpus.language), "utf-8")
            return written(output, verbs=len(found))
        if not dictionary:
            ensure_tagged(db, chosen)
        scope = scope_of(db, where)
        with db.bounded_memory():
            if dictionary:
                tags = db.table(SQL.dictionary_tags, name=dictionary_named(db, dictionary).name)
            else:
                tags = db.table(SQL.tags, wanted=loading.headword_table(db, chosen))
            write_corpus(db, scope, tags, draft, suffix)
    return written(output, documents=db.value(SQL.count_chosen, documents=scope.documents))
