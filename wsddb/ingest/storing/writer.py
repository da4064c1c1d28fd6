"""Write analysed batches into the database, in bulk."""

from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np
import pyarrow

from wsddb.arrays import Ints, offsets
from wsddb.corpus import summing
from wsddb.corpus.counts import Counts, words_in
from wsddb.corpus.scope import last_ids
from wsddb.ingest.storing.outline import Outline
from wsddb.ingest.storing.types import Keys
from wsddb.ingest.work.analysis import Analysis
from wsddb.ingest.work.batches import Batch
from wsddb.language.tokens import Opening, Tokens
from wsddb.store.arrow import arrow, arrow_lines, arrow_lists, arrow_strings, streamed
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

FLUSH_TOKENS = 30_000_000
FLUSH_DOCUMENTS = 200_000


@dataclass
class _Waiting:
    batches: list[Analysis] = field(default_factory=list)
    document_ids: list[Ints] = field(default_factory=list)  # of each batch's sentences
    documents: list[tuple[int, int, str, dict[str, str]]] = field(default_factory=list)
    keys: Keys = field(default_factory=Keys)
    size: int = 0  # in tokens, or as many as would fill the same memory


class Writer:
    """Gathers batches, and stores several at a time so that their types are matched only once."""

    def __init__(self, db: Database, source_ids: dict[str, int]) -> None:
        self._db, self._source_ids = db, source_ids
        self.last_document, self._last_sentence = last_ids(db)
        self.untagged = self.cut_sentences = 0
        self._waiting = _Waiting()
        self._outline = Outline()
        self._rounds: list[summing.Round] = []

    def add(self, batch: Batch, analysis: Analysis) -> None:
        tokens, waiting = analysis.tokens, self._waiting
        waiting.document_ids.append(self._open_documents(batch, analysis))
        waiting.keys.add(analysis.keys)
        waiting.batches.append(analysis._replace(keys=b"", openings=[]))
        waiting.size += len(tokens.ids) + len(analysis.keys) // 4
        self.untagged += tokens.untagged
        self.cut_sentences += tokens.cut_sentences
        if waiting.size >= FLUSH_TOKENS or len(waiting.documents) >= FLUSH_DOCUMENTS:
            self.flush()

    def _open_documents(self, batch: Batch, analysis: Analysis) -> Ints:
        """Returns the document of each sentence."""
        inner: dict[int, list[Opening]] = {}
        for opening in analysis.openings:
            inner.setdefault(opening[0], []).append(Opening._make(opening[1:]))
        tokens = analysis.tokens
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
            type_ids = waiting.keys.store(self._db)
            self._count(waiting.batches, type_ids)
            self._store_sentences(waiting, type_ids)
        self._db.run(SQL.set_last_ids, document=self.last_document, sentence=self._last_sentence)

    def counts(self) -> Counts | None:
        """Of all the text that was written, if there is any."""
        if not self._rounds:
            return None
        rounds = self._rounds
        lemmas, pairs = summing.total(self._db, rounds) if rounds[1:] else rounds[0]
        return Counts(lemmas, pairs, words_in(self._db, lemmas))

    def _store_documents(self, rows: list[tuple[int, int, str, dict[str, str]]]) -> None:
        ids, sources, names, metadata = zip(*rows, strict=True)
        starts = offsets(np.fromiter(map(len, metadata), int, len(metadata)))
        cells = (cell for fields in metadata for cell in fields.values())
        documents = streamed(
            self._db,
            document_id=arrow(np.array(ids)),
            source_id=arrow(np.array(sources)),
            name=arrow_strings(names),
            fields=arrow_lists(arrow_strings(chain.from_iterable(metadata)), starts),
            cells=arrow_lists(arrow_strings(cells), starts),
        )
        self._db.run(SQL.store_documents, documents=documents)

    def _count(self, batches: list[Analysis], type_ids: list[Ints]) -> None:
        coding = summing.corpus_coding(self._db)
        own = [(held.tallies, coding.of(ids)) for held, ids in zip(batches, type_ids, strict=True)]
        self._rounds.append(summing.by_lemma(self._db, own))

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
            types=arrow_lists(arrow(types), starts),
            heads=pyarrow.concat_arrays([_heads(tokens) for tokens in all_tokens]),
        )
        db.run(SQL.store_sentences, sentences=sentences)


def _heads(tokens: Tokens) -> pyarrow.Array:
    if tokens.heads is None:
        return pyarrow.nulls(len(tokens.starts) - 1, pyarrow.list_(pyarrow.int16()))
    return arrow_lists(arrow(tokens.heads), tokens.starts)
