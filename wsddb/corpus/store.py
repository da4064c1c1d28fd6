"""Write analysed batches into the database, in bulk."""

import json
from itertools import chain, count

import numpy as np
import pyarrow

from wsddb.arrays import Ints, offsets
from wsddb.corpus.batches import Batch
from wsddb.corpus.tables import field_name
from wsddb.corpus.tokens import Opening, Tokens
from wsddb.database import Database

FLUSH_TOKENS = 24_000_000  # A type takes the memory of 25 tokens.
FLUSH_DOCUMENTS = 200_000
_ROW_GROUP = 122_880


class Writer:
    """Gathers batches, and stores several at a time so that their types are matched only once."""

    def __init__(self, db: Database, source_ids: dict[str, int]) -> None:
        self._db, self._source_ids = db, source_ids
        self.last_document, self._last_sentence = db.rows("corpus/last_ids")[0]
        self._batches: list[Tokens] = []
        self._document_ids: list[Ints] = []
        self._documents: list[tuple[int, int, str, dict[str, str]]] = []
        self.untagged = self.cut_sentences = 0

    def add(self, batch: Batch, tokens: Tokens) -> None:
        inner: dict[int, list[Opening]] = {}
        for number, opening in tokens.openings:
            inner.setdefault(number, []).append(opening)
        continued, firsts = self.last_document, []
        for number, (part, first) in enumerate(
            zip(batch.parts, tokens.part_starts.tolist(), strict=False)
        ):
            openings = [Opening(first, part.name, part.metadata)] if part.is_first else []
            for sentence, name, fields in inner.get(number, ()):
                metadata = {field_name(key): cell for key, cell in fields.items() if cell}
                if openings and openings[-1].sentence == sentence:  # The last only wraps this one.
                    metadata = openings.pop().metadata | metadata
                default = f"{part.name}#{part.first_line}.{len(openings) + 1}"
                openings.append(Opening(sentence, name or default, metadata))
            for sentence, name, metadata in openings:
                self.last_document += 1
                source_id = self._source_ids[part.source.path]
                self._documents.append((self.last_document, source_id, name, metadata))
                firsts.append(sentence)
        sentences = np.arange(len(tokens.starts) - 1)
        self._document_ids.append(continued + np.searchsorted(firsts, sentences, "right"))
        self._batches.append(tokens)
        self.untagged += tokens.untagged
        self.cut_sentences += tokens.cut_sentences
        size = sum(len(held.ids) + 25 * len(held.types) for held in self._batches)
        if size >= FLUSH_TOKENS or len(self._documents) >= FLUSH_DOCUMENTS:
            self.flush()

    def flush(self) -> None:
        if self._documents:
            self._store_documents()
        if any(len(tokens.ids) for tokens in self._batches):
            self._store_sentences()
        self._db.run(
            "corpus/set_last_ids", document=self.last_document, sentence=self._last_sentence
        )
        self._batches, self._document_ids, self._documents = [], [], []

    def _store_documents(self) -> None:
        ids, sources, names, metadata = zip(*self._documents, strict=True)
        as_json = [json.dumps(fields) if fields else "{}" for fields in metadata]
        columns = {"document_id": np.array(ids), "source_id": np.array(sources)}
        self._db.stage("new_documents", {**columns, "name": names, "metadata": as_json})
        self._db.run("corpus/store_documents")

    def _store_sentences(self) -> None:
        keys = chain.from_iterable(tokens.types for tokens in self._batches)
        numbers = {"": 0}
        first_seen = np.fromiter(map(numbers.setdefault, keys, count(1)), np.int32)
        del numbers[""]  # what readers give for a line that is no token
        places = np.fromiter(numbers.values(), np.int32, len(numbers))
        self._db.stage("new_keys", {"place": places, "key": list(numbers)})
        found = self._db.arrays("corpus/store_types")
        type_ids = np.zeros(len(first_seen) + 1, np.int32)
        type_ids[found["place"]] = found["type_id"]
        bounds = offsets(np.array([len(tokens.types) for tokens in self._batches]))
        records = []
        for tokens, documents, at in zip(self._batches, self._document_ids, bounds, strict=False):
            types = type_ids[first_seen[at : at + len(tokens.types)]].take(tokens.ids)
            ids = self._last_sentence + 1 + np.arange(len(documents))
            self._last_sentence += len(documents)
            heads = pyarrow.nulls(len(ids), pyarrow.list_(pyarrow.int16()))
            if tokens.heads is not None:
                heads = arrow_lists(tokens.heads, tokens.starts)
            columns = [arrow(ids), arrow(documents), arrow_lists(types, tokens.starts), heads]
            names = ["sentence_id", "document_id", "types", "heads"]
            records.append(pyarrow.RecordBatch.from_arrays(columns, names))
        # DuckDB would write smaller pieces once and then again joined, leaving holes in the file.
        pieces = pyarrow.Table.from_batches(records).combine_chunks().to_batches(_ROW_GROUP)
        del records
        # It also holds on to a table until the transaction ends, but a stream is used up.
        stream = (pieces.pop(0) for _ in range(len(pieces)))
        reader = pyarrow.RecordBatchReader.from_batches(pieces[0].schema, stream)
        self._db.connection.register("new_sentences", reader)
        self._db.run("corpus/store_sentences")


def arrow(values: Ints) -> pyarrow.Array:
    # pyarrow.array would import pandas, which takes longer than a small ingest.
    buffers = [None, pyarrow.py_buffer(np.ascontiguousarray(values))]
    return pyarrow.Array.from_buffers(pyarrow.from_numpy_dtype(values.dtype), len(values), buffers)


def arrow_lists(values: Ints, starts: Ints) -> pyarrow.Array:
    items = arrow(values)
    buffers = [None, pyarrow.py_buffer(starts.astype(np.int32))]
    list_type = pyarrow.list_(items.type)
    return pyarrow.Array.from_buffers(list_type, len(starts) - 1, buffers, children=[items])
