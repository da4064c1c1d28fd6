"""Count lemmas and pairs from tallies, for any amount of text, a round at a time."""

from typing import NamedTuple

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.scope import Scope
from wsddb.language.tallies import OTHER_WORD, PUNCTUATION, ROLES, Tallies, tallied
from wsddb.store.arrow import arrow, fetched, integers, streamed
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_SENTENCES_AT_ONCE = 250_000


class Coding(NamedTuple):
    """What counting needs to know of each type."""

    lemmas: Ints
    roles: Ints

    def of(self, types: Ints) -> "Coding":
        return Coding(self.lemmas.take(types), self.roles.take(types))


class Round(NamedTuple):
    """The counts of as much text as fits in memory."""

    lemmas: Table
    pairs: Table


def corpus_coding(db: Database) -> Coding:
    """Indexed by a type's id."""
    found = db.arrays(SQL.coding, classes=[*ROLES], roles=[*ROLES.values()], other=OTHER_WORD)
    size = len(found["type_id"]) + 1
    lemmas, roles = np.zeros(size, np.int32), np.zeros(size, np.uint8)
    lemmas[found["type_id"]], roles[found["type_id"]] = found["lemma_id"], found["role"]
    return Coding(lemmas, roles)


def by_lemma(db: Database, stretches: list[tuple[Tallies, Coding]]) -> Round:
    """In DuckDB's tables, which it can spill to disk while the rest is read."""
    size = max(coding.lemmas.max(initial=0) for _, coding in stretches) + 1
    frequencies, words = np.zeros(size, np.int64), np.zeros(size, bool)
    for tallies, (lemmas, roles) in stretches:
        np.add.at(frequencies, lemmas, tallies.frequencies)
        words[lemmas] = roles != PUNCTUATION
    ids = arrow(np.arange(size, dtype=np.int32))
    of_lemmas = streamed(db, lemma_id=ids, is_word=arrow(words), frequency=arrow(frequencies))
    verbs = np.concatenate([coding.lemmas.take(own.verbs) for own, coding in stretches])
    collocates = np.concatenate([coding.lemmas.take(own.collocates) for own, coding in stretches])
    pairs = streamed(db, verb_id=arrow(verbs), collocate_id=arrow(collocates))
    return Round(db.table(SQL.met, lemmas=of_lemmas), db.table(SQL.pairs, occurrences=pairs))


def total(db: Database, rounds: list[Round]) -> Round:
    names = ([table.name for table in tables] for tables in zip(*rounds, strict=True))
    return Round(*(db.table(SQL.summed, tables=own) for own in names))


def of_stored(db: Database, sentences: Table, scope: Scope, window: tuple[int, int]) -> Round:
    text = {"sentences": sentences, "documents": scope.documents}
    coding, rounds = corpus_coding(db), []
    [(first, last)] = db.rows(SQL.span, **text)
    for start in range(first, last + 1, _SENTENCES_AT_ONCE):
        found = fetched(db, SQL.types, **text, first=start, last=start + _SENTENCES_AT_ONCE - 1)
        lists = found["types"].combine_chunks()
        types, starts = integers(lists.values), integers(lists.offsets)
        rounds.append(by_lemma(db, [(tallied(types, starts, coding.roles, window), coding)]))
    return total(db, rounds)
