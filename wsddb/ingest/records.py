"""Tables that users hand to a command, as a file or as dictionaries."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wsddb.spreadsheets import unguarded

Records = str | os.PathLike[str] | Iterable[Mapping[str, Any]]


def records_of(table: Records, needed: Sequence[str], encoding: str) -> Iterable[Mapping[str, Any]]:
    """A file must have the `needed` columns, and loses the guards that our exports add."""
    if not isinstance(table, str | os.PathLike):
        return table
    from wsddb.ingest.tables import read_table

    return [
        {k: unguarded(v) for k, v in row.items()} for row in read_table(table, needed, encoding)
    ]
