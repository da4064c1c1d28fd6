"""Give the keys that readers deliver their ids, and store the types and lemmas that are new."""

import numpy as np

from wsddb.arrays import Ints
from wsddb.ingest.numbering import Numbering
from wsddb.language.spans import Text
from wsddb.store.arrow import arrow, streamed
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Keys:
    """Those of several batches. They are numbered as they come, while workers are still reading."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._numbers: list[Ints] = []  # for each batch
        self._unnumbered: list[bytes] = []
        self._unnumbered_bytes = 0

    def add(self, lines: bytes) -> None:
        self._unnumbered.append(lines)
        self._unnumbered_bytes += len(lines)
        # Numbering sweeps all the keys so far, so small batches wait for company.
        if self._unnumbered_bytes > 24 * len(self._numbering):
            self._number()

    def _number(self) -> None:
        text = Text(self._unnumbered)
        distinct, places = text.distinct_in_arrow(text.lines())
        numbers = self._numbering.add(distinct)[0].take(places)
        self._numbers += np.split(numbers, np.searchsorted(text.newlines, text.part_offsets[1:-1]))
        self._unnumbered, self._unnumbered_bytes = [], 0

    def store(self, db: Database) -> list[Ints]:
        """For each batch, the id of each of its types."""
        if self._unnumbered:
            self._number()
        keys = self._numbering.strings
        numbered = streamed(db, place=arrow(np.arange(len(keys), dtype=np.int32)), key=keys)
        type_ids = stored_types(db, numbered, len(keys))
        return [type_ids.take(numbers) for numbers in self._numbers]


def stored_types(db: Database, keys: Table, size: int) -> Ints:
    """The type of each `key` by its `place`, from 0 to `size`. New types and lemmas are added."""
    keyed = db.table(SQL.keyed, keys=keys)
    found = db.arrays(SQL.found, keyed=keyed)
    type_ids = np.zeros(size, np.int32)
    type_ids[found["place"]] = found["type_id"]
    if len(new := np.flatnonzero(type_ids < 0)):
        type_ids[new] = db.value(SQL.count) + np.arange(1, len(new) + 1)
        ids = streamed(db, place=arrow(new.astype(np.int32)), type_id=arrow(type_ids[new]))
        db.run(SQL.add, keyed=keyed, ids=ids)
    return type_ids
