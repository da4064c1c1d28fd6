"""The uses of one lemma, which need no pattern."""

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import WHOLE, Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.search.matching.attributes import sentences_in
from wsddb.store.database import Database
from wsddb.store.queries import Queries, Query

SQL = Queries(__name__)


def uses_of(db: Database, lemma: Lemma, scope: Scope = WHOLE) -> Matches:
    return _places(db, SQL.uses, lemma=lemma.id, documents=scope.documents)


def first_uses(db: Database, lemma: Lemma, limit: int) -> Matches:
    """These need not read the whole corpus."""
    types = db.value(SQL.types_of_word, lemma=lemma.id)
    return _places(db, SQL.first_uses, types=types, limit=limit)


def _places(db: Database, query: Query, **values: object) -> Matches:
    found = db.arrays(query, **values)
    return Matches(found["sentence_id"], found["position"], found["position"])


def within(db: Database, matches: Matches, scope: Scope) -> Ints:
    """The rows of the matches that are in these documents."""
    sentences = sentences_in(db, scope)
    rows = np.arange(len(matches))
    return rows if sentences is None else rows[np.isin(matches.sentence, sentences)]
