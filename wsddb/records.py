"""Tables that users hand to a command, as a file or as dictionaries."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from wsddb.spreadsheets import unguarded

Table = str | os.PathLike[str] | Iterable[Mapping[str, Any]]


def records_of(table: Table, needed: list[str], encoding: str) -> Iterable[Mapping[str, Any]]:
    """A file must have the `needed` columns, and loses the guards that our exports add."""
    if not isinstance(table, str | os.PathLike):
        return table
    from wsddb.corpus.tables import read_table

    return [
        {k: unguarded(v) for k, v in row.items()} for row in read_table(table, needed, encoding)
    ]
