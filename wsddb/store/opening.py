"""Open the file, waiting briefly for any other program that holds it."""

import os
import re
import time
from pathlib import Path
from typing import Any
from weakref import WeakSet

import duckdb

from wsddb.errors import UserError
from wsddb.store import migration
from wsddb.store.database import Database, damaged
from wsddb.store.queries import Queries

SQL = Queries(__name__)

STORAGE_VERSION = "v1.4.0"
PATIENCE = 3.0  # seconds

_opened: WeakSet[Database] = WeakSet()


class BusyError(UserError):
    """Another program holds the file."""


def connect(
    path: str | os.PathLike[str] | None = None,
    *,
    read_only: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Database:
    """Open a database, creating it unless `read_only`. One from an earlier release is upgraded.

    The default path is `$WSDDB_DB`, else `corpus.duckdb`.
    """
    file = database_path(path)
    if not file.exists():
        if read_only:
            raise no_database(file)
        _open(file, config={"storage_compatibility_version": STORAGE_VERSION}).close()
    db = Database(_open(file, read_only=read_only), file, read_only)
    _opened.add(db)
    try:
        _configure(db, threads, memory_limit)
        if migration.is_up_to_date(db):
            return db
        if not read_only:
            migration.upgrade(db)
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    try:
        connect(file, threads=threads, memory_limit=memory_limit).close()
    except UserError as error:
        message = f"{file} is from an earlier wsddb, and has to be written once to upgrade it."
        raise type(error)(f"{message} {error}") from error
    return connect(file, read_only=True, threads=threads, memory_limit=memory_limit)


def database_path(path: str | os.PathLike[str] | None) -> Path:
    return Path(path or os.environ.get("WSDDB_DB") or "corpus.duckdb").expanduser()


def is_database(file: Path) -> bool:
    """Whatever it is called."""
    if file.suffix == ".duckdb" or not file.is_file():
        return file.suffix == ".duckdb"
    # Closing a file that this process has open would release DuckDB's lock on it.
    if any(db.path.exists() and file.samefile(db.path) for db in _opened):
        return True
    with file.open("rb") as content:
        return content.read(12)[8:] == b"DUCK"


def no_database(file: Path) -> UserError:
    return UserError(f"There is no database at {file}. Run `wsddb ingest PATH` first.")


def _open(file: Path, **options: Any) -> duckdb.DuckDBPyConnection:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            # Without the prefix, DuckDB would open a CSV or SQLite file too, as something else.
            return duckdb.connect(f"duckdb:{file.absolute()}", **options)
        except duckdb.Error as error:
            refusal = _refusal(file, error)
            if not isinstance(refusal, BusyError) or time.monotonic() > deadline:
                raise refusal from error
        time.sleep(0.05)


def _refusal(file: Path, error: duckdb.Error) -> UserError:
    cause = str(error).replace(str(file.absolute()), "")
    if "Corrupt database file" in cause or isinstance(error, duckdb.SerializationException):
        return damaged(file)
    if re.search(r"\block\b|another process", cause) or isinstance(
        error, duckdb.ConnectionException
    ):
        holder = re.search(r"([^/\\\s]+) \(PID (\d+)\)", cause)
        name = f" ({holder[1]}, process {holder[2]})" if holder else ""
        return BusyError(f"{file} is in use by another program{name}. Close that, or wait.")
    if "not a valid DuckDB" in cause:
        return migration.not_ours(file)
    if re.search("Permission denied|Read-only file system|not permitted", cause):
        return UserError(f"{file} cannot be written here. Copy it to a folder of your own.")
    return UserError(f"Could not open {file}. {str(error).splitlines()[0]}")


def _configure(db: Database, threads: int | None, memory_limit: str | None) -> None:
    if threads is not None and threads < 1:
        raise UserError("--threads must be at least 1.")
    if threads:
        db.run(SQL.set_threads, threads=threads)
    if memory_limit:
        try:
            db.limit_memory(memory_limit)
        except (duckdb.ParserException, duckdb.InvalidInputException) as error:
            raise UserError(f"--memory-limit takes a size like 2GB, not {memory_limit}.") from error
    [(db.threads, spill_folder)] = db.rows(SQL.prepare)
    if spill_folder.startswith("duckdb:"):  # DuckDB takes the prefix for part of the path.
        db.run(SQL.set_spill_folder, folder=spill_folder.removeprefix("duckdb:"))
