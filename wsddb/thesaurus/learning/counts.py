"""The counts that thesauri learn from: nouns by slots, and content words by their neighbours."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from wsddb import algebra
from wsddb.arrays import Ints
from wsddb.search.relations import ensure_relations
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.settings import SETTINGS

SQL = Queries(__name__)


@dataclass(frozen=True)
class Counts:
    cells: sparse.csr_array  # (words, slots)
    words: Ints  # lemma ids, commonest first
    slots: Ints  # keys, ascending


def slot_counts(
    db: Database, nouns: int = SETTINGS.most_words, words: list[int] | None = None
) -> Counts:
    """For the commonest nouns, or for just these `words`."""
    ensure_relations(db)
    # A slot with few nouns says little, but a small corpus has no others.
    variety = 1 if words else int(np.clip(np.sqrt(db.corpus.words / 1e5), 2, 15))
    chosen = db.table(SQL.nouns, nouns=nouns, words=words)
    found = db.arrays(SQL.slot_counts, nouns=chosen, variety=variety, slots=SETTINGS.most_slots)
    if len(found["slot"]) > SETTINGS.most_cells:
        # In so large a corpus, single sightings add little.
        kept = np.lexsort((found["slot"] * 7919 % 1009, -found["frequency"]))[: SETTINGS.most_cells]
        found = {name: column[kept] for name, column in found.items()}
    slots, columns = np.unique(found["slot"], return_inverse=True)
    ids, rows = np.unique(found["noun_id"], return_inverse=True)
    counts = found["frequency"].astype(np.float32)
    order = np.argsort(-np.bincount(rows, counts), kind="stable")
    places = np.argsort(order)[rows].astype(np.int32), columns.astype(np.int32)
    return Counts(sparse.csr_array((counts, places), (len(ids), len(slots))), ids[order], slots)


def neighbour_counts(db: Database) -> tuple[Counts, Ints]:
    """Each word's most telling neighbours, and the words' frequencies."""
    words = db.table(SQL.content_words, limit=SETTINGS.most_words)
    vocabulary = db.arrays(SQL.frequencies, words=words)
    ids, frequencies = vocabulary["lemma_id"], vocabulary["frequency"]
    tokens = db.arrays(
        SQL.content_windows, words=words, share=SETTINGS.most_tokens / max(frequencies.sum(), 1)
    )
    window = np.unique(tokens["passage"], return_inverse=True)[1].astype(np.int32)
    ones = np.ones(len(window), np.float32)
    windows = sparse.csr_array(
        (ones, (window, tokens["word"])), (window.max(initial=0) + 1, len(ids))
    )
    del tokens, window, ones
    columns = min(SETTINGS.neighbours, len(ids))
    sizes = windows.sum(axis=1)
    weights = (windows.T @ sizes)[:columns]
    pieces = [
        _strongest(piece, weights / weights.sum())
        for piece in algebra.cooccurrence_rows(windows, columns)
    ]
    return Counts(sparse.vstack(pieces, format="csr"), ids, np.arange(columns)), frequencies


def _strongest(counts: sparse.csr_array, shares: Ints) -> sparse.csr_array:
    """Keep each row's cells with the largest positive sqrt(count) x PMI."""
    totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    expected = (totals * shares.take(counts.indices)).astype(np.float32)
    scores = np.sqrt(counts.data) * np.log(np.maximum(counts.data / np.maximum(expected, 1e-9), 1))
    for first, end in pairwise(counts.indptr.tolist()):
        if end - first > SETTINGS.neighbours_kept:
            own = scores[first:end]
            own *= own >= np.partition(own, -SETTINGS.neighbours_kept)[-SETTINGS.neighbours_kept]
    counts.data *= scores > 0
    counts.eliminate_zeros()
    counts.sort_indices()
    return counts
