"""Verbs, adjectives and adverbs that enter the same relations with the same words."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wsddb.arrays import Floats, Ints, unit
from wsddb.corpus.scope import sentence_ranges
from wsddb.corpus.vocabulary import CLASS_NAMES, Lemma
from wsddb.errors import UserError
from wsddb.search.relations import MODIFIERS, ensure_relations
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.settings import SETTINGS

SQL = Queries(__name__)

_SENTENCES_AT_ONCE = 1_200_000


class Profiles:
    """A unit vector for each of the commonest words of one class."""

    def __init__(self, db: Database, word_class: str) -> None:
        model = models.Model(f"similar {CLASS_NAMES[word_class]}s")

        def read() -> tuple[Ints, Floats]:
            stored = models.load(db, model)
            return stored["words"], unit(stored["vectors"].astype(np.float32))

        def build() -> None:
            with db.transaction():
                words, vectors = _learn(db, word_class)
                models.save(
                    db, model, {}, {"words": words, "vectors": models.quantised(vectors)[1]}
                )

        self.words, self.vectors = models.read_or_build(models.is_current(db, model), read, build)

    @cached_property
    def row_of(self) -> dict[int, int]:
        return dict(zip(self.words.tolist(), range(len(self.words)), strict=True))

    def of(self, lemmas: Sequence[Lemma]) -> Floats:
        for lemma in lemmas:
            if lemma.id not in self.row_of:
                raise UserError(f"There is too little data on `{lemma.text}`. Add more text.")
        return self.vectors[[self.row_of[lemma.id] for lemma in lemmas]]


def _learn(db: Database, word_class: str) -> tuple[Ints, Floats]:
    from scipy import sparse  # slow to import

    from wsddb import algebra

    ensure_relations(db)
    with db.bounded_memory(), db.progress(f"Comparing {CLASS_NAMES[word_class]}s", None):
        more = db.table(SQL.no_counts)
        for bounds in sentence_ranges(db, _SENTENCES_AT_ONCE) if word_class in MODIFIERS else ():
            more = db.table(SQL.with_modifiers, counts=more, **bounds)
        limits = {"words": SETTINGS.most_profiles, "slots": SETTINGS.most_slots}
        found = db.arrays(SQL.cells, more=more, word_class=word_class, **limits)
    words, rows = np.unique(found["lemma_id"], return_inverse=True)
    slots, columns = np.unique(found["slot"], return_inverse=True)
    if min(len(words), len(slots)) < 2:
        raise UserError(f"Too few {CLASS_NAMES[word_class]}s share contexts. Add more text.")
    counts = np.log1p(found["frequency"].astype(np.float32))
    cells = sparse.csr_array((counts, (rows, columns)), (len(words), len(slots)))
    left, values, _ = algebra.svd(algebra.ppmi(cells), min(SETTINGS.profile_size, *cells.shape), 4)
    return words, unit(left * values**SETTINGS.profile_power)
