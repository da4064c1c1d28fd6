"""Write the corpus with its sense tags, as CoNLL-U, vertical text, CSV or Parquet.

SQL spells each type, tag and document once. A slice of the corpus is then only numbers that choose
among those spellings, and Arrow copies them into place.
"""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
from pyarrow import compute

from wsddb.arrays import Bools, Ints, offsets
from wsddb.corpus.scope import Scope, sentence_ranges
from wsddb.language.tokens import MAX_SENTENCE_TOKENS
from wsddb.spreadsheets import FORMULA
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries, Query

SQL = Queries(__name__)

_SENTENCES_AT_ONCE = 25_000

Strings = Any  # an Arrow array
Column = tuple[Strings, Ints | Bools]  # spellings, and each token's place among them


def _strings(*texts: str) -> Strings:
    return pyarrow.array(texts, pyarrow.large_string())


def _arrow(db: Database, query: Query, **values: Any) -> dict[str, Any]:
    answer = db.table(query, **values, formula=f"^{FORMULA}")
    table: Any = db.connection.table(answer.name).to_arrow_table()
    columns = (
        column.cast(pyarrow.large_string()) if column.type == pyarrow.string() else column
        for column in table.columns
    )
    return {n: c.combine_chunks() for n, c in zip(table.column_names, columns, strict=True)}


@dataclass
class _Slice:
    """Some sentences, with arrays that have a cell for each token."""

    sentences: dict[str, Any]
    tags: dict[str, Any]
    previous_document: int

    def __post_init__(self) -> None:
        lists = self.sentences["types"]
        self.lengths = lists.value_lengths().to_numpy()
        self.starts = offsets(self.lengths)
        self.types = lists.flatten().to_numpy() - 1
        self.documents = self.sentences["document_id"].to_numpy()

    def each(self, of_sentences: Ints) -> Ints:
        return np.repeat(of_sentences, self.lengths)

    def before_sentences(self, texts: Strings) -> Column:
        return _at(texts, self.starts[:-1], len(self.types))

    def tagged(self, spelling: str, none: str | None) -> Column:
        ids = self.sentences["sentence_id"].to_numpy()
        sentences = np.searchsorted(ids, self.tags["sentence_id"].to_numpy())
        tokens = self.starts[sentences] + self.tags["position"].to_numpy() - 1
        return _at(self.tags[spelling], tokens, len(self.types), none)

    @cached_property
    def positions(self) -> Ints:
        return np.arange(1, len(self.types) + 1) - self.each(self.starts[:-1])

    @cached_property
    def heads(self) -> Ints:
        """-1 where there is none."""
        lists, heads = self.sentences["heads"], np.full(len(self.types), -1, np.int16)
        if lists.null_count < len(lists):
            heads[self.each(lists.is_valid().to_numpy(False))] = lists.flatten().to_numpy()
        return heads

    @cached_property
    def is_last(self) -> Bools:
        return np.append(self.positions[1:] == 1, True)

    def headings(self, documents: dict[int, str], ending: str) -> Strings:
        """For each sentence, what opens its document if it is the first."""
        before = np.insert(self.documents[:-1], 0, self.previous_document)
        firsts = np.flatnonzero(self.documents != before)
        texts = (ending * bool(before[at]) + documents[self.documents[at]] for at in firsts)
        spellings, places = _at(_strings(*texts), firsts, len(before))
        return spellings.take(places)


def _at(texts: Any, tokens: Ints, size: int, elsewhere: str | None = "") -> Column:
    places = np.zeros(size, np.int32)
    places[tokens] = np.arange(1, len(tokens) + 1)
    return pyarrow.concat_arrays([pyarrow.array([elsewhere], texts.type), texts]), places


def _woven(*columns: Column) -> Strings:
    """The first token's spelling from each column, then the second's, and so on."""
    firsts = offsets(np.array([len(spellings) for spellings, _ in columns]))
    places = np.empty((len(columns[0][1]), len(columns)), np.int32)
    for number, (_, own) in enumerate(columns):
        np.add(own, firsts[number], out=places[:, number], casting="unsafe")
    spellings = pyarrow.concat_arrays([spellings for spellings, _ in columns])
    return compute.take(spellings, places.ravel(), boundscheck=False)


