"""Which types, and which documents, pass a query's tests."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb
import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus.scope import Scope
from wsddb.errors import UserError
from wsddb.search.cql.patterns import Condition, Logic, Test, holds
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_MOST_KNOWN = 32


def _is_literal(test: Test) -> bool:
    return "l" in test.flags or not re.search(r"[][\\.^$*+?{}()|]", test.value)


def _is_spelling(test: Test) -> bool:
    """Whether only types that have its value as their form or lemma, in some case, can pass."""
    is_of_word = test.attribute in ("word", "form", "lc", "lemma")
    return is_of_word and _is_literal(test) and "d" not in test.flags


@contextmanager
def _arguments(test: Test) -> Iterator[dict[str, str]]:
    try:
        yield {"value": test.value, "flags": test.flags + "l" * _is_literal(test)}
    except duckdb.InvalidInputException as error:
        cause = str(error).splitlines()[0].partition(": ")[2]
        raise UserError(
            f'"{test.value[:60]}" is not a regular expression that can be used: {cause[:100]}. '
            "Lookaround and backreferences are not supported. Put %l after a literal string."
        ) from error


class Types:
    """Arrays by type id, in which 0 stands for the gap between sentences."""

    def __init__(self, db: Database, table: Table, known: dict[Test, Bools] | None = None) -> None:
        """`known` gathers the tests of tags, which one query after another asks for."""
        self._db, self._table, self._known = db, table, {} if known is None else known
        self.size: int = db.value(SQL.last_type, types=table) + 1

    def passing_each(self, tests: Sequence[Test]) -> dict[Test, Bools]:
        """The words of a phrase are all looked up in one scan."""
        spellings, spelt = [test for test in tests if _is_spelling(test)], {}
        if len(spellings) > 1:
            found = self._db.arrays(
                SQL.spelt,
                types=self._table,
                attributes=[str(test.attribute) for test in spellings],
                values=[test.value for test in spellings],
                flags=[test.flags for test in spellings],
            )
            for number, test in enumerate(spellings):
                spelt[test] = self._marked(found["type_id"][found["test"] == number])
        return {test: spelt[test] if test in spelt else self.passing(test) for test in tests}

    def _marked(self, ids: Ints) -> Bools:
        marks = np.zeros(self.size, bool)
        marks[ids] = True
        return marks

    def passing(self, test: Test) -> Bools:
        if len(self._known.get(test, ())) == self.size:
            return self._known[test]
        with _arguments(test) as values:
            name = str(test.attribute)
            found = self._db.arrays(SQL.passing, types=self._table, attribute=name, **values)
        passes = self._marked(found["type_id"])
        if test.attribute in ("pos", "tag", "relation") and len(self._known) < _MOST_KNOWN:
            self._known[test] = passes
        return passes

    def codes(self, attribute: str, flags: str) -> Ints:
        """Equal for types that agree in this attribute."""
        found = self._db.arrays(SQL.codes, types=self._table, attribute=str(attribute), flags=flags)
        codes = np.zeros(self.size, np.uint64)
        codes[found["type_id"]] = found["code"]
        return codes


def fields_of(db: Database) -> list[str]:
    return [own for own in db.connection.view("documents").columns if own != "document_id"]


def field_named(db: Database, name: str) -> str:
    fields = fields_of(db)
    for field in fields:
        if field.lower() == name.lower():
            return field
    raise UserError(f"The documents have no field `{name}`. They have: {', '.join(fields)}.")


def narrowed(db: Database, scope: Scope, conditions: Sequence[Condition]) -> Scope:
    """The documents of a scope that `within <doc .../>` chooses."""
    if not conditions:
        return scope
    ids = db.arrays(SQL.documents, documents=scope.documents)["document_id"]

    def passing(test: Test) -> Bools:
        with _arguments(test) as values:
            found = db.arrays(
                SQL.documents_passing, field=field_named(db, test.attribute), **values
            )
        return np.isin(ids, found["document_id"])

    return Scope(db.staged({"document_id": ids[holds(Logic("&", tuple(conditions)), passing)]}))


def sentences_in(db: Database, scope: Scope) -> Ints | None:
    """Ascending; None for all."""
    if scope.is_whole:
        return None
    return np.sort(db.arrays(SQL.sentences, documents=scope.documents)["sentence_id"])
