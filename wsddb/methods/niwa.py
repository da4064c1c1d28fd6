"""The `niwa` method: Niwa and Nitta's co-occurrence vectors (the paper's section 5.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wsddb.arrays import Floats, Ints, ranges, unit
from wsddb.corpus.text.quotes import locate
from wsddb.corpus.text.windows import Neighbour, windows
from wsddb.corpus.vocabulary import normalised
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry
from wsddb.methods.interface import Case, Decision, pools
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MODEL = models.Model("niwa")
SKIPPED, REFERENCES, WINDOW = 50, 1000, 50
_MOST_WORDS, _MOST_TOKENS, _TOKENS_AT_ONCE = 30_000, 30_000_000, 100_000


def word_vectors(words: Ints, places: Ints, references: Ints, size: int) -> Floats:
    """(size, references): positive MI within 50 words on each side.

    `words` numbers each token's word, or is -1. `places` rises by one a token, and jumps between
    documents.
    """
    column_of = np.full(size + 1, -1, np.int32)
    column_of[references] = np.arange(len(references))
    is_reference = column_of[words] >= 0
    columns, reference_places = column_of[words[is_reference]], places[is_reference]
    counts = np.zeros((size, len(references)), np.int32)
    # Tokens are taken word by word, so that the rows being added to stay in the cache.
    order = np.argsort(words, kind="stable")[np.count_nonzero(words < 0) :].astype(np.int32)
    firsts = np.searchsorted(reference_places, places - WINDOW).astype(np.int32)
    lengths = np.searchsorted(reference_places, places + WINDOW, "right").astype(np.int32) - firsts
    for at in range(0, len(order), _TOKENS_AT_ONCE):
        tokens = order[at : at + _TOKENS_AT_ONCE]
        low, high = int(words[tokens[0]]), int(words[tokens[-1]]) + 1
        cells = np.repeat((words[tokens] - low) * len(references), lengths[tokens])
        cells += columns[ranges(firsts[tokens], lengths[tokens])]
        found = np.bincount(cells, minlength=(high - low) * len(references))
        counts[low:high] += found.reshape(high - low, -1)
    del order, firsts, lengths
    frequency = np.bincount(words[words >= 0], minlength=size)
    counts[references, np.arange(len(references))] -= frequency[references]  # each with itself
    rates = frequency[references] * 2 * WINDOW / len(words)
    mi: Floats = np.outer(frequency.astype(np.float32), rates.astype(np.float32))
    np.divide(counts, mi.clip(1e-9, out=mi), out=mi)
    return np.log2(mi.clip(1, out=mi), out=mi)


def train(
    db: Database, reference_words: Sequence[str] = (), hidden: Sequence[int] = ()
) -> tuple[Ints, Floats]:
    """The commonest lemmas, in the order of their ids, and their vectors."""
    rows = db.rows(SQL.commonest_words, limit=_MOST_WORDS, hidden=list(hidden))
    ranked = np.array([id for id, _ in rows], np.int32)
    skipped = min(SKIPPED, len(rows) // 20)
    chosen = ranked[skipped : skipped + REFERENCES]
    if reference_words:
        chosen = ranked[[word in set(reference_words) for _, word in rows]]
    if not len(chosen):
        raise UserError("The corpus has none of the reference words.")
    with db.progress("Counting co-occurrences for niwa", None), db.bounded_memory():
        ids = np.sort(ranked)
        return ids, word_vectors(*_stream(db, ids), np.searchsorted(ids, chosen), len(ids))


def _stream(db: Database, ids: Ints) -> tuple[Ints, Ints]:
    """The `words` and `places` of `word_vectors`, with each word as its place among the ids."""
    tokens = db.arrays(SQL.word_stream, share=_MOST_TOKENS / max(db.corpus.words, 1))
    lemmas, documents = tokens["lemma_id"], tokens["document_id"]
    number = np.full(max(lemmas.max(initial=0), ids[-1]) + 1, -1, np.int32)
    number[ids] = np.arange(len(ids))
    steps = np.ones(len(lemmas), np.int32)
    steps[1:][documents[1:] != documents[:-1]] += WINDOW
    return number[lemmas], steps.cumsum(dtype=np.int32)


def stored_vectors(
    db: Database, around: Sequence[Sequence[Neighbour]], reference_words: Sequence[str] = ()
) -> tuple[Ints, Floats]:
    """The vectors of the words in these windows."""
    wanted = sorted({normalised(word) for word in reference_words})
    is_current, settings = models.state(db, MODEL)
    needed = np.unique([0, *(word.lemma_id for own in around for word in own)])

    def build() -> None:
        with db.transaction():
            ids, vectors = train(db, wanted)
            models.save(db, MODEL, {"reference_words": wanted, "size": vectors.shape[1]})
            models.save_vectors(db, MODEL, ids, vectors)

    return models.read_or_build(
        is_current and settings["reference_words"] == wanted,
        lambda: models.load_vectors(db, MODEL, needed, models.state(db, MODEL)[1]["size"]),
        build,
    )


def context_vectors(
    vectors: tuple[Ints, Floats], around: Sequence[Sequence[Neighbour]], size: int
) -> Floats:
    """V(C), at unit length: the sum over `size` words on each side."""
    row_of = {id: row for row, id in enumerate(vectors[0].tolist())}
    rows = (
        [row_of[w.lemma_id] for w in own if abs(w.distance) <= size and w.lemma_id in row_of]
        for own in around
    )
    return unit(np.array([vectors[1][own].sum(axis=0) for own in rows]))


def nearest_example(context: Floats, examples: Floats, senses: Sequence[int]) -> Decision:
    """The sense of the nearest example, by eq. 15."""
    likeness = examples @ context
    if not likeness.any():  # also with no examples
        return Decision(None, reason="no word of the context has a vector")
    best = int(likeness.argmax())
    return Decision(
        senses[best], None, f"nearest to example {best + 1} (cosine {likeness[best]:.2f})"
    )


@dataclass(frozen=True)
class Niwa:
    context_size: int = 5
    reference_words: Sequence[str] = ()
    vectors: tuple[Ints, Floats] | None = None  # in place of the stored ones
    # For evaluation: take only this many examples of each sense, and never the line itself.
    others: int | None = None

    needs: ClassVar[str] = "labelled examples"
    cure: ClassVar[str] = "Give --examples FILE, or use `wsddb edit label`"

    def can_use(self, entry: Entry) -> bool:
        return bool(entry.labels)

    def decide(self, db: Database, cases: Sequence[Case]) -> list[list[Decision]]:
        return [self._decide(db, case) for case in cases]

    def _decide(self, db: Database, case: Case) -> list[Decision]:
        entry, size = case.entry, self.context_size
        labels = [own for own in entry.labels if not (case.closed and own.sense == entry.residue)]
        quotes = {entry.headword: [label.quote for label in labels]}
        found = locate(db, quotes, pools([case]))[entry.headword]
        around = [own for uses in (case.uses, *found.pieces) for own in windows(db, uses, size)]
        vectors = self.vectors or stored_vectors(db, around, self.reference_words)
        contexts = context_vectors(vectors, around, size)
        order = np.argsort(found.rows)
        examples = contexts[len(case.uses) :][order]
        senses = np.array([labels[row].sense for row in found.rows[order]], int)
        decisions = []
        for context in contexts[: len(case.uses)]:
            taught = slice(None) if self.others is None else self._others(context, examples, senses)
            decisions.append(nearest_example(context, examples[taught], senses[taught].tolist()))
        return decisions

    def _others(self, context: Floats, examples: Floats, senses: Ints) -> Ints:
        rows = np.flatnonzero((examples != context).any(axis=1))
        taught = [rows[senses[rows] == sense][: self.others] for sense in np.unique(senses)]
        return np.sort(np.concatenate([rows[:0], *taught]))