def _joined(*pieces: Strings | str) -> Strings:
    scalars = (_strings(each)[0] if isinstance(each, str) else each for each in (*pieces, ""))
    return compute.binary_join_element_wise(*scalars)


def _numbers(spelling: str, none: str) -> Strings:
    """Indexed by the number plus one."""
    return _strings(none, *map(spelling.format, range(MAX_SENTENCE_TOKENS + 1)))


def _conllu(text: _Slice, types: dict[str, Any], headings: dict[int, str]) -> Strings:
    size, is_last = len(text.types), text.is_last
    continues, is_spaced = (types[k].to_numpy(False)[text.types] for k in ("continues", "spaced"))
    continues &= text.positions > 1
    goes_on = np.append(continues[1:], False)
    is_glued = ~(np.append(is_spaced[1:], True) | is_last)
    in_range = continues | goes_on

    # A multiword token's line has its spelling and its spacing, which its words' lines then lack.
    firsts, lasts = np.flatnonzero(goes_on & ~continues), np.flatnonzero(continues & ~goes_on)
    spellings = pyarrow.concat_arrays([types["spaced_form"], types["written"]])
    words = spellings.take(text.types + in_range * len(types["written"]))
    wholes = _runs(words, np.append(np.stack([firsts, lasts + 1], axis=1), size))[::2]
    numbers = _numbers("{}", "")
    ranges = _joined(
        numbers.take(text.positions[firsts] + 1), "-", numbers.take(text.positions[lasts] + 1),
        "\t", wholes, "\t_" * 7, _strings("\t_\n", "\tSpaceAfter=No\n").take(is_glued[lasts] * 1),
    )  # fmt: skip
    comments = _joined(
        text.headings(headings, ""), "# sent_id = ", text.sentences["name"],
        "\n# text = ", _runs(words, text.starts), "\n",
    )  # fmt: skip
    senses = text.tagged("misc", "")
    endings = ("_\n", "\n", "SpaceAfter=No\n", "|SpaceAfter=No\n", "_\n\n", "\n\n")
    return _woven(
        text.before_sentences(comments),
        *[_at(ranges, firsts, size)] * bool(len(firsts)),
        (_numbers("{}\t", ""), text.positions + 1),
        (types["before_head"], text.types),
        (_numbers("{}", "_"), text.heads + 1),
        (types["after_head"], text.types),
        senses,
        (_strings(*endings), (senses[1] > 0) + 2 * (is_glued & ~in_range) + 4 * is_last),
    )


def _runs(words: Strings, bounds: Ints) -> Strings:
    """The words from each bound to the next, as one text."""
    _, ends, content = words.buffers()
    own = np.frombuffer(ends, np.int64)[bounds]
    buffers = [None, pyarrow.py_buffer(own), content]
    return compute.ascii_trim_whitespace(
        pyarrow.Array.from_buffers(words.type, len(own) - 1, buffers)
    )


def _vertical(text: _Slice, types: dict[str, Any], headings: dict[int, str]) -> Strings:
    is_glued = ~types["spaced"].to_numpy(False)[text.types] & (text.positions > 1)
    return _woven(
        text.before_sentences(_joined(text.headings(headings, "</doc>\n"), "<s>\n")),
        (_strings("", "<g/>\n"), is_glued),
        (types["vertical"], text.types),
        text.tagged("vertical", "_\n"),
        (_strings("", "</s>\n"), text.is_last),
    )


def _csv(text: _Slice, types: dict[str, Any]) -> Strings:
    return _woven(
        (text.sentences["csv"], text.each(np.arange(len(text.lengths)))),
        (_numbers("{},", ""), text.positions + 1),
        (types["before_head"], text.types),
        (_numbers("{}", ""), text.heads + 1),
        (types["after_head"], text.types),
        text.tagged("csv", ",\n"),
    )


