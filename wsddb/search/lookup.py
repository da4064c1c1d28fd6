"""The uses of one lemma, which need no pattern."""

from wsddb.arrays import Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import CORPUS, WHOLE, Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.search import rare_words
from wsddb.search.memory import room_for
from wsddb.search.rare_words import Rare, sentences_with
from wsddb.store.database import Database
from wsddb.store.queries import Queries, Query

SQL = Queries(__name__)

_MANY_TIMES = 25


def uses_of(db: Database, lemma: Lemma, scope: Scope = WHOLE) -> Matches:
    types, share = _types_of(db, lemma), lemma.frequency / max(db.corpus.words, 1)
    is_rare = share < rare_words.RARE
    sentences = sentences_with(db, Rare(types, share)) if is_rare else CORPUS.sentences
    wanted = db.staged({"type_id": types})
    with room_for(db, lemma.frequency):
        return _places(db, SQL.uses, sentences=sentences, types=wanted, documents=scope.documents)


def first_uses(db: Database, lemma: Lemma, limit: int) -> Matches:
    """Those of a common word need not read the whole corpus."""
    if lemma.frequency < _MANY_TIMES * limit:
        return uses_of(db, lemma)[:limit]
    return _places(db, SQL.first_uses, types=_types_of(db, lemma).tolist(), limit=limit)


def _types_of(db: Database, lemma: Lemma) -> Ints:
    return db.arrays(SQL.types_of_word, lemma=lemma.id)["type_id"]


def _places(db: Database, query: Query, **values: object) -> Matches:
    found = db.arrays(query, **values)
    return Matches(found["sentence_id"], found["position"], found["position"])
