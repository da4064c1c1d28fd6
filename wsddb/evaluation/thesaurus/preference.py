"""`evaluate preference`: does the thesaurus know which nouns go with a verb?"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from wsddb.arrays import Floats, Ints
from wsddb.corpus.vocabulary import lemmas_named, normalised
from wsddb.errors import UserError
from wsddb.evaluation.metrics import mean_with_interval
from wsddb.evaluation.thesaurus.baselines import counts_of_thesaurus, ppmi_svd
from wsddb.evaluation.thesaurus.ratings import agreement, check_enough, read_ratings
from wsddb.ingest.sources import PathLike
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.thesaurus.learning import layered
from wsddb.thesaurus.learning.counts import Counts
from wsddb.thesaurus.learning.training import fit_slots
from wsddb.thesaurus.model import Thesaurus, slot_key
from wsddb.thesaurus.preference import plausibilities, slots_of
from wsddb.thesaurus.similarity import known_nouns


def evaluate_preference(
    db: Database, ratings: PathLike | None = None, *, slot: str = "object", encoding: str = "utf-8"
) -> Result:
    """Against ratings of `verb`, `noun` and `rating`; with none, by pseudo-disambiguation."""
    if slot not in ("object", "subject"):
        raise UserError("--slot is `object` or `subject`.")
    if ratings is None:
        return _pseudo_disambiguation(db, slot)
    rows, rated = read_ratings(ratings, ["verb", "noun", "rating"], encoding)
    thesaurus, found = Thesaurus(db), counts_of_thesaurus(db)
    nouns = known_nouns(thesaurus, (row["noun"] for row in rows))
    verbs = lemmas_named(db, [normalised(row["verb"]) for row in rows], "VERB")
    every = slots_of(db, [verb.id for verb in verbs])
    column_of = {key: column for column, key in enumerate(found.slots.tolist())}
    slots = {
        v.text: own
        for v in verbs
        for own in every[v.id]
        if own.name == slot and own.key in column_of
    }
    known = [
        i for i, row in enumerate(rows) if row["noun"] in nouns and normalised(row["verb"]) in slots
    ]
    check_enough(known)
    ids, chosen = (
        [nouns[rows[i]["noun"]] for i in known],
        [slots[normalised(rows[i]["verb"])] for i in known],
    )
    both, _ = plausibilities(thesaurus, ids, chosen)
    seen = np.array(
        [own.nouns.get(id, 0) / own.frequency for id, own in zip(ids, chosen, strict=True)]
    )
    left, values, right = ppmi_svd(found.cells)
    words, columns = (
        [thesaurus.noun_number[id] for id in ids],
        [column_of[own.key] for own in chosen],
    )
    scores = {
        "thesaurus": both,
        "P(noun | verb)": seen,
        "PPMI + SVD": (left[words] * values * right[columns]).sum(axis=1),
    }
    return agreement(f"Plausibility of {slot}s", rated[known], scores, len(rows))


def _pseudo_disambiguation(db: Database, slot: str) -> Result:
    """Hide some pairs, learn without them, and set each against a noun of like frequency."""
    found = counts_of_thesaurus(db)
    seen, words, slots, _ = layered.held_out(found.cells, seed=1)
    # Rows are in order of frequency.
    offsets = np.random.default_rng(0).choice([*range(-5, 0), *range(1, 6)], len(words))
    rivals = (words + offsets).clip(0, len(found.words) - 1)
    tested = (found.slots[slots] % 16 == slot_key(0, slot)) & (_at(found.cells, rivals, slots) == 0)
    words, rivals, slots = words[tested], rivals[tested], slots[tested]
    if len(words) < 20:
        raise UserError("Too few pairs can be held out to test on. Add more text.")
    runs = fit_slots(db, Counts(seen, found.words, found.slots)).runs
    left, values, right = ppmi_svd(seen)
    scorers: dict[str, Callable[[Ints], Any]] = {
        "thesaurus": lambda nouns: sum(run.probability(nouns, slots) for run in runs),
        "P(noun | verb)": lambda nouns: _at(seen, nouns, slots),
        "PPMI + SVD": lambda nouns: (left[nouns] * values * right[slots]).sum(axis=1),
    }
    rows = [
        (name, len(words), *mean_with_interval((1 + np.sign(score(words) - score(rivals))) / 2))
        for name, score in scorers.items()
    ]
    return Result(["method", "pairs", "accuracy", "low", "high"], rows).described(
        f"Unseen {slot}s, each against a noun of like frequency",
        "A tie counts half. Intervals are 95%.",
    )


def _at(cells: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    return cells[rows, columns] if len(rows) else np.zeros(0)
