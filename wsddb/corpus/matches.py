"""Stretches of text that a search found. Concordances, counts and collocates all take these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.places import Place
from wsddb.store.database import Database, Table

IN_A_PIECE = 200_000
POSITION = np.int16  # It holds any sentence's length, and there may be many millions of matches.


def place_arrays(places: Sequence[Place]) -> tuple[Ints, Ints]:
    sentence, position = np.array(places, np.int64).reshape(-1, 2).T
    return sentence, position


def place_keys(sentence: Ints, position: Ints) -> Ints:
    """One number for each token, in the order of the corpus."""
    return sentence.astype(np.int64, copy=False) << 16 | position


@dataclass(frozen=True)
class Matches:
    sentence: Ints
    first: Ints  # positions, from 1
    last: Ints

    def __len__(self) -> int:
        return len(self.sentence)

    def __getitem__(self, rows: Any) -> "Matches":
        return Matches(self.sentence[rows], self.first[rows], self.last[rows])

    @property
    def starts(self) -> Ints:
        return place_keys(self.sentence, self.first)

    @classmethod
    def joined(cls, pieces: Sequence["Matches"]) -> "Matches":
        columns: list[list[Ints]] = [[np.zeros(0, own)] for own in (np.int32, POSITION, POSITION)]
        for piece in pieces:
            for column, own in zip(columns, (piece.sentence, piece.first, piece.last), strict=True):
                column.append(own)
        return cls(*map(np.concatenate, columns))

    def pieces(self) -> Iterator["Matches"]:
        """Of matches in order, for work that must fit in memory. No sentence is in two."""
        cuts = self.sentence.searchsorted(self.sentence[IN_A_PIECE::IN_A_PIECE]).tolist()
        return (self[first:end] for first, end in pairwise([0, *cuts, len(self)]))

    def numbered(self, db: Database) -> Table:
        """As `table`, with a column `row`."""
        return self.table(db, row=np.arange(len(self)))

    def table(self, db: Database, **more: Any) -> Table:
        """With the columns sentence_id, first, last, and any more."""
        return db.staged(
            {"sentence_id": self.sentence, "first": self.first, "last": self.last, **more}
        )
