"""Which types pass a query's tests."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb
import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.errors import UserError
from wsddb.search.cql.patterns import Test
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
def arguments_of(test: Test) -> Iterator[dict[str, str]]:
    """For the macro _store.passes. A bad expression shows only as the query runs."""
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
        with arguments_of(test) as values:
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
