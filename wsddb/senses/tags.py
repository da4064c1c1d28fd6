"""Read a word's stored tags."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.headwords import Headword
from wsddb.corpus.matches import Matches
from wsddb.lexicon.loading import entry_of
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@dataclass(frozen=True)
class Tags:
    """In the order of the corpus."""

    matches: Matches
    sense: Ints  # places in `names` and `ids`
    confidence: Floats
    names: list[str]
    ids: list[int]
    chosen: str | None  # the name of the sense that was asked for

    def __getitem__(self, rows: Any) -> "Tags":
        own = self.matches[rows], self.sense[rows], self.confidence[rows]
        return Tags(*own, self.names, self.ids, self.chosen)


def tags_of(db: Database, headword: Headword, sense: str | None = None) -> Tags:
    """Brought up to date first. `sense` is a name or a number, and takes in its subsenses."""
    entry = entry_of(db, headword)
    chosen, ids = None if sense is None else entry.sense_named(sense), [s.id for s in entry.senses]
    ensure_tagged(db, [headword])
    wanted = list(entry.within(chosen.id)) if chosen else ids
    found = db.arrays(SQL.tags, basis=entry.basis, senses=wanted)
    matches = Matches(found["sentence_id"], found["position"], found["position"])
    order = np.argsort(ids)
    places = order[np.searchsorted(ids, found["sense_id"], sorter=order)]
    return Tags(matches, places, found["confidence"], entry.names, ids, chosen and chosen.name)
