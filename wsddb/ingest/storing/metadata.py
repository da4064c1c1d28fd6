"""Metadata from a table that describes the corpus's files."""

import json
import unicodedata
from collections.abc import Collection
from functools import cached_property

from wsddb.errors import UserError
from wsddb.ingest.decoding import EncodingError
from wsddb.ingest.sources import PathLike, unpacked_name
from wsddb.ingest.storing.holdings import Holding
from wsddb.ingest.tables import Row, read_table
from wsddb.results import counted
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

Target = tuple[int, str | None]  # a source, and one of its documents or all of them


class Descriptions:
    """A table with a row for each file or document."""

    def __init__(self, db: Database, path: PathLike, encoding: str) -> None:
        self._db, self._path, self._encoding = db, path, encoding

    @cached_property
    def _rows(self) -> list[Row]:
        try:
            return read_table(self._path, [], "utf-8")
        except EncodingError:  # --encoding is named for the texts, which the table need not share.
            return read_table(self._path, [], self._encoding)

    @cached_property
    def _fields_by_cell(self) -> dict[str, dict[str, str]]:
        return {
            _key(cell): _fields(row, column) for row in self._rows for column, cell in row.items()
        }

    @cached_property
    def _stored(self) -> dict[int, dict[str, str]]:
        return dict(self._db.rows(SQL.file_descriptions))

    def tell_apart(self, place: str, original: Holding) -> bool:
        """Whether the table describes a file as something other than the one it is identical to."""
        keys = (key for key in reversed(_keys_of(place)) if key in self._fields_by_cell)
        fields = self._fields_by_cell.get(next(keys, ""), {})
        return not fields.items() <= self._stored.get(original.source_id, {}).items()

    def store(self, sources: Collection[int]) -> str:
        """Match the rows to these sources (all, if none is given). Returns any note."""
        db, path, rows = self._db, self._path, self._rows
        targets = _targets(db, sources)
        columns = list(dict.fromkeys(column for row in rows for column in row))
        matches = {c: sum(_key(row.get(c, "")) in targets for row in rows) for c in columns}
        if not any(matches.values()):
            example = next(iter(targets), "speech.txt")
            raise UserError(f"No column of {path} holds the names of the files, such as {example}.")
        key_column = max(matches, key=matches.__getitem__)
        described: dict[Target, dict[str, str]] = {}
        for row in rows:
            name, fields = row.get(key_column, ""), _fields(row, key_column)
            found = targets.get(_key(name), set())
            if len(found) > 1:
                raise UserError(f"In {path}, `{name}` could be {len(found)} files. Add its folder.")
            if found and described.setdefault(next(iter(found)), fields) != fields:
                raise UserError(f"{path} has two different rows for `{name}`. Keep one.")
        new = db.staged(
            {
                "source_id": [source for source, _ in described],
                "name": [name or "" for _, name in described],
                "metadata": [json.dumps(fields) for fields in described.values()],
            }
        )
        db.run(SQL.store_descriptions, merged=db.table(SQL.merged_descriptions, new=new))
        unmatched = len(rows) - matches[key_column]
        return f"{counted(unmatched, 'row')} of {path} matched no file." if unmatched else ""


def _fields(row: Row, key_column: str) -> dict[str, str]:
    return {
        field: value
        for field, cell in row.items()
        if (value := cell.strip()) and field != key_column
    }


def _keys_of(path: str) -> list[str]:
    """Every way to name a file: with any number of its folders, with or without its suffix."""
    *folders, file = _key(path).split("/")
    unpacked = unpacked_name(file)
    names = dict.fromkeys([file, unpacked, unpacked.rpartition(".")[0] or file])
    depths = range(len(folders), -1, -1)
    return ["/".join([*folders[depth:], name]) for depth in depths for name in names]


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().replace("\\", "/").removeprefix("./")).lower()


def _targets(db: Database, sources: Collection[int]) -> dict[str, set[Target]]:
    targets: dict[str, set[Target]] = {}
    for source_id, path, documents in db.rows(SQL.source_documents):
        if sources and source_id not in sources:
            continue
        for key in _keys_of(path):
            targets.setdefault(key, set()).add((source_id, None))
        for document in documents:
            for key in {_key(document), _key(document.rpartition("#")[2])}:
                if (source_id, None) not in targets.get(key, ()):
                    targets.setdefault(key, set()).add((source_id, document))
    return targets


def define_documents_view(db: Database) -> list[str]:
    """Give `documents` a column for each field, of the narrowest type that fits all its values.

    Returns notes for the user.
    """
    [(statement, ambiguous)] = db.rows(SQL.documents_view)
    db.connection.execute(statement)
    return [
        f"`{field}` stays text: its dates could be day or month first. Write them as 2024-01-31."
        for field in ambiguous or ()
    ]
