"""A group that has no sentences is known by its typical features, and finds new exemplars by them.

Such are the groups of the first release, and those whose documents were removed.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.features import KIND, KIND_BITS, codes_of, describe, feature_codes
from wsddb.corpus.text.quotes import quotes_of
from wsddb.corpus.uses import Uses
from wsddb.lexicon.entry import Entry, Group
from wsddb.lexicon.exemplars import LEAST, PER_GROUP
from wsddb.lexicon.patterns import Patterns
from wsddb.store.database import Database

_PRIOR_USES = 5


def cues_of(db: Database, groups: Sequence[Uses]) -> list[dict[str, int]]:
    """Only features that recur in a group, so that no sentence can be read from them."""
    counted = [Counter(feature_codes(uses.features).ravel().tolist()) for uses in groups]
    recurring = [{code: n for code, n in own.items() if code and n > 1} for own in counted]
    words = describe(db, (code for own in recurring for code in own))
    return [{words[code].cue: n for code, n in own.items()} for own in recurring]


def _log_odds(codes: Ints, cues: dict[int, int]) -> Floats:
    """Naive Bayes: each use's evidence for the group, against the word's uses at large."""
    distinct, places, counts = np.unique(codes, return_inverse=True, return_counts=True)
    own = np.array([cues.get(code, 0) for code in distinct.tolist()])
    size = max(1, sum(n for code, n in cues.items() if code % (1 << KIND_BITS) == KIND["form"]))
    # A feature that is no cue may have been just too rare to be kept as one.
    chance = counts / len(codes)
    own = np.where(own > 0, own, np.minimum(min(cues.values(), default=1) - 1, size * chance))
    odds = np.log((own / chance + _PRIOR_USES) / (size + _PRIOR_USES)) * (distinct > 0)
    found: Floats = odds[places.reshape(codes.shape)].sum(axis=1)
    return found


def recruited(db: Database, entry: Entry, sample: Uses, patterns: Patterns) -> Sequence[Group]:
    """Those of the entry's groups that had only cues, and for which the sample has exemplars."""
    groups = [group for group in entry.groups if group.cues]
    if not (groups and len(sample)):
        return []
    code_of = codes_of(db, sorted({cue for group in groups for cue in group.cues}))
    codes = feature_codes(sample.features)
    odds = np.array(
        [
            _log_odds(codes, {code_of[cue]: n for cue, n in group.cues.items() if cue in code_of})
            for group in groups
        ]
    )
    for own, group in zip(odds, groups, strict=True):
        if group.phrase:
            own += np.where(patterns.matching(group.phrase, sample.features), 50, -np.inf)
    chosen = []
    for number, own in enumerate(odds):
        rows = np.flatnonzero(
            (odds.argmax(axis=0) == number) & ((own > 0) | (len(entry.groups) == 1))
        )
        # The likeliest half, in the sample's random order, so that they are not all alike.
        likely = np.sort(rows[np.argsort(-own[rows])[: max(len(rows) // 2, PER_GROUP)]])
        chosen.append(likely[:PER_GROUP] if len(rows) >= LEAST else rows[:0])
    quotes = iter(quotes_of(db, sample[np.concatenate(chosen)]))
    return [
        replace(group, exemplars=[*group.exemplars, *(next(quotes) for _ in rows)], cues={})
        for group, rows in zip(groups, chosen, strict=True)
        if len(rows)
    ]
