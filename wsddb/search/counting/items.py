"""What lists count: runs of words, or matches, by the values of one attribute."""

from collections.abc import Sequence
from typing import NamedTuple

from wsddb.arrays import Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import Scope
from wsddb.errors import UserError
from wsddb.search.cql.phrases import quoted, tags_of_class
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

LONGEST = 6  # words in a run


class Items(NamedTuple):
    """The first four are the arguments of the macro _store.items."""

    attribute: str
    size: int
    documents: Table
    matches: Table
    word_class: str | None = None  # of single words

    @property
    def megabytes_per_thread(self) -> int:
        """For DuckDB. Matches take room outside it too."""
        return 500 if self.size else 350

    def query(self, values: list[str]) -> str:
        """CQL for the lines of one run."""
        flags = "%c" if self.attribute.startswith("lem") else ""
        pos = f'pos="{tags_of_class(self.word_class)}"' if self.word_class else 'pos!="PUNCT"'
        tests = (f"{self.attribute}={quoted(value)}{flags} & {pos}" for value in values)
        return " ".join(f"[{test}]" for test in tests)


def items_of(
    db: Database, attribute: str, size: int, scope: Scope, matches: Matches | None
) -> Items:
    if not 1 <= size <= LONGEST:
        raise UserError(f"--ngrams is from 1 to {LONGEST}.")
    if matches is None:
        return Items(attribute, size, scope.documents, Matches.joined([]).table(db))
    if size > 1:
        raise UserError("Give a query or --ngrams, not both. For a wider match, add [] to it.")
    return Items(attribute, 0, scope.documents, matches.table(db))


def tallied(db: Database, items: Items, least: int) -> Table:
    """The key and frequency of each item, with its value if it is a word, else its first place."""
    return db.table(
        SQL.words_tallied if items.size == 1 else SQL.tallied, **items._asdict(), least=least
    )


def counts_of(db: Database, items: Items, keys: Ints) -> dict[str, Ints]:
    """The key and frequency of at least these items."""
    if items.size == 1:
        return db.arrays(SQL.all_counts, tallies=tallied(db, items, 1))
    return db.arrays(SQL.of_keys, **items._asdict(), keys=db.staged({"key": keys}))


def by_document(db: Database, items: Items, keys: Ints) -> Table:
    """The frequency of each of these keys in each document that has it."""
    query = SQL.words_by_document if items.size == 1 else SQL.by_document
    return db.table(query, **items._asdict(), keys=db.staged({"key": keys}))


def spellings(db: Database, items: Items, places: Ints, words: Sequence[str]) -> list[list[str]]:
    """The values of some `tallied` items' tokens."""
    if items.size == 1:
        return [[word] for word in words]
    matches = Matches(places >> 32, places >> 16 & 0xFFFF, places & 0xFFFF)
    return [values for (values,) in db.rows(SQL.listed, spelt=_spelt(db, items.attribute, matches))]


def rows_having(db: Database, attribute: str, value: str, matches: Matches) -> Ints:
    """The matches that a frequency list counts under this value."""
    spelt = _spelt(db, attribute, matches)
    return db.arrays(SQL.rows_having, spelt=spelt, value=value)["row"]


def _spelt(db: Database, attribute: str, matches: Matches) -> Table:
    rows = matches.numbered(db)
    return db.table(SQL.spelt, attribute=attribute, matches=rows)
