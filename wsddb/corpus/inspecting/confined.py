"""SQL that can read the database and nothing else.

DuckDB's restrictions hold for a whole database until it closes, so the query has its own process.
"""

import multiprocessing
import os
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

import duckdb

from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.opening import connect
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def confined_sql(path: Path, query: str, most: int, check: Callable[[], None]) -> Result:
    """The first `most` rows. `check` is called as it waits, and stops the query by raising."""
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=_serve, args=(theirs, path, query, most), daemon=True)
    process.start()
    theirs.close()
    try:
        while not ours.poll(0.05):
            check()
        answer: Result | UserError = ours.recv()
    except EOFError:
        raise UserError("The query was stopped, perhaps for want of memory.") from None
    finally:
        process.kill()
        process.join()
        ours.close()
    if isinstance(answer, UserError):
        raise answer
    return answer


def check_condition(db: Database, condition: str) -> None:
    """Refuse a condition on documents that holds a query of its own, which could read a file."""
    if not db.value(SQL.is_plain_condition, condition=condition):
        raise UserError(
            f"`{condition}` is not a plain condition on the documents' fields, "
            "such as year >= 1990 or party = 'Whig'."
        )


def _serve(pipe: Connection, path: Path, query: str, most: int) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        with connect(path, read_only=True) as db:
            db.run(SQL.confine)
            pipe.send(_answer(db, query, most))
    except UserError as error:
        pipe.send(error)
    except duckdb.PermissionException:
        pipe.send(UserError("A query here can read the database, but no files."))
    except duckdb.Error as error:
        pipe.send(UserError(str(error)))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _answer(db: Database, query: str, most: int) -> Result:
    statements = db.connection.extract_statements(query)
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise UserError("Give one query that only reads: SELECT, FROM, DESCRIBE or SUMMARIZE.")
    cursor = db.connection.execute(statements[0])
    rows = cursor.fetchmany(most + 1)
    notes = [f"These are the first {most:,} rows."] if len(rows) > most else []
    return Result([column[0] for column in cursor.description], rows[:most], notes=notes)
