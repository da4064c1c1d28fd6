"""`similar --input`: the similarity of each pair in a table."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from wsddb.corpus.vocabulary import Lemma, UnknownWordError
from wsddb.ingest.records import Records, records_of
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.thesaurus.model import Thesaurus
from wsddb.thesaurus.profiles import Profiles
from wsddb.thesaurus.similarity import context_word, known_nouns, known_words, vectors_in_context

_PAIR = ("word1", "word2")


def similar_pairs(
    db: Database, table: Records, word_class: str, given: Sequence[str], encoding: str
) -> Result:
    rows = [dict(row) for row in records_of(table, list(_PAIR), encoding)]
    if word_class == "NOUN":
        cosines = _of_nouns(Thesaurus(db), rows, given)
    else:
        cosines = _of_others(db, rows, word_class)
    for row, cosine in zip(rows, cosines, strict=True):
        if "similarity" in row:  # The user's own ratings stay.
            row["input_similarity"] = row.pop("similarity")
        row["similarity"] = cosine
    columns = list(dict.fromkeys(name for row in rows for name in row)) or [*_PAIR, "similarity"]
    return Result(columns, [[row.get(name) for name in columns] for row in rows], "Similarities")


def _of_others(db: Database, rows: Sequence[dict[str, Any]], word_class: str) -> list[float | None]:
    profiles = Profiles(db, word_class)
    ids = known_words(
        db, (row[column] for row in rows for column in _PAIR), word_class, profiles.row_of
    )
    vectors = {word: profiles.vectors[profiles.row_of[id]] for word, id in ids.items()}
    return [
        float(vectors[first] @ vectors[second]) if first in ids and second in ids else None
        for first, second in map(itemgetter(*_PAIR), rows)
    ]


def _of_nouns(
    thesaurus: Thesaurus, rows: Sequence[dict[str, Any]], given: Sequence[str]
) -> list[float | None]:
    ids = known_nouns(thesaurus, (row[column] for row in rows for column in _PAIR))

    @cache
    def evidence(word: str) -> list[Lemma]:
        try:
            return [context_word(thesaurus.db, word)]
        except UnknownWordError:
            return []

    contexts = [
        [
            lemma
            for word in (*given, *str(row.get("given") or "").replace(",", " ").split())
            for lemma in evidence(word)
        ]
        for row in rows
    ]
    first, second = (
        vectors_in_context(thesaurus, [ids.get(row[column], 0) for row in rows], contexts)
        for column in _PAIR
    )
    return [
        cosine if row["word1"] in ids and row["word2"] in ids else None
        for row, cosine in zip(rows, (first * second).sum(axis=1).tolist(), strict=True)
    ]
