"""The stored thesaurus, as its uses need it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.vocabulary import Lemma, find_lemmas
from wsddb.errors import UserError
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.runs import MODEL, SLOTS, WORDS, Runs

SQL = Queries(__name__)

_ARRAYS = "bounds prior nouns noun_shares slots arcs mean projection scales vectors".split()
SLOT_FEATURES = ("object", "subject", "prep_object", "adjective", "compound", "conjunct")


def slot_key(word: int, feature: str, marker: int = 0) -> int:
    """As _store.slot_key."""
    return (
        (word << 32)
        + (marker << 4)
        + 2 * (SLOT_FEATURES.index(feature) + 1)
        + (feature == "adjective")
    )


def _read(db: Database) -> dict[str, NDArray[Any]]:
    arrays = models.load(db, MODEL)
    if any(name not in arrays for name in _ARRAYS):
        raise models.ShapeError("the thesaurus lacks some of its arrays")
    # One row of each kind shows whether the rows are of the right size.
    models.load_vectors(db, WORDS, arrays["nouns"][:1], len(arrays["prior"]))
    models.load_vectors(db, SLOTS, np.zeros(1, int), int(arrays["bounds"][-2]))
    return arrays


def _train(db: Database, settings: dict[str, Any]) -> None:
    from wsddb.thesaurus.learning.training import train_thesaurus  # SciPy is slow to import.

    train_thesaurus(db, **settings)


class Thesaurus:
    """Its arrays by name, and only those words' and slots' rows that a question needs."""

    def __init__(self, db: Database) -> None:
        is_current, settings = models.state(db, MODEL)
        self.db = db
        self._arrays = models.read_or_build(
            is_current, lambda: _read(db), lambda: _train(db, settings)
        )
        self.runs = Runs(self["bounds"], self["prior"])
        self.slot_classes = int(self.runs.bounds[-2])

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._arrays[name]

    @cached_property
    def noun_number(self) -> dict[int, int]:
        return dict(zip(self["nouns"].tolist(), range(len(self["nouns"])), strict=True))

    def class_names(self) -> dict[int, str]:
        return dict(self.db.rows(SQL.class_names))

    def nouns(self, words: Sequence[str]) -> list[Lemma]:
        lemmas = find_lemmas(self.db, words, "NOUN")
        self.check_known(lemmas)
        return lemmas

    def check_known(self, lemmas: Sequence[Lemma]) -> None:
        for lemma in lemmas:
            if lemma.id not in self.noun_number:
                raise UserError(
                    f"The thesaurus has too little data on `{lemma.text}`. Add more text."
                )

    def _rows(self, model: models.Model, codes: Ints, size: int) -> Floats:
        found, roots = models.load_vectors(self.db, model, np.unique(codes), size)
        rows = np.zeros((len(codes), size), np.float32)
        known: Bools = np.isin(codes, found)
        rows[known] = np.square(roots)[np.searchsorted(found, codes[known])]
        return self.runs.normalised(rows)

    def memberships(self, lemmas: Sequence[int] | Ints) -> Floats:
        """P(class | word) in each run; zeros where a run lacks the word."""
        return self._rows(WORDS, np.array(lemmas, int), len(self.runs.prior))

    def selections(self, keys: Sequence[int]) -> Floats:
        """P(class | slot) in each run on slots; zeros for an unknown slot."""
        slots, wanted = self["slots"], np.array(keys, np.int64)
        places = np.searchsorted(slots, wanted)
        return self._rows(
            SLOTS,
            np.where(slots.take(places, mode="clip") == wanted, places, -1),
            self.slot_classes,
        )
