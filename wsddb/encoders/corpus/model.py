"""The context model, which says what other words of its class could stand in a word's place.

A use is the sum of its features' vectors. The first part of the sum, h, gives h . U[a], which is
like the PMI of word a with this context. The rest says what the words nearby are about.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsddb.arrays import Floats, Ints, unit
from wsddb.corpus.features import feature_codes
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoded
from wsddb.store import models
from wsddb.store.database import Database

MEMBER_SIZE, MEMBERS, TOPIC_SIZE = 96, 2, 64
SUBSTITUTE_SIZE = MEMBER_SIZE * MEMBERS
SIZE = SUBSTITUTE_SIZE + TOPIC_SIZE
TOPIC_WEIGHT = 0.6
# For a sentence or two, neither a look-up table nor importing SciPy would pay.
_FEW_FEATURES = 2000


@dataclass(frozen=True)
class FeatureVectors:
    codes: Ints  # (features,) ascending
    vectors: Floats  # (features, SIZE)

    def rows(self, codes: Ints) -> Ints:
        """-1 for a feature with no vector."""
        if len(self.codes) > _FEW_FEATURES:
            return self._row_of_code.take(codes, mode="clip")
        rows = np.searchsorted(self.codes, codes)
        return np.where(np.append(self.codes, -1)[rows] == codes, rows, -1)

    @cached_property
    def _row_of_code(self) -> Ints:
        rows = np.full(self.codes[-1] + 2, -1, np.int32)
        rows[self.codes] = np.arange(len(self.codes))
        return rows

    def _each(self, codes: Ints) -> Floats:
        """The vector of each code, or zeros."""
        rows = self.rows(codes)
        vectors = np.zeros((*codes.shape, SIZE), np.float32)
        vectors[rows >= 0] = self.vectors[rows[rows >= 0]]
        return vectors

    def sums(self, codes: Ints, weights: Floats) -> Floats:
        """(rows, SIZE): the weighted sum of each row's features' vectors."""
        if max(codes.size, len(self.codes)) <= _FEW_FEATURES:
            return (self._each(codes) * weights[..., None]).sum(axis=1)  # type: ignore[no-any-return]
        from wsddb.algebra import bags

        found: Floats = bags(self.rows(codes), weights, len(self.codes)) @ self.vectors
        return found

    def of_uses(self, features: Ints) -> Floats:
        return self.sums(feature_codes(features), np.ones(1, np.float32))


@dataclass(frozen=True)
class Words:
    ids: Ints  # (words,)
    names: list[str]
    counts: Ints
    vectors: Floats  # (words, SUBSTITUTE_SIZE), U

    @cached_property
    def number(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def directions(self) -> Floats:
        return unit(self.vectors)


@dataclass(frozen=True)
class ContextModel:
    features: FeatureVectors
    words: Words

    def encode(self, uses: Uses) -> Encoded:
        vectors = self.features.of_uses(uses.features)
        return Encoded(directions(vectors), vectors, uses.features)


def block_scales(uses: Floats) -> Floats:
    """(uses, 2): what each part of each vector is multiplied by in `directions`."""
    parts = uses[:, :SUBSTITUTE_SIZE], uses[:, SUBSTITUTE_SIZE:]
    lengths = np.sqrt(np.stack([np.einsum("ij,ij->i", part, part) for part in parts], axis=1))
    weights = unit(np.array([1, TOPIC_WEIGHT], np.float32))
    scales: Floats = weights / np.maximum(lengths, 1e-6)
    return scales


def directions(uses: Floats, scales: Floats | None = None) -> Floats:
    """Unit vectors in which like uses are near, the two parts having fixed weights."""
    scales = block_scales(uses) if scales is None else scales
    scaled = uses * scales[:, :1]
    np.multiply(uses[:, SUBSTITUTE_SIZE:], scales[:, 1:], out=scaled[:, SUBSTITUTE_SIZE:])
    return scaled


def read_model(db: Database, model: models.Model, codes: Ints | None) -> ContextModel:
    """The stored model, with only these features, or all."""
    stored = models.load(db, model)
    if stored["vectors"].shape[1:] != (SUBSTITUTE_SIZE,):
        raise models.ShapeError("the words' vectors")
    names = stored["names"].tobytes().decode().split("\n")
    words = Words(stored["ids"], names, stored["counts"], stored["vectors"].astype(np.float32))
    return ContextModel(FeatureVectors(*models.load_vectors(db, model, codes, SIZE)), words)
