"""Where the user's own marks and rules decide, whatever the model says."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus.matches import place_arrays
from wsddb.corpus.text.quotes import places_among
from wsddb.lexicon.patterns import Patterns
from wsddb.methods.interface import Case
from wsddb.store.database import Database

FREE, EXCLUDED = 0, np.iinfo(np.int32).min  # No sense has either id.


class Overrides(NamedTuple):
    sense: Ints  # for each use: a sense's id, FREE or EXCLUDED
    is_example: Bools
    is_rejected: Bools
    labels_found: int


def overrides_of(
    db: Database, cases: Sequence[Case], patterns: Sequence[Patterns]
) -> list[Overrides]:
    """A later rule wins, and a line's own mark over any rule."""
    places = {}
    for origin in {case.uses.origin for case in cases if case.entry.marks}:
        marked = [case for case in cases if case.entry.marks and case.uses.origin == origin]
        keys = [mark.quote.key for case in marked for mark in case.entry.marks]
        places[origin] = places_among(db, [case.uses for case in marked], keys)
    found = []
    for (entry, uses, *_), spelt in zip(cases, patterns, strict=True):
        sense = np.full(len(uses), FREE, np.int32)
        for rule in entry.rules:
            sense[spelt.taking(db, rule.pattern, uses)] = rule.sense
        at = [
            (mark, at) for mark in entry.marks for at in places[uses.origin].get(mark.quote.key, ())
        ]
        rows = uses.rows_at(*place_arrays([place for _, place in at])).tolist() if at else []
        kinds = {kind: np.zeros(len(uses), bool) for kind in ("example", "rejected")}
        labels = set()
        for (mark, _), row in zip(at, rows, strict=True):
            if row >= 0 and mark.kind in kinds:
                kinds[mark.kind][row] = True
            if row >= 0 and mark.kind != "rejected":
                sense[row] = mark.sense or EXCLUDED
                labels |= {mark} if mark.sense else set()
        found.append(Overrides(sense, kinds["example"], kinds["rejected"], len(labels)))
    return found
