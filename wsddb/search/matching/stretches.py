"""The text as arrays, a stretch at a time. A connection that keeps searching keeps them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from operator import ior
from weakref import WeakKeyDictionary

import numpy as np

from wsddb.arrays import Bools, Ints, ranges
from wsddb.corpus.matches import POSITION, Matches
from wsddb.corpus.scope import CORPUS, last_ids
from wsddb.search.cql.patterns import Test
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SENTENCES_IN_A_READ, SENTENCES_IN_A_STRETCH = 245_760, 30_720
READS_BEFORE_KEEPING, MOST_WORDS_KEPT = 2, 300_000_000  # A kept token takes under three bytes.
_FEW_CODES = 12  # Comparing with so many is quicker than looking up.


@dataclass(frozen=True)
class Stretch:
    """Sentences end to end, with a gap before each and after the last."""

    sentences: Ints
    gaps: Ints  # (sentences + 1,) places in `codes`
    codes: Ints  # places in `types`; 0 for a gap
    types: Ints  # the distinct type ids, after a 0
    counts: Ints  # of each of `types`

    @classmethod
    def of(cls, sentences: Ints, gaps: Ints, tokens: Ints) -> "Stretch":
        """`tokens` are type ids, with 0 at the gaps."""
        counts = np.bincount(tokens)
        types = np.flatnonzero(counts > 0)
        places = np.empty(len(counts), np.min_scalar_type(len(types)))
        places[types] = np.arange(len(types))
        small = (own.astype(np.int32) for own in (types, counts[types]))
        return cls(sentences, gaps.astype(np.int32), places.take(tokens), *small)

    def has_any(self, sentences: Ints | None) -> bool:
        """Whether any of these (ascending; None for all) lies within the stretch's bounds."""
        return sentences is None or bool(np.ptp(self._span_in(sentences)))

    def _span_in(self, sentences: Ints) -> Ints:
        bounds = np.array([self.sentences[0], self.sentences[-1] + 1], sentences.dtype)
        return np.searchsorted(sentences, bounds)

    def tokens_with(self, types: Ints) -> Ints:
        """The sentences that have one of these types, as the query `text` gives them."""
        codes = self.types.searchsorted(types)
        if not len(codes := codes[self.types.take(codes, mode="clip") == types]):
            return types[:0]
        rows = self.gap_before(self.places(codes))
        rows = rows[np.append(True, rows[1:] != rows[:-1])]
        firsts = self.gaps.take(rows)
        tokens = self.types.take(self.codes.take(ranges(firsts, self.gaps.take(rows + 1) - firsts)))
        tokens[tokens == 0] = -1 - self.sentences.take(rows)
        return tokens

    def places(self, codes: Ints) -> Ints:
        """Where the tokens with these codes are."""
        if not 0 < len(codes) <= _FEW_CODES:
            wanted = np.zeros(len(self.types), bool)
            wanted[codes] = True
            return np.flatnonzero(wanted.take(self.codes, mode="clip"))
        return np.flatnonzero(reduce(ior, (self.codes == code for code in codes.tolist())))

    def gap_before(self, places: Ints) -> Ints:
        """Which gap, and so which sentence."""
        return np.searchsorted(self.gaps, places.astype(np.int32)) - 1

    def matches(self, first: Ints, last: Ints) -> Matches:
        rows = self.gap_before(first)
        gaps = self.gaps.take(rows)
        positions = ((own - gaps).astype(POSITION) for own in (first, last))
        return Matches(self.sentences.take(rows), *positions)

    def places_of(self, matches: Matches) -> Ints:
        """Where those of the matches that are here begin. They are in order."""
        own = matches[slice(*self._span_in(matches.sentence))]
        rows = np.searchsorted(self.sentences, own.sentence)
        places: Ints = (self.gaps[rows] + own.first)[self.sentences[rows] == own.sentence]
        return places


@dataclass
class Kept:
    """What a connection remembers of one version of the corpus."""

    version: tuple[int, ...]
    reads: int = 0
    loaded: list[Stretch] = field(default_factory=list)
    tests: dict[Test, Bools] = field(default_factory=dict)

    def stretches(self, db: Database) -> list[Stretch]:
        """The whole corpus, once it has been searched a few times; until then, nothing."""
        if not self.loaded and self.reads >= READS_BEFORE_KEEPING:
            batches = read(db, CORPUS.sentences) if db.corpus.words <= MOST_WORDS_KEPT else ()
            self.loaded = [stretch for batch in batches for stretch in batch]
        self.reads += 1
        return self.loaded


_KEPT: WeakKeyDictionary[Database, Kept] = WeakKeyDictionary()


def kept_by(db: Database) -> Kept:
    corpus = db.corpus
    version = corpus.revision, corpus.words, *last_ids(db)
    if db not in _KEPT or _KEPT[db].version != version:
        _KEPT[db] = Kept(version)
    return _KEPT[db]


class Memory:
    """Hands what is kept from one connection to the next, for a program that opens a file often."""

    def __init__(self) -> None:
        self._kept: Kept | None = None

    @contextmanager
    def lent_to(self, db: Database) -> Iterator[None]:
        if self._kept:
            _KEPT[db] = self._kept
        yield
        self._kept = _KEPT.get(db, self._kept)


def read(db: Database, table: Table, sentences: Ints | None = None) -> Iterator[list[Stretch]]:
    """A table of sentences that is in order, or at least those `sentences` (ascending) of it."""
    [(lowest, highest, count)] = db.rows(SQL.bounds, sentences=table)
    step = -((lowest - highest - 1) * SENTENCES_IN_A_READ // max(count, 1)) or 1
    for first in range(lowest, highest + 1, step):
        last = min(first + step - 1, highest)
        if sentences is not None:
            inside = sentences[slice(*np.searchsorted(sentences, [first, last + 1]))]
            if not len(inside):
                continue
            first, last = inside[[0, -1]].tolist()
        yield list(
            _stretches(db.arrays(SQL.text, sentences=table, first=first, last=last)["token"])
        )


def in_order(db: Database, sentences: Table) -> Table:
    return db.table(SQL.in_order, sentences=sentences)


def having(stretches: Sequence[Stretch], types: Ints) -> list[Stretch]:
    """Just the sentences that have one of these types."""
    return list(_stretches(*(own.tokens_with(types) for own in stretches)))


def _stretches(*pieces: Ints) -> Iterator[Stretch]:
    tokens = np.concatenate([*pieces, np.array([-1], np.int32)])
    gaps = np.flatnonzero(tokens < 0)
    sentences = -1 - tokens[gaps[:-1]]
    tokens[gaps] = 0
    for first, end in pairwise([*range(0, len(sentences), SENTENCES_IN_A_STRETCH), len(sentences)]):
        own = tokens[gaps[first] : gaps[end] + 1]
        yield Stretch.of(sentences[first:end], gaps[first : end + 1] - gaps[first], own)
