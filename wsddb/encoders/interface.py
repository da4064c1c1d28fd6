"""What every encoder offers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.uses import Uses


class Encoded(NamedTuple):
    """A row for each use."""

    points: Floats  # unit vectors, near each other for uses in one sense
    vectors: Floats  # as the encoder made them
    features: Ints

    def at(self, rows: Ints) -> "Encoded":
        return Encoded(self.points[rows], self.vectors[rows], self.features[rows])

    @classmethod
    def joined(cls, pieces: Sequence["Encoded"]) -> "Encoded":
        return cls(*map(np.concatenate, zip(*pieces, strict=True)))


class Encoder(Protocol):
    def encode(self, uses: Uses) -> Encoded: ...
