"""Patterns of uses: by their features, as `object=care,preposition=of`, or by any query."""

import re
from collections.abc import Iterable

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus.features import HOLDS_A_LEMMA, KIND, KIND_OF_COLUMN
from wsddb.corpus.matches import place_keys
from wsddb.corpus.uses import Uses
from wsddb.corpus.vocabulary import find_lemma, normalised
from wsddb.errors import UserError
from wsddb.search.cql.phrases import is_cql
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

PATTERN_KINDS = [kind for kind, column in KIND.items() if HOLDS_A_LEMMA[column]]


def is_of_features(pattern: str) -> bool:
    return bool(re.match(r"\s*\w+\s*=", pattern))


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
    if is_of_features(pattern):
        parse_pattern(pattern)
    elif is_cql(pattern):
        from wsddb.search.cql.parser import parse

        parse(pattern)
    return pattern


def tidy_pattern(db: Database, pattern: str) -> str:
    """With a feature's words as the corpus's lemmas."""
    if not is_of_features(pattern):
        return check_pattern(pattern.strip())
    return ",".join(
        f"{kind}={find_lemma(db, word, None).text}" for kind, word in parse_pattern(pattern)
    )


class Patterns:
    """Some patterns with their words looked up, so that matching needs no database."""

    def __init__(self, db: Database, patterns: Iterable[str]) -> None:
        words = [w for own in filter(is_of_features, patterns) for _, w in parse_pattern(own)]
        self._ids: dict[str, list[int]] = dict(db.rows(SQL.lemma_ids, words=words) if words else ())

    def matching(self, pattern: str, features: Ints) -> Bools:
        matches = np.ones(len(features), bool)
        for kind, word in parse_pattern(pattern):
            cells = features[:, KIND[kind] == KIND_OF_COLUMN, None]
            matches &= (cells == self._ids.get(word, [])).any(axis=(1, 2))
        return matches

    def taking(self, db: Database, pattern: str, uses: Uses) -> Bools:
        """Which uses a pattern takes: those that have its features, or lie within its matches."""
        if is_of_features(pattern):
            return self.matching(pattern, uses.features)
        from wsddb.search.finding import find

        found, places = find(db, pattern, uses.origin), uses.keys
        reach = np.maximum.accumulate(np.append(-1, place_keys(found.sentence, found.last)))
        taken: Bools = reach[np.searchsorted(found.starts, places, "right")] >= places
        return taken
