"""Write the corpus with its sense tags, as CoNLL-U, vertical text, CSV or Parquet.

SQL spells each type, tag and document once, and each format here arranges those spellings.
"""

import html
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow
from pyarrow import compute

from wsddb.arrays import Ints
from wsddb.corpus.scope import Scope, sentence_ranges
from wsddb.language.tokens import MAX_SENTENCE_TOKENS
from wsddb.reports.slices import (
    Columns,
    Rows,
    Slice,
    Strings,
    at,
    joined,
    made_in_order,
    runs,
    strings,
    taken,
    woven,
)
from wsddb.spreadsheets import FORMULA
from wsddb.store.arrow import arrow, fetched, integers
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries, Query

SQL = Queries(__name__)

_SENTENCES_AT_ONCE = 25_000


class _Format(NamedTuple):
    name: str
    make: Callable[[Slice], Any]
    heading: Callable[[dict[str, str]], str] | None = None  # of a document, from its fields
    start: bytes = b""
    end: bytes = b""


@cache
def _numbers(spelling: str, none: str) -> Strings:
    """Indexed by the number plus one."""
    return strings(none, *map(spelling.format, range(MAX_SENTENCE_TOKENS + 1)))


def _conllu(text: Slice) -> pyarrow.Buffer:
    size, is_last, types = len(text.places), text.is_last, text.types
    continues = text.flags("continues") & (text.positions > 1)
    goes_on = np.append(continues[1:], False)
    is_glued = ~(np.append(text.flags("spaced")[1:], True) | is_last)
    in_range = continues | goes_on

    # A multiword token's line has its spelling and its spacing, which its words' lines then lack.
    firsts, lasts = np.flatnonzero(goes_on & ~continues), np.flatnonzero(continues & ~goes_on)
    spellings = pyarrow.concat_arrays([types["spaced_form"], types["written"]])
    words = taken(spellings, text.places + in_range * len(types["written"]))
    wholes = runs(words, np.append(np.stack([firsts, lasts + 1], axis=1), size))
    numbers = _numbers("{}", "")
    ranges = joined(
        taken(numbers, text.positions[firsts] + 1), "-", taken(numbers, text.positions[lasts] + 1),
        "\t", taken(wholes, 2 * np.arange(len(firsts))), "\t_" * 7,
        taken(strings("\t_\n", "\tSpaceAfter=No\n"), is_glued[lasts]),
    )  # fmt: skip
    comments = joined(
        text.headings(""), "# sent_id = ", text.sentences["name"],
        "\n# text = ", runs(words, text.starts), "\n",
    )  # fmt: skip
    senses = text.tagged("spelt", "")
    endings = ("_\n", "\n", "SpaceAfter=No\n", "|SpaceAfter=No\n", "_\n\n", "\n\n")
    return woven(
        text.before_sentences(comments),
        *([at(ranges, firsts, size)] if len(firsts) else []),
        (_numbers("{}\t", ""), text.positions + 1),
        text.of_types("before_head"),
        (_numbers("{}", "_"), text.heads + 1),
        text.of_types("after_head"),
        senses,
        (strings(*endings), (senses[1] > 0) + 2 * (is_glued & ~in_range) + 4 * is_last),
    )


def _conllu_heading(fields: dict[str, str]) -> str:
    first = f"# newdoc id = {fields.pop('name')}\n"
    return first + "".join([f"# meta::{key} = {value}\n" for key, value in fields.items()])


def _vertical(text: Slice) -> pyarrow.Buffer:
    return woven(
        text.before_sentences(joined(text.headings("</doc>\n"), "<s>\n")),
        (strings("", "<g/>\n"), ~text.flags("spaced") & (text.positions > 1)),
        text.of_types("vertical"),
        text.tagged("spelt", "_\n"),
        (strings("", "</s>\n"), text.is_last),
    )


def _vertical_heading(fields: dict[str, str]) -> str:
    fields["id"] = fields.pop("name")
    # CWB decodes no numeric entity, which is what `html.escape` makes of an apostrophe.
    values = {k: html.escape(v, quote=False).replace('"', "&quot;") for k, v in fields.items()}
    return "<doc " + " ".join([f'{key}="{value}"' for key, value in values.items()]) + ">\n"


def _csv(text: Slice) -> pyarrow.Buffer:
    ids = text.sentences["sentence_id"].cast(pyarrow.large_string())
    sentences = joined(taken(text.documents["csv"], text.document_places), ",", ids, ",")
    return woven(
        (sentences, text.each(np.arange(len(sentences)))),
        (_numbers("{},", ""), text.positions + 1),
        text.of_types("before_head"),
        (_numbers("{}", ""), text.heads + 1),
        text.of_types("after_head"),
        text.tagged("spelt", ",\n"),
    )


