"""Open and migrate the DuckDB file, run named queries, and write in transactions."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from wsddb.errors import ReadOnlyError, UserError
from wsddb.results import Result

if TYPE_CHECKING:
    from numpy.typing import NDArray

STORAGE_VERSION = "v1.4.0"

Advance = Callable[[float], None]
Progress = Callable[[str, float | None], AbstractContextManager[Advance]]


def _folder(name: str) -> Path:
    """`sql` or `schema`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def query_text(name: str) -> str:
    return (_folder("sql") / f"{name}.sql").read_text("utf-8")


def migrations() -> list[Path]:
    return sorted(_folder("schema").glob("*.sql"))


def _silent(description: str, total: float | None) -> AbstractContextManager[Advance]:
    return nullcontext(lambda amount: None)


@dataclass(frozen=True)
class Corpus:
    """The settings and size of the corpus. `revision` rises whenever its text changes."""

    revision: int
    language: str
    tagger: str
    window_size: int
    window_side: str
    words: int

    @property
    def window(self) -> tuple[int, int]:
        """The first and last word of a verb's window, counted from the verb."""
        return (1, self.window_size) if self.window_side == "after" else (-self.window_size, -1)


class Database:
    """A connection to one wsddb file; make it with `connect`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, path: Path, read_only: bool) -> None:
        self.connection = connection
        self.path = path
        self.read_only = read_only
        self.threads = 1
        self.memory_limit: str | None = None
        self.progress: Progress = _silent
        self.trace: Callable[[str], None] | None = None
        self._in_transaction = False
        self._staged_objects: dict[str, list[NDArray[Any]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    @property
    def corpus(self) -> Corpus:
        return Corpus(**self.result("database/corpus")[0])

    def run(self, query: str, /, **values: Any) -> duckdb.DuckDBPyConnection:
        """Run each statement of `sql/<query>.sql`, binding the `$values` that it names."""
        text = query_text(query)
        if self.trace:
            self.trace(f"-- {query}\n{text}")
        for statement in self.connection.extract_statements(text):
            named = {name: values[name] for name in statement.named_parameters}
            self.connection.execute(statement, named)
        return self.connection

    def rows(self, query: str, /, **values: Any) -> list[tuple[Any, ...]]:
        return self.run(query, **values).fetchall()

    def value(self, query: str, /, **values: Any) -> Any:
        """The first cell of the answer, or None if it has no row."""
        rows = self.rows(query, **values)
        return rows[0][0] if rows else None

    def result(self, query: str, /, **values: Any) -> Result:
        rows = self.rows(query, **values)
        return Result([column[0] for column in self.connection.description], rows)

    def arrays(self, query: str, /, **values: Any) -> "dict[str, NDArray[Any]]":
        return self.run(query, **values).fetchnumpy()

    def stage(self, name: str, columns: "Mapping[str, Sequence[Any] | NDArray[Any]]") -> None:
        """Show columns to SQL as a temporary view, in bulk."""
        import numpy as np

        arrays = {
            column: np.ascontiguousarray(cells)
            if isinstance(cells, np.ndarray)
            else np.fromiter(cells, object, len(cells))
            for column, cells in columns.items()
        }
        self.connection.register(name, arrays)
        # DuckDB holds on to a replaced view's arrays until the transaction ends.
        for replaced in self._staged_objects.get(name, ()):
            replaced.fill(None)
        self._staged_objects[name] = [array for array in arrays.values() if array.dtype == object]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all of the writes inside, or none. An inner transaction joins the outer one."""
        if self.read_only:
            raise ReadOnlyError(f"{self.path} is open read-only, but this needs to write to it.")
        if self._in_transaction:
            yield
            return
        self.connection.begin()
        self._in_transaction = True
        try:
            yield
            self.connection.commit()
        except BaseException as error:
            with suppress(duckdb.Error):  # A failed commit has rolled back already.
                self.connection.rollback()
            if isinstance(error, duckdb.IOException | duckdb.TransactionException):
                cause = str(error).splitlines()[0]
                raise UserError(f"Could not write {self.path}; nothing changed. {cause}") from error
            raise
        finally:
            self._in_transaction = False

    @contextmanager
    def bounded_memory(self, megabytes_per_thread: int = 225) -> Iterator[None]:
        """DuckDB spills to disk past this limit, unless the user has set their own."""
        if self.memory_limit:
            yield
            return
        limit = f"{megabytes_per_thread * max(self.threads, 2)}MB"
        self.run("database/set_memory_limit", limit=limit)
        self.memory_limit = limit
        try:
            yield
        finally:
            self.memory_limit = None
            with suppress(duckdb.Error):  # It must not hide the error that ended the work.
                self.run("database/reset_memory_limit")

    @contextmanager
    def without_optimizers(self, *names: str) -> Iterator[None]:
        self.run("database/disable_optimizers", names=",".join(names))
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # It must not hide the error that ended the work.
                self.run("database/enable_optimizers")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """DuckDB refuses any write inside."""
        self.run("database/begin_read_only")
        try:
            yield
        finally:
            self.connection.rollback()


