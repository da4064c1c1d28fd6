"""Between NumPy, Arrow and DuckDB. Arrow's own converters would import pandas, which is slow."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pyarrow

from wsddb.arrays import Bools, Ints, offsets

if TYPE_CHECKING:  # Workers do without DuckDB.
    from wsddb.store.database import Database, Table
    from wsddb.store.queries import Query

_ROW_GROUP = 122_880


def arrow(values: Ints | Bools) -> pyarrow.Array:
    cells = np.packbits(values, bitorder="little") if values.dtype == bool else values
    buffers = [None, pyarrow.py_buffer(np.ascontiguousarray(cells))]
    return pyarrow.Array.from_buffers(pyarrow.from_numpy_dtype(values.dtype), len(values), buffers)


def integers(array: pyarrow.Array) -> Ints:
    """It must have no nulls."""
    return cast(Ints, np.from_dlpack(array))


def arrow_lists(items: pyarrow.Array, starts: Ints) -> pyarrow.Array:
    buffers = [None, pyarrow.py_buffer(starts.astype(np.int32))]
    list_type = pyarrow.list_(items.type)
    return pyarrow.Array.from_buffers(list_type, len(starts) - 1, buffers, children=[items])


def arrow_lines(text: bytes) -> pyarrow.Array:
    """Each line, without its newline."""
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    starts = np.insert(ends - np.arange(len(ends)), 0, 0).astype(np.int32)
    buffers = [None, *map(pyarrow.py_buffer, (starts, text.replace(b"\n", b"")))]
    return pyarrow.Array.from_buffers(pyarrow.string(), len(ends), buffers)


def arrow_strings(texts: Iterable[str]) -> pyarrow.Array:
    encoded = [*map(str.encode, texts)]
    starts = offsets(np.fromiter(map(len, encoded), int, len(encoded))).astype(np.int32)
    buffers = [None, *map(pyarrow.py_buffer, (starts, b"".join(encoded)))]
    return pyarrow.Array.from_buffers(pyarrow.string(), len(encoded), buffers)


def fetched(db: "Database", query: "Query", **values: Any) -> pyarrow.Table:
    answer = db.table(query, **values)
    return db.connection.table(answer.name).to_arrow_table()


def streamed(db: "Database", **columns: pyarrow.Array) -> "Table":
    """For one query. DuckDB holds a table until the transaction ends, but a stream is used up."""
    table = pyarrow.Table.from_arrays([*columns.values()], [*columns])
    # It would write smaller pieces once and then again joined, leaving holes in the file.
    pieces = table.to_batches(_ROW_GROUP)
    stream = (pieces.pop(0) for _ in range(len(pieces)))
    return db.staged(pyarrow.RecordBatchReader.from_batches(table.schema, stream))
