"""Run the user's own SQL."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

import duckdb

from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.store.database import Database

Parameters = Sequence[Any] | Mapping[str, Any] | None


def sql(db: Database, query: str, parameters: Parameters = None, *, write: bool = False) -> Result:
    """The rows of the last statement. Without `write`, the database cannot be changed."""
    pages = list(sql_pages(db, query, parameters, write=write))
    return Result(pages[0].columns, [row for page in pages for row in page.rows])


def sql_pages(
    db: Database, query: str, parameters: Parameters = None, *, write: bool = False
) -> Iterator[Result]:
    """The same, a page at a time; there is always one page."""
    if write:  # Committed before any page is given, as the caller may not want them all.
        with db.transaction():
            pages = list(_pages(db, query, parameters))
        yield from pages
    else:
        with nullcontext() if db.read_only else db.reading():
            yield from _pages(db, query, parameters)


def _pages(db: Database, query: str, parameters: Parameters) -> Iterator[Result]:
    try:
        statements = db.connection.extract_statements(query)
        if not statements:
            raise UserError("The query is empty.")
        for statement in statements:
            if statement.type == duckdb.StatementType.TRANSACTION:
                raise UserError("Leave out BEGIN and COMMIT: the query is one transaction.")
            cursor = db.connection.execute(statement, parameters)
        columns = [column[0] for column in cursor.description or ()]
        yield Result(columns, cursor.fetchmany(10_000) if columns else [])
        while columns and (rows := cursor.fetchmany(10_000)):
            yield Result(columns, rows)
    except duckdb.InterruptException:
        raise
    except duckdb.Error as error:
        if "read-only" in str(error):
            raise UserError("This query writes to the database; add --write.") from error
        lines = str(error).split("\n\n")[0].splitlines()
        raise UserError("\n".join(lines[:2])) from error
