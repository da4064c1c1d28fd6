"""What the thesaurus is set against: the same counts, with no classes."""

from scipy import sparse

from wsddb import algebra
from wsddb.arrays import Floats
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.thesaurus.learning.counts import Counts, slot_counts
from wsddb.thesaurus.runs import MODEL
from wsddb.thesaurus.settings import SETTINGS

_SVD_DIMENSIONS = 300


def counts_of_thesaurus(db: Database) -> Counts:
    return slot_counts(db, models.state(db, MODEL)[1].get("nouns", SETTINGS.most_words))


def ppmi_svd(cells: sparse.csr_array) -> tuple[Floats, Floats, Floats]:
    return algebra.svd(algebra.ppmi(cells), min(_SVD_DIMENSIONS, *cells.shape), rounds=4)
