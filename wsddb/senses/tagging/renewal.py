"""Exemplars whose sentences have left the corpus give way to others of the same sense."""

from collections.abc import Sequence
from dataclasses import replace

from wsddb.corpus.headwords import Headword
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.text.quotes import quotes_at
from wsddb.lexicon import exemplars
from wsddb.lexicon.loading import entries, headword_table
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def renew_exemplars(db: Database, headwords: Sequence[Headword] | None) -> None:
    """From the stored tags. An exemplar stays if its sense has no sure use to take its place."""
    found = db.rows(SQL.successors, wanted=headword_table(db, headwords))
    if not found:
        return
    quotes = quotes_at(db, CORPUS, [row[-2:] for row in found])
    successors = {row[2:5]: quote for row, quote in zip(found, quotes, strict=True) if quote}
    changed = {group for group, *_ in successors}
    renewed = [
        replace(
            group,
            exemplars=[successors.get((group.id, *(q.place or ())), q) for q in group.exemplars],
        )
        for entry in entries(db, {Headword(*row[:2]) for row in found}).values()
        for group in entry.groups
        if group.id in changed
    ]
    exemplars.renew(db, renewed)
