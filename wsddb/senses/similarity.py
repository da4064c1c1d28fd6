"""`similar`, by whichever method suits the word."""

from collections.abc import Sequence

from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.methods.pvn.vectors import Settings, similar_by_deviation
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.thesaurus.similarity import similar_nouns, similar_pairs


def similar(
    db: Database,
    word: str | None = None,
    other: str | None = None,
    *,
    given: Sequence[str] = (),
    table: Records | None = None,
    method: str = "thesaurus",
    limit: int | None = 10,
    min_count: int = Settings.min_count,
    min_mi: float = Settings.min_mi,
    adverbs: bool = False,
    encoding: str = "utf-8",
) -> Result:
    """A noun's neighbours, the similarity of two nouns, or that of each pair in a table."""
    given = [given] if isinstance(given, str) else given
    if (word is None) == (table is None):
        raise UserError("Give a word, or a table with --input.")
    if method == "deviation" and word and not (other or given):
        return similar_by_deviation(db, word, Settings(min_count, min_mi, adverbs=adverbs), limit)
    if method != "thesaurus" or adverbs:
        raise UserError(
            "--method is `thesaurus`, or `deviation` for the neighbours of one noun or adverb."
        )
    if table is not None:
        return similar_pairs(db, table, given, encoding)
    return similar_nouns(db, word or "", other, given, limit)