def connect(
    path: str | os.PathLike[str] | None = None,
    *,
    read_only: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Database:
    """Open a database, creating it unless `read_only`.

    The default path is `$WSDDB_DB`, else `corpus.duckdb`.
    """
    file = database_path(path)
    if not file.exists():
        if read_only:
            raise no_database(file)
        _open(file, config={"storage_compatibility_version": STORAGE_VERSION}).close()
    db = Database(_open(file, read_only=read_only), file, read_only)
    try:
        _configure(db, threads, memory_limit)
        _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def database_path(path: str | os.PathLike[str] | None) -> Path:
    return Path(path or os.environ.get("WSDDB_DB") or "corpus.duckdb").expanduser()


def no_database(file: Path) -> UserError:
    return UserError(f"There is no database at {file}. Run `wsddb ingest PATH` first.")


def _not_ours(file: Path) -> UserError:
    return UserError(f"{file} is not a wsddb database. Choose another file with --db.")


def _open(file: Path, **options: Any) -> duckdb.DuckDBPyConnection:
    try:
        # Without the prefix, DuckDB would open a CSV or SQLite file too, as something else.
        return duckdb.connect(f"duckdb:{file.absolute()}", **options)
    except (duckdb.IOException, duckdb.ConnectionException, duckdb.SerializationException) as error:
        cause = str(error).splitlines()[0]
        if "lock" in cause.split(str(file))[0] or isinstance(error, duckdb.ConnectionException):
            message = f"{file} is in use by another program. Close that, or wait, and try again."
            raise UserError(message) from error
        if "not a valid DuckDB" in cause:
            raise _not_ours(file) from error
        raise UserError(f"Could not open {file}. {cause}") from error


def _configure(db: Database, threads: int | None, memory_limit: str | None) -> None:
    if threads is not None and threads < 1:
        raise UserError("--threads must be at least 1.")
    if threads:
        db.run("database/set_threads", threads=threads)
    if memory_limit:
        try:
            db.run("database/set_memory_limit", limit=memory_limit)
        except (duckdb.ParserException, duckdb.InvalidInputException) as error:
            raise UserError(f"--memory-limit takes a size like 2GB, not {memory_limit}.") from error
    [(db.threads, spill_folder)] = db.rows("database/prepare")
    db.memory_limit = memory_limit
    if spill_folder.startswith("duckdb:"):  # DuckDB takes the prefix for part of the path.
        db.run("database/set_spill_folder", folder=spill_folder.removeprefix("duckdb:"))


def _schema_version(db: Database) -> int:
    try:
        return int(db.value("database/schema_version"))
    except duckdb.CatalogException:
        if db.value("database/count_tables"):
            raise _not_ours(db.path) from None
        return 0


def _migrate(db: Database) -> None:
    version, steps = _schema_version(db), migrations()
    if version > len(steps):
        raise UserError(f"{db.path} was written by a newer wsddb. Upgrade wsddb to open it.")
    if version < len(steps):
        with db.transaction():
            for step in steps[version:]:
                db.connection.execute(step.read_text("utf-8"))
            db.run("database/set_schema_version", version=len(steps))
