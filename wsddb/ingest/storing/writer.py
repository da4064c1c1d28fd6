"""Write analysed batches into the database, in bulk."""

from itertools import pairwise

import numpy as np
import pyarrow

from wsddb.arrays import Ints
from wsddb.corpus.counts import Counts, words_in
from wsddb.corpus.scope import last_ids
from wsddb.ingest.storing.outline import Outline
from wsddb.ingest.work.analysis import Analysis
from wsddb.ingest.work.arrow import arrow, arrow_lists
from wsddb.ingest.work.batches import Batch
from wsddb.language.spans import Text
from wsddb.language.tokens import Opening
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

FLUSH_TOKENS = 30_000_000
FLUSH_DOCUMENTS = 200_000
_ROW_GROUP = 122_880


class Writer:
    """Gathers batches, and stores several at a time so that their types are matched only once."""

    def __init__(self, db: Database, source_ids: dict[str, int]) -> None:
        self._db, self._source_ids = db, source_ids
        self.last_document, self._last_sentence = last_ids(db)
        self._batches: list[Analysis] = []
        self._document_ids: list[Ints] = []
        self._documents: list[tuple[int, int, str, dict[str, str]]] = []
        self.untagged = self.cut_sentences = 0
        self._outline = Outline()
        self._lemma_tallies: list[Table] = []
        self._pair_tallies: list[Table] = []

    def add(self, batch: Batch, analysis: Analysis) -> None:
        tokens = analysis.tokens
        inner: dict[int, list[Opening]] = {}
        for number, opening in tokens.openings:
            inner.setdefault(number, []).append(opening)
        continued, firsts = self.last_document, []
        bounds = pairwise(tokens.part_starts.tolist())
        for number, (part, (first, end)) in enumerate(zip(batch.parts, bounds, strict=True)):
            source_id = self._source_ids[part.source.path]
            for sentence, name, metadata, *_ in self._outline.openings(
                part, first, end, inner.get(number, [])
            ):
                self.last_document += 1
                self._documents.append((self.last_document, source_id, name, metadata))
                firsts.append(sentence)
        sentences = np.arange(len(tokens.starts) - 1)
        self._document_ids.append(continued + np.searchsorted(firsts, sentences, "right"))
        self._batches.append(analysis)
        self.untagged += tokens.untagged
        self.cut_sentences += tokens.cut_sentences
        size = sum(len(held.tokens.ids) + len(held.keys) // 4 for held in self._batches)
        if size >= FLUSH_TOKENS or len(self._documents) >= FLUSH_DOCUMENTS:
            self.flush()

    def flush(self) -> None:
        if self._documents:
            self._store_documents()
        if any(len(held.tokens.ids) for held in self._batches):
            type_ids = self._store_types()
            self._store_names()
            self._store_sentences(type_ids)
            self._gather_counts(type_ids)
        self._db.run(SQL.set_last_ids, document=self.last_document, sentence=self._last_sentence)
        self._batches, self._document_ids, self._documents = [], [], []

    def _store_documents(self) -> None:
        ids, sources, names, metadata = zip(*self._documents, strict=True)
        columns = {"document_id": np.array(ids), "source_id": np.array(sources)}
        documents = self._db.staged({**columns, "name": names})
        fields = self._db.staged(
            {
                "document_id": np.repeat(ids, list(map(len, metadata))),
                "field": [field for fields in metadata for field in fields],
                "value": [value for fields in metadata for value in fields.values()],
            },
        )
        self._db.run(SQL.store_documents, documents=documents, fields=fields)

    def _store_types(self) -> list[Ints]:
        """For each batch, the id of each of its types."""
        text = Text([held.keys for held in self._batches])
        keys, places = text.distinct_in_arrow(text.lines())
        numbers = arrow(np.arange(len(keys), dtype=np.int32))
        staged = self._stream(pyarrow.table({"place": numbers, "key": keys}))
        type_ids = stored_types(self._db, staged, len(keys))
        return np.split(
            type_ids.take(places), np.searchsorted(text.newlines, text.part_offsets[1:-1])
        )

    def _gather_counts(self, type_ids: list[Ints]) -> None:
        counted = [
            (own[c.types], c.type_frequencies, own[c.verbs], own[c.collocates], c.pair_frequencies)
            for (_, _, c), own in zip(self._batches, type_ids, strict=True)
            if c
        ]
        if counted:
            columns = [arrow(np.concatenate(column)) for column in zip(*counted, strict=True)]
            types = self._stream(pyarrow.table(columns[:2], ["type_id", "frequency"]))
            self._lemma_tallies.append(self._db.table(SQL.tallied_lemmas, tallies=types))
            names = ["verb_type", "collocate_type", "frequency"]
            pairs = self._stream(pyarrow.table(columns[2:], names))
            self._pair_tallies.append(self._db.table(SQL.tallied_pairs, tallies=pairs))

    def counts(self) -> Counts | None:
        """Of all that was written, if the workers tallied it."""
        if not self._lemma_tallies:
            return None
        lemmas, pairs = (
            self._db.table(SQL.summed, tables=[table.name for table in tables])
            for tables in (self._lemma_tallies, self._pair_tallies)
        )
        return Counts(lemmas, pairs, words_in(self._db, lemmas))

    def _store_names(self) -> None:
        all_tokens = [held.tokens for held in self._batches]
        if any(tokens.names for tokens in all_tokens):
            lines = b"".join(each.names or b"\n" * (len(each.starts) - 1) for each in all_tokens)
            ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n")) + 1
            buffers = [None, *map(pyarrow.py_buffer, (np.insert(ends, 0, 0), lines))]
            names = pyarrow.Array.from_buffers(pyarrow.large_string(), len(ends), buffers)
            ids = arrow(self._last_sentence + 1 + np.arange(len(ends)))
            table = pyarrow.table({"sentence_id": ids, "name": names})
            self._db.run(SQL.store_names, names=self._stream(table))

    def _store_sentences(self, type_ids: list[Ints]) -> None:
        records = []
        for (_, tokens, _), documents, own in zip(
            self._batches, self._document_ids, type_ids, strict=True
        ):
            types = own.take(tokens.ids)
            ids = self._last_sentence + 1 + np.arange(len(documents))
            self._last_sentence += len(documents)
            heads = pyarrow.nulls(len(ids), pyarrow.list_(pyarrow.int16()))
            if tokens.heads is not None:
                heads = arrow_lists(tokens.heads, tokens.starts)
            columns = [arrow(ids), arrow(documents), arrow_lists(types, tokens.starts), heads]
            names = ["sentence_id", "document_id", "types", "heads"]
            records.append(pyarrow.RecordBatch.from_arrays(columns, names))
        sentences = self._stream(pyarrow.Table.from_batches(records).combine_chunks())
        del records
        self._db.run(SQL.store_sentences, sentences=sentences)

    def _stream(self, table: pyarrow.Table) -> Table:
        """DuckDB holds on to a table until the transaction ends, but a stream is used up."""
        # It would write smaller pieces once and then again joined, leaving holes in the file.
        pieces = table.to_batches(_ROW_GROUP)
        stream = (pieces.pop(0) for _ in range(len(pieces)))
        reader = pyarrow.RecordBatchReader.from_batches(table.schema, stream)
        return self._db.staged(reader)


def stored_types(db: Database, keys: Table, size: int) -> Ints:
    """The type of each `key` by its `place`, from 0 to `size`. New types and lemmas are added."""
    keyed = db.table(SQL.keyed_types, keys=keys)
    db.run(SQL.add_lemmas, keyed=keyed)
    found = db.arrays(SQL.add_types, keyed=keyed, new=db.table(SQL.new_types, keyed=keyed))
    type_ids = np.zeros(size, np.int32)
    type_ids[found["place"]] = found["type_id"]
    return type_ids
