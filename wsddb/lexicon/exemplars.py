"""The sentences that stand for each group. They follow the corpus, and are no part of history."""

from collections.abc import Sequence

from wsddb.lexicon.entry import Group
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

PER_GROUP, LEAST = 12, 3


def add(db: Database, groups: Sequence[Group]) -> None:
    if quotes := [(group.id, quote) for group in groups for quote in group.exemplars]:
        rows = [
            (id, ordinal, own.sentence, own.start, *(own.place or (0, 0)))
            for ordinal, (id, own) in enumerate(quotes)
        ]
        names = "group_id", "ordinal", "sentence", "start", "sentence_id", "position"
        db.run(SQL.add_exemplars, rows=db.staged_rows(names, rows))
    if cues := [(group.id, *cue) for group in groups for cue in group.cues.items()]:
        db.run(SQL.add_cues, rows=db.staged_rows(("group_id", "cue", "count"), cues))


def renew(db: Database, groups: Sequence[Group]) -> None:
    """Give stored groups these exemplars and cues in place of their own."""
    if groups:
        with db.transaction():
            db.run(SQL.clear, groups=db.staged({"group_id": [own.id for own in groups]}))
            add(db, groups)
