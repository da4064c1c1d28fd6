"""`export`: the tagged corpus as CoNLL-U, vertical text, CSV or Parquet."""

import html
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from wsddb.corpus.scope import scope_of, sentence_ranges
from wsddb.errors import UserError
from wsddb.lexicon import loading
from wsddb.lexicon.dictionaries.shelf import dictionary_named
from wsddb.lexicon.exchange import as_json
from wsddb.reports.entries import export_entries
from wsddb.reports.files import PathLike, replacing, written
from wsddb.results import Result
from wsddb.senses.overview import NO_ENTRIES, entered
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.spreadsheets import FORMULA
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries, Query

SQL = Queries(__name__)

SUFFIXES = (".json", ".conllu", ".vrt", ".vert", ".csv", ".parquet")
_SENTENCES_AT_ONCE = 50_000
_MEGABYTES_PER_THREAD = 750

Fields = dict[str, Any]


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
        if dictionary:
            tags = db.table(SQL.dictionary_tags, name=dictionary_named(db, dictionary).name)
        else:
            ensure_tagged(db, chosen)
            tags = db.table(SQL.tags, wanted=loading.headword_table(db, chosen))
        tables = {"documents": scope_of(db, where).documents, "tags": tags}
        # The planner takes the tokens to be as few as the sentences, and would hash them all.
        with (
            db.without_optimizers("join_order", "build_side_probe_side"),
            db.bounded_memory(_MEGABYTES_PER_THREAD),
        ):
            _write_corpus(db, tables, draft, suffix)
    return written(output, documents=db.value(SQL.count_chosen, **tables))


def _write_corpus(db: Database, tables: dict[str, Table], file: Path, suffix: str) -> None:
    if suffix in (".csv", ".parquet"):
        db.run(SQL[f"export_{suffix[1:]}"], **tables, path=str(file), formula=f"^{FORMULA}")
        return
    with file.open("w", encoding="utf-8", newline="\n") as out:
        if suffix == ".conllu":
            out.writelines(_text(db, tables, SQL.conllu_sentences, _conllu_heading, ""))
        else:
            out.writelines(_text(db, tables, SQL.vertical_sentences, _vertical_heading, "</doc>\n"))


def _text(
    db: Database,
    tables: dict[str, Table],
    query: Query,
    heading: Callable[[Fields], str],
    ending: str,
) -> Iterator[str]:
    documents = {row.pop("document_id"): row for row in db.result(SQL.chosen_metadata, **tables)}
    ranges = sentence_ranges(db, _SENTENCES_AT_ONCE)
    current = None
    with db.progress("Writing", len(ranges)) as advance:
        for bounds in ranges:
            for document, sentence in db.rows(query, **tables, **bounds):
                if document != current:
                    fields = {
                        k: " ".join(str(v).split())
                        for k, v in documents[document].items()
                        if v is not None
                    }
                    yield (ending if current else "") + heading(fields)
                    current = document
                yield sentence
            advance(1)
    yield ending if current else ""


def _key(field: str) -> str:
    return "".join(c if c.isalnum() else "_" for c in field)


def _conllu_heading(fields: Fields) -> str:
    first = f"# newdoc id = {fields.pop('name')}\n"
    return "".join(chain([first], (f"# meta::{_key(k)} = {v}\n" for k, v in fields.items())))


def _vertical_heading(fields: Fields) -> str:
    fields["id"] = fields.pop("name")
    return "<doc " + " ".join(f'{_key(k)}="{html.escape(v)}"' for k, v in fields.items()) + ">\n"
