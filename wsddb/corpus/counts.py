"""The frequencies of lemmas and of pairs, in the whole corpus or in some of it."""

from collections.abc import Iterable
from typing import NamedTuple

from wsddb.corpus.scope import CORPUS, WHOLE, Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Counts(NamedTuple):
    """A frequency is the sum of its rows."""

    lemmas: Table  # lemma_id, frequency
    pairs: Table  # verb_id, collocate_id, frequency
    words: int
    has_each_pair_once: bool = True


def counted(db: Database, scope: Scope, sentences: Table = CORPUS.sentences) -> Counts:
    """By reading the text."""
    from wsddb.corpus import summing

    with db.bounded_memory():
        lemmas, pairs = summing.of_stored(db, sentences, scope, db.corpus.window)
    return Counts(lemmas, pairs, words_in(db, lemmas))


def words_in(db: Database, lemmas: Table) -> int:
    return int(db.value(SQL.words, lemmas=lemmas))


def lemmas_in(db: Database, scope: Scope) -> tuple[Table, int]:
    """The `lemmas` and `words` of `counts_in`, without the cost of the pairs."""
    if scope.is_whole:
        return Table("_store.lemma_counts"), db.corpus.words
    lemmas = db.table(SQL.lemmas, documents=scope.documents)
    return lemmas, words_in(db, lemmas)


def counts_in(db: Database, scope: Scope) -> Counts:
    """The stored counts, or fresh ones for part of the corpus."""
    if scope.is_whole:
        stored = Table("_store.lemma_counts"), Table("_store.pair_counts")
        return Counts(*stored, *db.rows(SQL.stored)[0])
    return counted(db, scope)


def common_words(
    db: Database, classes: Iterable[str | None], least: int, scope: Scope = WHOLE
) -> list[Lemma]:
    """With their frequencies in the scope, the commonest first. Names do not count."""
    found = db.rows(SQL.common_words, classes=list(classes), least=least, documents=scope.documents)
    return [Lemma(*row) for row in found]
