"""Read a word's stored tags."""

from dataclasses import dataclass
from typing import Any

from wsddb.arrays import Floats, Ints
from wsddb.corpus.headwords import Headword
from wsddb.corpus.matches import Matches
from wsddb.lexicon.entry import inventory_of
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
    inventory = inventory_of(db, headword.word)
    chosen = None if sense is None else inventory.sense_named(sense)
    ensure_tagged(db, [headword.word])
    found = db.arrays(SQL.tags, inventory=inventory.inventory_id)
    matches = Matches(found["sentence_id"], found["position"], found["position"])
    names = inventory.senses
    tags = Tags(matches, found["sense"], found["confidence"], names, [*range(len(names))], chosen)
    return tags if chosen is None else tags[tags.sense == names.index(chosen)]
