"""Uses of verbs as arrays of features, from the corpus or from new text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.chosen import choose_documents
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

# In the order of _store.feature_names, and then the nearby words.
KINDS = (
    "object subject indirect particle preposition prep_object complement adverb object_of "
    "object_modifier next second_next previous second_previous frame form object_kind "
    "subject_kind nearby"
).split()
KIND = {name: number for number, name in enumerate(KINDS)}
KIND_OF_COLUMN = np.array([*range(KIND["nearby"]), *[KIND["nearby"]] * 12], np.int32)
HOLDS_A_LEMMA = (KIND["frame"] > KIND_OF_COLUMN) | (KIND["nearby"] == KIND_OF_COLUMN)
KIND_BITS = 5
_BLOCK = 4096

CORPUS = {"sentences": "_store.sentences", "types": "_store.types"}
GIVEN = {"sentences": "given_sentences", "types": "given_types"}
Origin = Mapping[str, str]


@dataclass(frozen=True)
class Occurrences:
    sentence: Ints
    position: Ints
    verb: Ints
    features: Ints  # (n, 30) a lemma's id or a code in each column; 0 for none

    def __len__(self) -> int:
        return len(self.verb)

    def __getitem__(self, rows: Any) -> "Occurrences":
        return Occurrences(
            self.sentence[rows], self.position[rows], self.verb[rows], self.features[rows]
        )

    def sample(self, size: int, seed: int = 0) -> "Occurrences":
        return self[np.random.default_rng(seed).permutation(len(self))[:size]]

    def by_verb(self) -> Iterator[tuple[int, "Occurrences"]]:
        verbs, starts, sizes = np.unique(self.verb, return_index=True, return_counts=True)
        for verb, start, size in zip(verbs.tolist(), starts, sizes, strict=True):
            yield verb, self[start : start + size]

    def rows_at(self, places: Sequence[tuple[int, int]]) -> list[int]:
        """The row of each (sentence, position)."""
        own = zip(self.sentence.tolist(), self.position.tolist(), strict=True)
        row_of = {place: row for row, place in enumerate(own)}
        return [row_of[place] for place in places]


def feature_codes(features: Ints) -> Ints:
    """One number for each feature's kind and value; 0 for none."""
    return (features << KIND_BITS | KIND_OF_COLUMN) * (features > 0)


def describe(db: Database, codes: Sequence[int]) -> dict[int, tuple[str, str, str]]:
    """Each code's kind, its value in words, and the class of that word."""
    db.stage("wanted_codes", {"code": np.array(sorted(set(codes)), np.int32)})
    return {code: tuple(rest) for code, *rest in db.rows(SQL.describe_features)}


def of_verbs(
    db: Database, shares: Mapping[int, float], where: str | None = None, everywhere: bool = False
) -> Occurrences:
    """A fixed random share of each verb's uses, by verb and then in the order of the corpus.

    `everywhere` says that most sentences have one of the verbs, so looking for them would not pay.
    """
    _want(db, shares)
    choose_documents(db, where)
    db.run(SQL.want_all_sentences if everywhere else SQL.want_sentences_with_verbs)
    return _fetch(db, CORPUS | {"sentences": "wanted_sentences"})


def in_sentences(db: Database, verb: int, sentences: Sequence[int]) -> Occurrences:
    _want(db, {verb: 1.0})
    db.run(SQL.want_listed_sentences, sentences=sentences)
    return _fetch(db, CORPUS | {"sentences": "wanted_sentences"})


def in_given_text(db: Database, verbs: Sequence[int]) -> Occurrences:
    _want(db, dict.fromkeys(verbs, 1.0))
    # These passes take longer than the query does on any but a great many sentences.
    with db.without_optimizers("common_subexpressions", "expression_rewriter"):
        return _fetch(db, GIVEN)


def _want(db: Database, shares: Mapping[int, float]) -> None:
    verbs, parts = np.array(list(shares), np.int32), np.array(list(shares.values()), float)
    db.stage("wanted_verbs", {"verb_id": verbs, "share": parts})


def _fetch(db: Database, origin: Origin) -> Occurrences:
    columns = db.arrays(SQL.occurrences, **origin)
    sentence, position, verb, *features = columns.values()
    order = np.lexsort((sentence << 16 | position, verb))
    table = np.empty((len(order), len(features)), np.int32)
    for at in range(0, len(order), _BLOCK):  # in blocks, so that turning columns to rows is cached
        table[at : at + _BLOCK] = np.array([column[at : at + _BLOCK] for column in features]).T
    del columns, features
    return Occurrences(sentence[order], position[order], verb[order], table.take(order, axis=0))
