"""Stretches of text that a search found. Concordances, counts and collocates all take these."""

from dataclasses import dataclass
from typing import Any

from wsddb.arrays import Ints
from wsddb.store.database import Database, Table


@dataclass(frozen=True)
class Matches:
    sentence: Ints
    first: Ints  # positions, from 1
    last: Ints

    def __len__(self) -> int:
        return len(self.sentence)

    def __getitem__(self, rows: Any) -> "Matches":
        return Matches(self.sentence[rows], self.first[rows], self.last[rows])

    def table(self, db: Database, **more: Any) -> Table:
        """With the columns sentence_id, first, last, and any more."""
        return db.staged(
            {"sentence_id": self.sentence, "first": self.first, "last": self.last, **more}
        )
