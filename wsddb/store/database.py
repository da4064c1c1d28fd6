"""An open database: named queries, tables as values, and transactions."""

import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from wsddb.errors import ReadOnlyError, UserError, WriteWanted
from wsddb.results import Result
from wsddb.store.queries import Queries, Query

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from wsddb.scheduler import Scheduler

SQL = Queries(__name__)

Advance = Callable[[float], None]
Progress = Callable[[str, float | None], AbstractContextManager[Advance]]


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


@dataclass(frozen=True)
class Table:
    """Rows that DuckDB holds. A query that is given `rows=table` reads `query_table($rows)`.

    One that the database made lasts for as long as Python refers to it.
    """

    name: str


class Database:
    """A connection to one wsddb file; make it with `connect`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, path: Path, read_only: bool) -> None:
        self.connection = connection
        self.path = path
        self.read_only = read_only
        self.can_reopen = False  # Its owner handles `WriteWanted`.
        self.threads = 1
        self.memory_limit: str | None = None
        self.scheduler: Scheduler | None = None
        self.progress: Progress = _silent
        self.trace: Callable[[str], None] | None = None
        self._in_transaction = False
        self._table_numbers = count(1)
        self._releases: list[Callable[[], object]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    @property
    def corpus(self) -> Corpus:
        return Corpus(**self.result(SQL.corpus)[0])

    def run(self, query: Query, /, **values: Any) -> duckdb.DuckDBPyConnection:
        """Run each of the query's statements, binding the `$values` that it names."""
        if self.trace:
            self.trace(f"-- {query.name}\n{query.text}")
        while self._releases:
            self._releases.pop()()
        bound = {key: own.name if isinstance(own, Table) else own for key, own in values.items()}
        with self.watching_for_damage():
            for statement in self.connection.extract_statements(query.text):
                named = {name: bound[name] for name in statement.named_parameters}
                self.connection.execute(statement, named)
        return self.connection

    def rows(self, query: Query, /, **values: Any) -> list[tuple[Any, ...]]:
        with self.watching_for_damage():
            return self.run(query, **values).fetchall()

    def value(self, query: Query, /, **values: Any) -> Any:
        """The first cell of the answer, or None if it has no row."""
        rows = self.rows(query, **values)
        return rows[0][0] if rows else None

    def result(self, query: Query, /, **values: Any) -> Result:
        rows = self.rows(query, **values)
        return Result([column[0] for column in self.connection.description], rows)

    def arrays(self, query: Query, /, **values: Any) -> "dict[str, NDArray[Any]]":
        with self.watching_for_damage():
            return self.run(query, **values).fetchnumpy()

    def table(self, query: Query, /, **values: Any) -> Table:
        """The answer to one SELECT, left in DuckDB for other queries to take."""
        name = f"answer_{next(self._table_numbers)}"
        self.run(query._replace(text=SQL.keep.text.format(name=name, query=query.text)), **values)
        connection = self.connection
        return self._owned(name, lambda: connection.execute(SQL.drop.text.format(name=name)))

    def staged(self, columns: "Mapping[str, Sequence[Any] | NDArray[Any]] | Any") -> Table:
        """Columns, or an Arrow table or stream, as a table. Arrays are not copied."""
        objects = []
        if isinstance(columns, Mapping):
            import numpy as np

            objects = [
                (column, np.fromiter(cells, object, len(cells)))
                for column, cells in columns.items()
                if not isinstance(cells, np.ndarray)
            ]
            arrays = {**columns, **dict(objects)}
            columns = {column: np.ascontiguousarray(cells) for column, cells in arrays.items()}
        name, connection = f"given_{next(self._table_numbers)}", self.connection
        connection.register(name, columns)

        def release() -> None:
            connection.unregister(name)
            for _, cells in objects:  # DuckDB holds on to them until the transaction ends.
                cells.fill(None)

        return self._owned(name, release)

    def staged_rows(self, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
        """There must be a row, since the columns take their types from the cells."""
        return self.staged(dict(zip(names, zip(*rows, strict=True), strict=True)))

    def _owned(self, name: str, release: Callable[[], object]) -> Table:
        # Only queued: a statement now would cancel whatever answer is being fetched.
        weakref.finalize(table := Table(name), self._releases.append, release)
        return table

    @contextmanager
    def watching_for_damage(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            if "Corrupt database file" in str(error):
                raise damaged(self.path) from error
            raise

    def check_writable(self) -> None:
        if self.read_only:
            raise ReadOnlyError(f"{self.path} is open read-only, but this needs to write to it.")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all of the writes inside, or none. An inner transaction joins the outer one."""
        self.check_writable()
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

    def ask_to_write(self) -> bool:
        """For a write that is useful but not needed: whether it can be made."""
        if self.read_only and self.can_reopen:
            raise WriteWanted
        return not self.read_only

    def limit_memory(self, limit: str) -> None:
        self.run(SQL.set_memory_limit, limit=limit)
        self.memory_limit = limit

    @contextmanager
    def bounded_memory(self, megabytes_per_thread: int = 225) -> Iterator[None]:
        """DuckDB spills to disk past this limit, unless the user has set their own."""
        if self.memory_limit:
            yield
            return
        self.limit_memory(f"{megabytes_per_thread * max(self.threads, 2)}MB")
        try:
            yield
        finally:
            self.memory_limit = None
            with suppress(duckdb.Error):  # It must not hide the error that ended the work.
                self.run(SQL.reset_memory_limit)

    @contextmanager
    def spread_over(self, address: str | None) -> Iterator[None]:
        """Neural encoders run on this Dask scheduler's workers, in place of `threads` here."""
        if not address:
            yield
            return
        from wsddb.scheduler import scheduler_at

        with scheduler_at(address) as self.scheduler:
            try:
                yield
            finally:
                self.scheduler = None

    @contextmanager
    def without_optimizers(self, *names: str) -> Iterator[None]:
        self.run(SQL.disable_optimizers, names=",".join(names))
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # It must not hide the error that ended the work.
                self.run(SQL.enable_optimizers)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """DuckDB refuses any write inside."""
        self.run(SQL.begin_read_only)
        try:
            yield
        finally:
            self.connection.rollback()


def damaged(file: Path) -> UserError:
    return UserError(f"{file} is damaged. Restore a copy, or ingest the texts into a new file.")
