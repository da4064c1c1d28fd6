"""The words in a window round a word or a query, with their association scores."""

from typing import TYPE_CHECKING, NamedTuple

from wsddb.corpus.counts import counts_in, lemmas_in
from wsddb.corpus.scope import Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.search.memory import room_for
from wsddb.search.windows import Window, words_around
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

if TYPE_CHECKING:
    from wsddb.corpus.matches import Matches

SQL = Queries(__name__)

SCORES = ("log_dice", "mi", "t_score", "log_likelihood", "frequency")
PAIRED = ("NOUN", "ADV")  # the classes whose pairs with verbs are stored


class Cooccurrences(NamedTuple):
    pairs: Table  # collocate_id, frequency
    lemmas: Table  # lemma_id, frequency; a frequency is the sum of its rows
    frequency: int  # of the word or query
    words: int
    # The like of `lemmas` that log-likelihood sets the pairs against, and its total.
    sample: Table
    sample_size: int


def of_verb(db: Database, verb: Lemma, scope: Scope) -> Cooccurrences:
    """The paper's pairs, set against those of all verbs."""
    counts = counts_in(db, scope)
    [(frequency, size)] = db.rows(SQL.totals, verb=verb.id, **counts._asdict())
    own = db.table(SQL.pairs_of_verb, pairs=counts.pairs, verb=verb.id)
    return Cooccurrences(own, counts.lemmas, frequency, counts.words, counts.pairs, size)


def of_matches(db: Database, matches: "Matches", scope: Scope, window: Window) -> Cooccurrences:
    """A word in two windows counts once, and the windows are set against the rest of the text."""
    pairs = db.table(SQL.no_pairs)
    with room_for(db, len(matches)):
        for piece in matches.pieces():
            pairs = db.table(SQL.with_pairs_in, pairs=pairs, words=words_around(db, piece, window))
    lemmas, words = lemmas_in(db, scope)
    sample = db.table(SQL.as_collocates, lemmas=lemmas, pairs=pairs)
    return Cooccurrences(pairs, lemmas, len(matches), words, sample, words)


def scored(
    db: Database,
    found: Cooccurrences,
    classes: list[str] | None,
    *,
    min_count: int,
    min_mi: float | None,
    sort: str,
    limit: int | None,
) -> Result:
    if sort not in SCORES:
        raise UserError(f"--sort is one of {', '.join(SCORES)}.")
    options = {"min_count": min_count, "min_mi": min_mi, "sort": sort, "limit": limit or None}
    return db.result(SQL.scored, **found._asdict(), classes=classes, **options)