def _table(text: _Slice, types: dict[str, Any]) -> Any:
    sentences = text.each(np.arange(len(text.lengths)))
    return pyarrow.table(
        {
            **{name: text.sentences[name].take(sentences) for name in ("document", "sentence_id")},
            "position": text.positions.astype(np.int32),
            **{name: types[name].take(text.types) for name in ("form", "lemma", "pos", "tag")},
            "head": pyarrow.array(text.heads, mask=text.heads < 0),
            "relation": types["relation"].take(text.types),
            **{name: compute.take(*text.tagged(name, None)) for name in ("sense", "confidence")},
        }
    )


def _slices(db: Database, scope: Scope, tags: Table) -> Iterator[_Slice]:
    ranges, previous = sentence_ranges(db, _SENTENCES_AT_ONCE), 0
    with db.progress("Writing", len(ranges)) as advance:
        for bounds in ranges:
            values = {"documents": scope.documents, "tags": tags, **bounds}
            text = _Slice(
                _arrow(db, SQL.sentences, **values), _arrow(db, SQL.tags, **values), previous
            )
            if len(text.types) or bounds is ranges[-1]:
                yield text
                previous = text.documents[-1] if len(text.types) else previous
            advance(1)


def write_corpus(db: Database, scope: Scope, tags: Table, file: Path, suffix: str) -> None:
    """`tags` has a `sense` and a `confidence` for each `sentence_id` and `position`."""
    slices = _slices(db, scope, tags)
    if suffix == ".parquet":
        _write_parquet(slices, _arrow(db, SQL.types), file)
        return
    start = end = ""
    texts = (text for text in slices if len(text.types))
    if suffix == ".csv":
        types = _arrow(db, SQL.csv_types)
        start = "document,sentence_id,position,form,lemma,pos,tag,head,relation,sense,confidence\n"
        pieces = (_csv(text, types) for text in texts)
    elif suffix == ".conllu":
        types = _arrow(db, SQL.conllu_types)
        headings = {id: _conllu_heading(own) for id, own in _fields(db, scope)}
        pieces = (_conllu(text, types, headings) for text in texts)
    else:
        types, end = _arrow(db, SQL.vertical_types), "</doc>\n"
        headings = {id: _vertical_heading(own) for id, own in _fields(db, scope)}
        pieces = (_vertical(text, types, headings) for text in texts)
    with file.open("wb") as out:
        out.write(start.encode())
        for woven in pieces:
            _, ends, content = woven.buffers()
            out.write(content[: np.frombuffer(ends, np.int64)[len(woven)]])
        out.write(end.encode() if out.tell() else b"")


def _write_parquet(slices: Iterator[_Slice], types: dict[str, Any], file: Path) -> None:
    from pyarrow import parquet

    tables = (_table(text, types) for text in slices)
    first = next(tables)
    with parquet.ParquetWriter(file, first.schema, store_schema=False) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


def _fields(db: Database, scope: Scope) -> Iterator[tuple[int, dict[str, str]]]:
    for row in db.result(SQL.metadata, documents=scope.documents):
        id = row.pop("document_id")
        yield id, {_key(k): " ".join(str(v).split()) for k, v in row.items() if v is not None}


def _key(field: str) -> str:
    return "".join(c if c.isalnum() else "_" for c in field)


def _conllu_heading(fields: dict[str, str]) -> str:
    first = f"# newdoc id = {fields.pop('name')}\n"
    return first + "".join(f"# meta::{key} = {value}\n" for key, value in fields.items())


def _vertical_heading(fields: dict[str, str]) -> str:
    fields["id"] = fields.pop("name")
    # CWB decodes no numeric entity, which is what `html.escape` makes of an apostrophe.
    values = {k: html.escape(v, quote=False).replace('"', "&quot;") for k, v in fields.items()}
    return "<doc " + " ".join(f'{key}="{value}"' for key, value in values.items()) + ">\n"
