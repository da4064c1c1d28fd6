"""Write analysed batches into the database, in bulk."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pyarrow

from wsddb.arrays import Ints, offsets
from wsddb.corpus import counting
from wsddb.corpus.counts import Counts, words_in
from wsddb.corpus.scope import last_ids
from wsddb.ingest.storing.outline import Outline
from wsddb.ingest.work.analysis import Analysis
from wsddb.ingest.work.batches import Batch
from wsddb.language.spans import Text
from wsddb.language.tokens import Opening, Tokens
from wsddb.store.arrow import arrow, arrow_lines, arrow_lists, streamed
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

FLUSH_TOKENS = 30_000_000
FLUSH_DOCUMENTS = 200_000


@dataclass
class _Waiting:
    batches: list[Analysis] = field(default_factory=list)
    document_ids: list[Ints] = field(default_factory=list)  # of each batch's sentences
    documents: list[tuple[int, int, str, dict[str, str]]] = field(default_factory=list)
    size: int = 0  # in tokens, or as many as would fill the same memory


class Writer:
    """Gathers batches, and stores several at a time so that their types are matched only once."""

    def __init__(self, db: Database, source_ids: dict[str, int]) -> None:
        self._db, self._source_ids = db, source_ids
        self.last_document, self._last_sentence = last_ids(db)
        self.untagged = self.cut_sentences = 0
        self._waiting = _Waiting()
        self._outline = Outline()
        self._rounds: list[counting.Round] = []

    def add(self, batch: Batch, analysis: Analysis) -> None:
        tokens, waiting = analysis.tokens, self._waiting
        waiting.document_ids.append(self._open_documents(batch, tokens))
        waiting.batches.append(analysis)
        waiting.size += len(tokens.ids) + len(analysis.keys) // 4
        self.untagged += tokens.untagged
        self.cut_sentences += tokens.cut_sentences
        if waiting.size >= FLUSH_TOKENS or len(waiting.documents) >= FLUSH_DOCUMENTS:
            self.flush()

    def _open_documents(self, batch: Batch, tokens: Tokens) -> Ints:
        """Returns the document of each sentence."""
        inner: dict[int, list[Opening]] = {}
        for number, opening in tokens.openings:
            inner.setdefault(number, []).append(opening)
        tokens.openings.clear()
        continued, firsts = self.last_document, []
        bounds = pairwise(tokens.part_starts.tolist())
        for number, (part, (first, end)) in enumerate(zip(batch.parts, bounds, strict=True)):
            source_id = self._source_ids[part.source.path]
            opened = self._outline.openings(part, first, end, inner.get(number, []))
            for sentence, (name, metadata) in opened.items():
                self.last_document += 1
                self._waiting.documents.append((self.last_document, source_id, name, metadata))
                firsts.append(sentence)
        return continued + np.searchsorted(firsts, np.arange(len(tokens.starts) - 1), "right")

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, _Waiting()
        if waiting.documents:
            self._store_documents(waiting.documents)
        if any(len(held.tokens.ids) for held in waiting.batches):
            type_ids = self._store_types(waiting.batches)
            self._count(waiting.batches, type_ids)
            self._store_sentences(waiting, type_ids)
        self._db.run(SQL.set_last_ids, document=self.last_document, sentence=self._last_sentence)

    def counts(self) -> Counts | None:
        """Of all the text that was written, if there is any."""
        if not self._rounds:
            return None
        rounds = self._rounds
        lemmas, pairs = counting.total(self._db, rounds) if rounds[1:] else rounds[0]
        return Counts(lemmas, pairs, words_in(self._db, lemmas))

    def _store_documents(self, rows: list[tuple[int, int, str, dict[str, str]]]) -> None:
        ids, sources, names, metadata = zip(*rows, strict=True)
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

    def _store_types(self, batches: list[Analysis]) -> list[Ints]:
        """For each batch, the id of each of its types."""
        text = Text([held.keys for held in batches])
        keys, places = text.distinct_in_arrow(text.lines())
        bounds = np.searchsorted(text.newlines, text.part_offsets[1:-1])
        numbered = streamed(self._db, place=arrow(np.arange(len(keys), dtype=np.int32)), key=keys)
        return np.split(stored_types(self._db, numbered, len(keys)).take(places), bounds)

    def _count(self, batches: list[Analysis], type_ids: list[Ints]) -> None:
        coding = counting.corpus_coding(self._db)
        own = [(held.tallies, coding.of(ids)) for held, ids in zip(batches, type_ids, strict=True)]
        lemmas, pairs = counting.by_lemma(self._db, own)
        # In DuckDB's tables, which it can spill to disk while the rest is read.
        kept = (
            self._db.table(SQL.tallied_lemmas, rows=lemmas),
            self._db.table(SQL.tallied_pairs, rows=pairs),
        )
        self._rounds.append(counting.Round(*kept))

    def _store_sentences(self, waiting: _Waiting, type_ids: list[Ints]) -> None:
        db, all_tokens = self._db, [held.tokens for held in waiting.batches]
        starts = offsets(np.concatenate([np.diff(tokens.starts) for tokens in all_tokens]))
        types, end = np.empty(starts[-1], np.int32), 0
        for tokens, own in zip(all_tokens, type_ids, strict=True):
            start, end = end, end + len(tokens.ids)
            own.take(tokens.ids, out=types[start:end], mode="clip")  # The default mode would copy.
        ids = arrow(self._last_sentence + np.arange(1, len(starts)))
        self._last_sentence += len(ids)
        if any(tokens.names for tokens in all_tokens):
            names = b"".join(each.names or b"\n" * (len(each.starts) - 1) for each in all_tokens)
            db.run(SQL.store_names, names=streamed(db, sentence_id=ids, name=arrow_lines(names)))
        sentences = streamed(
            db,
            sentence_id=ids,
            document_id=arrow(np.concatenate(waiting.document_ids)),
            types=arrow_lists(types, starts),
            heads=pyarrow.concat_arrays([_heads(tokens) for tokens in all_tokens]),
        )
        db.run(SQL.store_sentences, sentences=sentences)


def _heads(tokens: Tokens) -> pyarrow.Array:
    if tokens.heads is None:
        return pyarrow.nulls(len(tokens.starts) - 1, pyarrow.list_(pyarrow.int16()))
    return arrow_lists(tokens.heads, tokens.starts)


def stored_types(db: Database, keys: Table, size: int) -> Ints:
    """The type of each `key` by its `place`, from 0 to `size`. New ones are added."""
    keyed = db.table(SQL.keyed_types, keys=keys)
    db.run(SQL.add_lemmas, keyed=keyed)
    found = db.arrays(SQL.add_types, keyed=keyed, new=db.table(SQL.new_types, keyed=keyed))
    type_ids = np.zeros(size, np.int32)
    type_ids[found["place"]] = found["type_id"]
    return type_ids
