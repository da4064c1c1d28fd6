"""Divide one sense of an inventory."""

from dataclasses import replace

import numpy as np

from wsddb.corpus.vocabulary import find_verb
from wsddb.encoders.corpus.model import directions, model_for
from wsddb.errors import UserError
from wsddb.lexicon.entry import Inventory, Part
from wsddb.methods.context import classifier
from wsddb.senses.finding.inducing import SAMPLE_SIZE, find_senses, named_parts
from wsddb.senses.tagging.tagger import uses_in_turn
from wsddb.store.database import Database

_LEAST_USES_OF_A_PIECE = 5


def divided(db: Database, inventory: Inventory, sense: str, into: int, seed: int) -> Inventory:
    if into < 2:
        raise UserError("--into is at least 2.")
    verb = find_verb(db, inventory.verb)
    features = (
        next(uses_in_turn(db, [verb], 10 * SAMPLE_SIZE))[verb.text]
        .sample(10 * SAMPLE_SIZE, seed)
        .features
    )
    model = model_for(db, [features], [inventory])
    fitted = classifier.fit(model, inventory, features[: classifier.SAMPLE_SIZE])
    chosen = fitted.probabilities(model.features, features).argmax(axis=1)
    features = features[chosen == inventory.senses.index(sense)][:SAMPLE_SIZE]
    old = np.array([part.sense == sense and not part.is_only_a_name for part in inventory.parts])
    if len(features) < _LEAST_USES_OF_A_PIECE * into or not old.any():
        raise UserError(f"`{sense}` has too few uses of its own to split. Label lines instead.")
    found = find_senses(model, verb.text, features, "medium", into, seed)
    if len(found.evidence) < into:
        raise UserError(
            f"The uses of `{sense}` fall into only {len(found.evidence)} different groups."
        )

    automatic = list(dict.fromkeys(part.sense for part in named_parts(db, [found])[0]))
    names = [sense]
    for name in automatic[1:]:
        while name in (*inventory.senses, *names):
            name += "'"
        names.append(name)
    # A merged sense may span several anchors, and each keeps its own share of the uses.
    uses = model.features.of_uses(features)
    owners = ((fitted.of_parts(uses, directions(uses), features) + 1e-9) * old).argmax(axis=1)
    anchors = np.array([inventory.parts[owner].anchor or "" for owner in owners])
    pieces: list[Part] = []
    for anchor in dict.fromkeys(part.anchor for part in inventory.parts if part.sense == sense):
        own = anchors == (anchor or "")
        grouping = replace(found.grouping, group_of_use=found.grouping.group_of_use[own])
        parts = replace(found, features=features[own], grouping=grouping).parts(names)
        # With no automatic name, a piece counts as the user's own work.
        pieces += [p._replace(anchor=anchor, automatic_name="") for p in parts if p.features] or [
            Part(sense, "", anchor)
        ]
    first = inventory.senses.index(sense)
    before = [part for part in inventory.parts if inventory.senses.index(part.sense) < first]
    after = [part for part in inventory.parts if inventory.senses.index(part.sense) > first]
    return replace(inventory, parts=[*before, *pieces, *after])
