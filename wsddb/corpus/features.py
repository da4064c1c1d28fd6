"""The grammatical features of a use, as columns of numbers and as words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Ints
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

# In the order of _store.feature_names; then those that verbs lack, and the nearby words.
KINDS = (
    "object subject indirect particle preposition prep_object complement adverb object_of "
    "object_modifier next second_next previous second_previous frame form object_kind "
    "subject_kind modifier head governor predicate nearby"
).split()
KIND = {name: number for number, name in enumerate(KINDS)}
KIND_OF_COLUMN = np.array([*range(KIND["nearby"]), *[KIND["nearby"]] * 12], np.int32)
HOLDS_A_LEMMA = (KIND["frame"] > KIND_OF_COLUMN) | (KIND["modifier"] <= KIND_OF_COLUMN)
KIND_BITS = 5


class Feature(NamedTuple):
    kind: str
    value: str
    word_class: str | None  # None unless the value is a lemma
    number: int

    @property
    def cue(self) -> str:
        """A spelling that means the same in any database."""
        value = f"{self.value}/{self.word_class}" if self.word_class else self.number
        return f"{self.kind}={value}"


def feature_codes(features: Ints) -> Ints:
    """One number for each feature's kind and value; 0 for none."""
    return (features << KIND_BITS | KIND_OF_COLUMN) * (features > 0)


def describe(db: Database, codes: Iterable[int]) -> dict[int, Feature]:
    wanted = db.staged({"code": np.array(sorted(set(codes) - {0}), np.int32)})
    return {
        code: Feature(*rest) for code, *rest in db.rows(SQL.describe, codes=wanted, kinds=KINDS)
    }


def codes_of(db: Database, cues: Sequence[str]) -> dict[str, int]:
    """The code of each cue whose word this corpus has."""
    return dict(db.rows(SQL.codes_of, cues=db.staged({"cue": cues}), kinds=KINDS))
