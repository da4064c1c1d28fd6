"""Patterns over a use's features, such as `object=care,preposition=of`."""

import re
from collections.abc import Iterable

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus.features import HOLDS_A_LEMMA, KIND, KIND_OF_COLUMN
from wsddb.corpus.vocabulary import find_lemma, normalised
from wsddb.errors import UserError
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

PATTERN_KINDS = [kind for kind, column in KIND.items() if HOLDS_A_LEMMA[column]]


def parse_pattern(pattern: str) -> list[tuple[str, str]]:
    conditions = []
    # A comma is a word too, so only one that a condition follows divides two.
    for condition in re.split(r",(?=\s*\w+\s*=)", pattern):
        kind, _, word = (normalised(side) for side in condition.partition("="))
        if kind not in PATTERN_KINDS or not word:
            raise UserError(
                f"A pattern is like object=care,preposition=of, not `{condition.strip()}`. "
                f"It may name: {', '.join(PATTERN_KINDS)}."
            )
        conditions.append((kind, word))
    return conditions


def check_pattern(pattern: str) -> str:
    parse_pattern(pattern)
    return pattern


def tidy_pattern(db: Database, pattern: str) -> str:
    """With its words as the corpus's lemmas."""
    return ",".join(
        f"{kind}={find_lemma(db, word, None).text}" for kind, word in parse_pattern(pattern)
    )


class Patterns:
    """Some patterns with their words looked up, so that matching needs no database."""

    def __init__(self, db: Database, patterns: Iterable[str]) -> None:
        words = [word for pattern in patterns for _, word in parse_pattern(pattern)]
        self._ids: dict[str, list[int]] = dict(db.rows(SQL.lemma_ids, words=words) if words else ())

    def matching(self, pattern: str, features: Ints) -> Bools:
        matches = np.ones(len(features), bool)
        for kind, word in parse_pattern(pattern):
            cells = features[:, KIND[kind] == KIND_OF_COLUMN, None]
            matches &= (cells == self._ids.get(word, [])).any(axis=(1, 2))
        return matches
