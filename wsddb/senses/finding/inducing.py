"""`induce`: find, name and store the senses of verbs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from wsddb import parallel
from wsddb.arrays import Ints
from wsddb.corpus import uses as occurrences
from wsddb.corpus.uses import feature_codes
from wsddb.corpus.vocabulary import Lemma, find_lemmas
from wsddb.encoders.corpus.model import ContextModel, ensure_context_model, model_for
from wsddb.errors import UserError
from wsddb.lexicon import entry as inventory
from wsddb.lexicon.entry import Inventory, Part
from wsddb.methods.context import classifier
from wsddb.methods.context.grouping import GRANULARITIES, Grouping, group_uses
from wsddb.methods.context.idioms import find_idioms, idiom_of
from wsddb.methods.context.paraphrase import Substitutes
from wsddb.results import Result, counted
from wsddb.senses.finding.carrying import carried_over
from wsddb.senses.overview import overview
from wsddb.senses.tagging import evidence
from wsddb.senses.tagging.evidence import Evidence
from wsddb.senses.tagging.tagger import tag_verbs, uses_in_turn
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

LEAST_USES, SAMPLE_SIZE, MOST_SENSES = 30, 3000, 50
_FEATURES_OF_A_PART = 300


@dataclass(frozen=True)
class Found:
    """A verb's senses, before they are named."""

    verb: str
    features: Ints
    idioms: list[int]
    grouping: Grouping
    evidence: list[Evidence]

    def parts(self, names: Sequence[str]) -> list[Part]:
        parts = []
        for group in np.argsort(self.grouping.sense_of_group, kind="stable"):
            own = feature_codes(self.features[self.grouping.group_of_use == group])
            codes, counts = np.unique(own[own > 0], return_counts=True)
            # Ties go by a hash, since by code they would favour the corpus's first documents.
            kept = np.lexsort((codes.astype(np.int64) * 2654435761 % 1009, -counts))[
                :_FEATURES_OF_A_PART
            ]
            name = names[self.grouping.sense_of_group[group]]
            idiom = [*self.idioms, 0][self.grouping.idiom_of_group[group]]
            parts.append(Part(name, name, None, codes[kept].tolist(), counts[kept].tolist(), idiom))
        return parts


def find_senses(
    model: ContextModel, verb: str, features: Ints, granularity: str, senses: int | None, seed: int
) -> Found:
    if granularity not in GRANULARITIES:
        raise UserError(f"--granularity is one of {', '.join(GRANULARITIES)}.")
    if senses is not None and not 1 <= senses <= MOST_SENSES:
        raise UserError(f"--senses is from 1 to {MOST_SENSES}.")
    idioms = find_idioms(model, verb, features)
    fixed = idiom_of(features, np.array(idioms, int))
    uses, substitutes = model.features.of_uses(features), Substitutes(model.verbs, verb, features)
    grouping = group_uses(
        substitutes.without_own(uses),
        fixed,
        substitutes.chances,
        GRANULARITIES[granularity],
        senses,
        seed,
    )
    of_use = grouping.sense_of_group[grouping.group_of_use]
    return Found(
        verb,
        features,
        idioms,
        grouping,
        evidence.gather(model, verb, features, of_use, of_use.max() + 1),
    )


def named_parts(db: Database, found: Sequence[Found]) -> list[list[Part]]:
    words = occurrences.describe(
        db, [c for verb in found for own in verb.evidence for c in own.codes]
    )
    language = db.corpus.language
    return [
        own.parts(evidence.name_senses(own.verb, own.evidence, words, language)) for own in found
    ]


def assigned(model: ContextModel, features: Ints, senses: Inventory) -> Ints:
    fitted = classifier.fit(model, senses, features[: classifier.SAMPLE_SIZE])
    best: Ints = fitted.probabilities(model.features, features).argmax(axis=1)
    return best


def induce(
    db: Database,
    verbs: str | Sequence[str] = (),
    *,
    all_verbs: bool = False,
    min_frequency: int = 200,
    senses: int | None = None,
    granularity: str = "medium",
    seed: int = 0,
    where: str | None = None,
) -> Result:
    """Find the senses of the verbs, or of all with `min_frequency` uses, and tag them."""
    lemmas = _chosen(db, [verbs] if isinstance(verbs, str) else verbs, all_verbs, min_frequency)
    settings = {"senses": senses, "granularity": granularity, "seed": seed, "where": where}
    notes: list[str] = []
    done: set[str] = set()
    with db.transaction():
        ensure_context_model(db)
        with db.progress("Finding senses", len(lemmas)) as advance:
            for uses in uses_in_turn(db, lemmas, SAMPLE_SIZE, where):
                enough = {
                    verb: own.sample(SAMPLE_SIZE, seed).features
                    for verb, own in uses.items()
                    if len(own) >= LEAST_USES
                }
                notes += _find_and_store(db, enough, settings)
                done |= enough.keys()
                advance(len(uses))
        names = [lemma.text for lemma in lemmas]
        missing = [name for name in names if name not in done]
        if not done or (missing and not all_verbs):
            raise UserError(f"Those documents have too few uses of `{missing[0]}`. Widen --where.")
        tag_verbs(db, sorted(done))
    result = overview(db, [name for name in names if name in done])
    if few := [lemma.text for lemma in lemmas if lemma.frequency < 200 and not all_verbs]:
        notes.append(f"With under 200 uses, the senses of {', '.join(few)} are only a guess.")
    return result.described(result.title, *notes, *result.notes)


def _find_and_store(db: Database, features: dict[str, Ints], settings: dict[str, Any]) -> list[str]:
    """From each verb's uses. Returns notes for the user."""
    old, made, notes = inventory.current(db, list(features)), [], []
    model = model_for(db, list(features.values()), old.values())
    options = settings["granularity"], settings["senses"], settings["seed"]
    found = parallel.each(
        lambda verb: find_senses(model, *verb, *options), features.items(), db.threads
    )
    for own, parts in zip(found, named_parts(db, found), strict=True):
        new = Inventory(own.verb, "induce", parts, settings=settings)
        if len(new.senses) < (settings["senses"] or 0):
            notes.append(f"The uses of {own.verb} fall into only {len(new.senses)} groups.")
        new, said = carried_over(old.get(own.verb), new, partial(assigned, model, own.features))
        made.append(new)
        notes += said
    inventory.save(db, made, "induce")
    return notes


def _chosen(db: Database, words: Sequence[str], all_verbs: bool, least: int) -> list[Lemma]:
    if bool(words) == all_verbs:
        raise UserError("Name the verbs, or give --all.")
    if all_verbs:
        rows = db.rows(SQL.commonest_verbs, limit=None)
        lemmas = [Lemma(id, text, "VERB", n) for id, text, n in rows if n >= max(least, LEAST_USES)]
        if not lemmas:
            raise UserError(f"No verb has {least} uses. Lower --min-frequency, or add more text.")
        return lemmas
    lemmas = list(dict.fromkeys(find_lemmas(db, words, "VERB")))
    for lemma in lemmas:
        if lemma.frequency < LEAST_USES:
            raise UserError(
                f"Too little data: `{lemma.text}` has {counted(lemma.frequency, 'use')}, and "
                f"finding senses takes at least {LEAST_USES}. Add more text."
            )
    return lemmas
