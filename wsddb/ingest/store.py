"""Write analysed batches into the database, in bulk."""

import numpy as np
import pyarrow

from wsddb.arrays import Ints
from wsddb.ingest.analysis import Analysis
from wsddb.ingest.arrow import arrow, arrow_lists
from wsddb.ingest.batches import Batch
from wsddb.ingest.parts import Part
from wsddb.ingest.tables import field_name
from wsddb.language.spans import Text
from wsddb.language.tokens import Opening
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

FLUSH_TOKENS = 30_000_000
FLUSH_DOCUMENTS = 200_000
_ROW_GROUP = 122_880


class Writer:
    """Gathers batches, and stores several at a time so that their types are matched only once."""

    def __init__(self, db: Database, source_ids: dict[str, int]) -> None:
        self._db, self._source_ids = db, source_ids
        self.last_document, self._last_sentence = db.rows(SQL.last_ids)[0]
        self._batches: list[Analysis] = []
        self._document_ids: list[Ints] = []
        self._documents: list[tuple[int, int, str, dict[str, str]]] = []
        self.untagged = self.cut_sentences = self._opened = 0
        self.has_counts = False

    def add(self, batch: Batch, analysis: Analysis) -> None:
        tokens = analysis.tokens
        inner: dict[int, list[Opening]] = {}
        for number, opening in tokens.openings:
            inner.setdefault(number, []).append(opening)
        continued, firsts = self.last_document, []
        for number, (part, first) in enumerate(
            zip(batch.parts, tokens.part_starts.tolist(), strict=False)
        ):
            source_id = self._source_ids[part.source.path]
            for sentence, name, metadata in self._openings(part, first, inner.get(number, [])):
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

    def _openings(self, part: Part, first: int, inner: list[Opening]) -> list[Opening]:
        """The documents that start in a part: its file's own, and those that its text opens."""
        openings = []
        if part.is_first:
            openings.append(Opening(first, part.name, part.metadata))
            self._opened = 0
        for sentence, name, fields in inner:
            metadata = {field_name(key): cell for key, cell in fields.items() if cell}
            if openings and openings[-1].sentence == sentence:  # The last only wraps this one.
                metadata = openings.pop().metadata | metadata
            self._opened += 1
            openings.append(Opening(sentence, name or f"{part.name}#{self._opened}", metadata))
        return openings

    def flush(self) -> None:
        if self._documents:
            self._store_documents()
        if any(len(held.tokens.ids) for held in self._batches):
            type_ids = self._store_types()
            self._store_sentences(type_ids)
            self._gather_counts(type_ids)
        self._db.run(SQL.set_last_ids, document=self.last_document, sentence=self._last_sentence)
        self._batches, self._document_ids, self._documents = [], [], []

    def _store_documents(self) -> None:
        ids, sources, names, metadata = zip(*self._documents, strict=True)
        columns = {"document_id": np.array(ids), "source_id": np.array(sources)}
        self._db.stage("new_documents", {**columns, "name": names})
        self._db.stage(
            "new_fields",
            {
                "document_id": np.repeat(ids, list(map(len, metadata))),
                "field": [field for fields in metadata for field in fields],
                "value": [value for fields in metadata for value in fields.values()],
            },
        )
        self._db.run(SQL.store_documents)

    def _store_types(self) -> list[Ints]:
        """For each batch, the id of each of its types."""
        text = Text([held.keys for held in self._batches])
        keys, places = text.distinct_in_arrow(text.lines())
        numbers = arrow(np.arange(len(keys), dtype=np.int32))
        self._stream("new_keys", pyarrow.table({"place": numbers, "key": keys}))
        found = self._db.arrays(SQL.store_types)
        type_ids = np.zeros(len(keys), np.int32)
        type_ids[found["place"]] = found["type_id"]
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
            self._stream("workers_types", pyarrow.table(columns[:2], ["type_id", "frequency"]))
            names = ["verb_type", "collocate_type", "frequency"]
            self._stream("workers_pairs", pyarrow.table(columns[2:], names))
            self._db.run(SQL.gather_counts)
            self.has_counts = True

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
        self._stream("new_sentences", pyarrow.Table.from_batches(records).combine_chunks())
        del records
        self._db.run(SQL.store_sentences)

    def _stream(self, name: str, table: pyarrow.Table) -> None:
        """DuckDB holds on to a table until the transaction ends, but a stream is used up."""
        # It would write smaller pieces once and then again joined, leaving holes in the file.
        pieces = table.to_batches(_ROW_GROUP)
        stream = (pieces.pop(0) for _ in range(len(pieces)))
        reader = pyarrow.RecordBatchReader.from_batches(table.schema, stream)
        self._db.connection.register(name, reader)