def _table(text: Slice) -> pyarrow.Table:
    def coded(spellings: Strings, places: Any) -> Any:
        """Parquet's writer then has no text to hash for each token."""
        return taken(compute.dictionary_encode(spellings), places)

    def unless_none(numbers: Ints) -> Any:
        values = arrow(numbers)
        return compute.if_else(arrow(numbers >= 0), values, pyarrow.nulls(len(values), values.type))

    own, documents = np.unique(text.document_places, return_inverse=True)
    columns = {
        "document": coded(taken(text.documents["name"], own), text.each(documents)),
        "sentence_id": arrow(text.each(integers(text.sentences["sentence_id"]))),
        "position": arrow(text.positions.astype(np.int32)),
        **{name: coded(*text.of_types(name)) for name in ("form", "lemma", "pos", "tag")},
        "head": unless_none(text.heads),
        "relation": coded(*text.of_types("relation")),
        "sense": coded(*text.tagged("sense", None)),
        "confidence": taken(*text.tagged("confidence", None)),
    }
    return pyarrow.Table.from_arrays([*columns.values()], [*columns])


_CSV_HEADER = b"document,sentence_id,position,form,lemma,pos,tag,head,relation,sense,confidence\n"
_FORMATS = {
    ".conllu": _Format("conllu", _conllu, _conllu_heading),
    ".csv": _Format("csv", _csv, start=_CSV_HEADER),
    ".parquet": _Format("parquet", _table),
    **dict.fromkeys(
        (".vrt", ".vert"), _Format("vertical", _vertical, _vertical_heading, end=b"</doc>\n")
    ),
}


def write_corpus(db: Database, scope: Scope, tags: Table, file: Path, suffix: str) -> None:
    """`tags` has a `sense` and a `confidence` for each `sentence_id` and `position`, in order."""
    form = _FORMATS[suffix]
    types = _columns(db, SQL[f"types_for_{form.name}"])
    pieces = made_in_order(form.make, _slices(db, scope, tags, form), types, db.threads)
    if suffix == ".parquet":
        _write_parquet(pieces, file)
        return
    with file.open("wb") as out:
        out.write(form.start)
        out.writelines(pieces)
        out.write(form.end if out.tell() else b"")


def _write_parquet(tables: Iterator[pyarrow.Table], file: Path) -> None:
    from pyarrow import parquet

    first = next(tables)
    with parquet.ParquetWriter(file, first.schema, store_schema=False) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


def _slices(db: Database, scope: Scope, tags: Table, form: _Format) -> Iterator[Rows]:
    ranges, previous = sentence_ranges(db, _SENTENCES_AT_ONCE), 0
    with db.progress("Writing", len(ranges)) as advance:
        for bounds in ranges:
            sentences = _columns(db, SQL.sentences, documents=scope.documents, **bounds)
            ids = integers(sentences["document_id"])
            # Parquet takes its columns from a slice, so it needs one even if there is no text.
            if len(ids) or (form.name == "parquet" and not previous and bounds is ranges[-1]):
                span = {"first": int(ids.min()), "last": int(ids.max())} if len(ids) else bounds
                own_tags = _columns(db, SQL.tags, tags=tags, format=form.name, **bounds)
                yield Rows(sentences, own_tags, _documents(db, form, span), previous)
                previous = ids[-1] if len(ids) else previous
            advance(1)


def _documents(db: Database, form: _Format, span: dict[str, int]) -> Columns:
    if not form.heading:
        return _columns(db, SQL.names, **span)
    rows = db.rows(SQL.metadata, **span)
    keys = [_key(name) for name, *_ in db.connection.description[1:]]
    fields = (
        {k: " ".join(str(v).split()) for k, v in zip(keys, row[1:], strict=True) if v is not None}
        for row in rows
    )
    ids = np.array([row[0] for row in rows])
    return {"document_id": arrow(ids), "heading": strings(*map(form.heading, fields))}


def _key(field: str) -> str:
    return "".join(c if c.isalnum() else "_" for c in field)


def _columns(db: Database, query: Query, **values: Any) -> Columns:
    table = fetched(db, query, **values, formula=f"^{FORMULA}")
    columns = (
        column.cast(pyarrow.large_string()) if column.type == pyarrow.string() else column
        for column in table.columns
    )
    return {n: c.combine_chunks() for n, c in zip(table.column_names, columns, strict=True)}
