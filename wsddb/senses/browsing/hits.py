"""What a word or a query finds, with the sense of each match."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.headwords import Headword, find_word
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import WHOLE, Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.errors import UserError
from wsddb.search.lookup import uses_of
from wsddb.search.matching.documents import within
from wsddb.senses.tags import Tags, tags_of
from wsddb.store.database import Database


@dataclass(frozen=True)
class Hits:
    matches: Matches
    sense: Ints  # places in `senses`, or -1
    confidence: Floats  # NaN with no sense
    senses: list[tuple[str, int]] = field(default_factory=list)  # names and ids
    chosen: str | None = None  # the name of the sense that was asked for

    def __len__(self) -> int:
        return len(self.matches)

    def __getitem__(self, rows: Any) -> "Hits":
        own = self.matches[rows], self.sense[rows], self.confidence[rows]
        return Hits(*own, self.senses, self.chosen)

    @classmethod
    def of(cls, matches: Matches, *tagged: Tags) -> "Hits":
        """Each match takes the sense of its first token that has one."""
        # With no tags these stay views, which take no room.
        blanks = [np.broadcast_to(own, len(matches)) for own in (np.int32(-1), np.nan)]
        sense, confidence = (own.copy() if tagged else own for own in blanks)
        hits = cls(matches, sense, confidence)
        for tags in (own for own in tagged if len(own.matches)):
            starts = tags.matches.starts
            rows = np.searchsorted(starts, matches.starts).clip(max=len(starts) - 1)
            gaps = starts[rows] - matches.starts
            has = (gaps >= 0) & (gaps <= matches.last - matches.first) & (hits.sense < 0)
            hits.sense[has] = tags.sense[rows[has]].astype(int) + len(hits.senses)
            hits.confidence[has] = tags.confidence[rows[has]]
            hits.senses.extend(zip(tags.names, tags.ids, strict=True))
        return hits


def of_query(db: Database, query: str, pos: str | None = None, scope: Scope = WHOLE) -> Hits:
    return first_of_query(db, query, pos, scope, None)[0]


def first_of_query(
    db: Database, query: str, pos: str | None, scope: Scope, limit: int | None
) -> tuple[Hits, int]:
    """At least the first `limit` matches, and how many there are. The rest take no memory."""
    from wsddb.search.finding import find_in_pieces  # One word needs none of what this imports.

    tagged: list[Tags] = []

    def uses(value: str) -> Matches:
        tagged.append(tags_named(db, value))
        return tagged[-1].matches

    kept, total = [], 0
    for piece in find_in_pieces(db, query, scope=scope, senses=uses, pos=pos):
        if limit is None or total < limit:
            kept.append(piece)
        total += len(piece)
    return Hits.of(Matches.joined(kept), *tagged), total


def tags_named(db: Database, value: str) -> Tags:
    """For `bank.n/river`."""
    word, _, sense = value.partition("/")
    if not (word and sense):
        raise UserError(f'Name a sense with its word, as in [sense="bank.n/river"], not "{value}".')
    return tags_of(db, Headword.of(find_word(db, word)), sense)


def of_word(db: Database, lemma: Lemma, scope: Scope, sense: str | None = None) -> Hits:
    """The uses of a word that has senses, or of one of its senses."""
    tags = tags_of(db, Headword.of(lemma), sense)
    if sense is None and len(tags.matches) != lemma.frequency:
        return Hits.of(uses_of(db, lemma, scope), tags)
    hits = replace(Hits.of(tags.matches, tags), chosen=tags.chosen)
    return hits if scope.is_whole else hits[within(db, hits.matches, scope)]


def of_either(
    db: Database, query: str, lemma: Lemma | None, pos: str | None, scope: Scope, sense: str | None
) -> Hits:
    """A word's senses are read only if one is asked for."""
    if lemma:
        return of_word(db, lemma, scope, sense) if sense else Hits.of(uses_of(db, lemma, scope))
    if sense:
        raise UserError('--sense goes with one word. In CQL, write [sense="bank.n/river"].')
    return of_query(db, query, pos, scope)
