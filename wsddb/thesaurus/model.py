"""The stored thesaurus, as its uses need it.

It is several runs of EM side by side, since their errors differ: some on slots, of which the first
has the classes that users see, and the last on neighbouring words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.vocabulary import Lemma, find_lemmas
from wsddb.errors import UserError
from wsddb.store import models
from wsddb.store.database import Database

MODEL, WORDS, SLOTS = map(models.Model, ("thesaurus", "thesaurus words", "thesaurus slots"))
SLOT_FEATURES = ("object", "subject", "prep_object", "adjective", "compound", "conjunct")


def slot_key(word: int, feature: str, marker: int = 0) -> int:
    """As _store.slot_key."""
    return (
        (word << 32)
        + (marker << 4)
        + 2 * (SLOT_FEATURES.index(feature) + 1)
        + (feature == "adjective")
    )


def ensure_thesaurus(db: Database) -> None:
    is_current, settings = models.state(db, MODEL)
    if not is_current:
        from wsddb.thesaurus.training import train_thesaurus

        train_thesaurus(db, **settings)


@dataclass(frozen=True)
class Runs:
    """What the runs know of their leaf classes, end to end."""

    bounds: Ints  # (runs + 1,)
    prior: Floats  # (classes,) pi

    @property
    def spans(self) -> list[slice]:
        return [slice(*pair) for pair in pairwise(self.bounds.tolist())]

    def normalised(self, weights: Floats) -> Floats:
        """Each run's part of each row sums to 1, or stays 0."""
        parts = [weights[..., span] for span in self.spans if span.start < weights.shape[-1]]
        return np.concatenate(
            [p / p.sum(axis=-1, keepdims=True).clip(1e-12) for p in parts], axis=-1
        )


class Thesaurus:
    """Its arrays by name, and only those words' and slots' rows that a question needs."""

    def __init__(self, db: Database) -> None:
        ensure_thesaurus(db)
        self.db = db
        self._arrays = models.load(db, MODEL)
        self.runs = Runs(self["bounds"], self["prior"])
        self.slot_classes = int(self.runs.bounds[-2])

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._arrays[name]

    @cached_property
    def noun_number(self) -> dict[int, int]:
        return dict(zip(self["nouns"].tolist(), range(len(self["nouns"])), strict=True))

    def nouns(self, words: Sequence[str]) -> list[Lemma]:
        lemmas = find_lemmas(self.db, words, "NOUN")
        for lemma in lemmas:
            if lemma.id not in self.noun_number:
                raise UserError(
                    f"The thesaurus has too little data on `{lemma.text}`. Add more text."
                )
        return lemmas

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
