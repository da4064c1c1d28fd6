"""The nouns and adverbs in a verb's window, with their association scores."""

from wsddb.corpus.chosen import choose_counts
from wsddb.corpus.vocabulary import find_verb
from wsddb.errors import UserError
from wsddb.results import Result, counted
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SCORES = ("log_dice", "mi", "t_score", "log_likelihood", "frequency")


def collocates(
    db: Database,
    verb: str,
    *,
    adverbs: bool = False,
    min_count: int = 1,
    min_mi: float | None = None,
    sort: str = "log_dice",
    limit: int | None = 20,
    where: str | None = None,
) -> Result:
    """The verb's strongest collocates; `limit` 0 or None gives them all."""
    if sort not in SCORES:
        raise UserError(f"--sort is one of {', '.join(SCORES)}.")
    lemma = find_verb(db, verb)
    choose_counts(db, where)
    found = db.result(
        SQL.collocates,
        verb=lemma.id,
        name=lemma.text,
        word_class="ADV" if adverbs else "NOUN",
        min_count=min_count,
        min_mi=min_mi,
        sort=sort,
        limit=limit or None,
    )
    title = f"{'Adverbs' if adverbs else 'Nouns'} with {lemma.text}"
    if found:
        first = found[0]
        note = (
            f"{len(found):,} of {counted(first['total'], 'collocate')}. "
            f"f({lemma.text}) = {first['verb_frequency']:,}; N = {first['words']:,}."
        )
    else:
        note = "None. Lower --min-count or --min-mi, or add more text."
    return found.without("total", "words").described(title, note)
