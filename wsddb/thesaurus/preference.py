"""Selectional restriction: the classes that a verb's slots select, and how well a noun fits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Floats
from wsddb.corpus.vocabulary import Lemma, find_verb
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.model import Thesaurus
from wsddb.thesaurus.settings import SETTINGS

SQL = Queries(__name__)

_SLOTS_SHOWN, _CLASSES_SHOWN = 4, 4


class Slot(NamedTuple):
    name: str
    key: int
    frequency: int
    nouns: dict[int, int]


def slots_of(db: Database, verbs: Sequence[int]) -> dict[int, list[Slot]]:
    """Each verb's slots, the object and the subject first, with their nouns' counts."""
    found: dict[int, list[Slot]] = {verb: [] for verb in verbs}
    for verb, name, key, nouns, counts in db.rows(SQL.verb_slots, verbs=list(found)):
        found[verb].append(Slot(name, key, sum(counts), dict(zip(nouns, counts, strict=True))))
    return found


def lifts(thesaurus: Thesaurus, nouns: Sequence[int], keys: Sequence[int]) -> Floats:
    """P(noun | slot) / P(noun) by the classes alone, for each pair; 0 if either is unknown."""
    size, runs = thesaurus.slot_classes, len(thesaurus.runs.spans) - 1
    of_nouns = thesaurus.memberships(nouns)[:, :size] / thesaurus.runs.prior[:size]
    found: Floats = (of_nouns * thesaurus.selections(keys)).sum(axis=1) / runs
    return found


def plausibilities(
    thesaurus: Thesaurus, nouns: Sequence[int], slots: Sequence[Slot]
) -> tuple[Floats, Floats]:
    """P(noun | slot) / sqrt(P(noun)), from counts and classes, and the lift by the classes alone.

    Probability alone would favour common nouns, and lift alone rare ones.
    """
    lift = lifts(thesaurus, nouns, [slot.key for slot in slots])
    usual = thesaurus["noun_shares"][[thesaurus.noun_number[noun] for noun in nouns]]
    seen = np.array(
        [slot.nouns.get(noun, 0) / slot.frequency for noun, slot in zip(nouns, slots, strict=True)]
    )
    return (SETTINGS.observed * seen + (1 - SETTINGS.observed) * lift * usual) / np.sqrt(
        usual
    ), lift


def thesaurus_fit(
    db: Database, verb: str, nouns: Sequence[str] = (), *, slot: str | None = None
) -> Result:
    """The classes that each slot selects or, given nouns, each one's plausibility there."""
    lemma, thesaurus = find_verb(db, verb), Thesaurus(db)
    slots = _known_slots(thesaurus, lemma, slot)
    if nouns:
        pairs = [
            (n, s)
            for n in thesaurus.nouns([nouns] if isinstance(nouns, str) else nouns)
            for s in slots[:2]
        ]
        chances, lift = plausibilities(thesaurus, [n.id for n, _ in pairs], [s for _, s in pairs])
        rated = [
            (lemma.text, s.name, n.text, s.nouns.get(n.id, 0), float(chance), float(times))
            for (n, s), chance, times in zip(pairs, chances, lift, strict=True)
        ]
        return Result(
            ["verb", "slot", "noun", "frequency", "plausibility", "lift"], rated
        ).described(
            f"Fit with {lemma.text}",
            "Plausibility is P(noun | slot) / sqrt(P(noun)). Lift is over 1 if favoured.",
        )
    names, span = thesaurus.class_names(), thesaurus.runs.spans[0]
    rows = []
    for own, chances in zip(
        slots, thesaurus.selections([s.key for s in slots])[:, span], strict=True
    ):
        lift = chances / thesaurus.runs.prior[span]
        for best in np.argsort(-chances, kind="stable")[:_CLASSES_SHOWN].tolist():
            if chances[best] >= min(0.03, chances.max()):
                rows.append((own.name, best, names[best], float(chances[best]), float(lift[best])))
    return Result(
        ["slot", "class", "name", "probability", "lift"],
        rows,
        f"What {lemma.text} selects: P(class | slot)",
    )


def _known_slots(thesaurus: Thesaurus, verb: Lemma, name: str | None) -> list[Slot]:
    slots = slots_of(thesaurus.db, [verb.id])[verb.id]
    known = [
        slot
        for slot, has in zip(
            slots, np.isin([s.key for s in slots], thesaurus["slots"]), strict=True
        )
        if has
    ]
    if not known:
        raise UserError(f"Too few different nouns occur with `{verb.text}` to say what it selects.")
    if name and name not in [slot.name for slot in known]:
        raise UserError(
            f"--slot for {verb.text} is one of {', '.join(slot.name for slot in known)}."
        )
    return [slot for slot in known if name in (None, slot.name)][:_SLOTS_SHOWN]
