"""Tag every occurrence of some verbs, and store the evidence for each of their senses."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wsddb import parallel
from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus import uses as occurrences
from wsddb.corpus.lines import Place, example_scores, lines_at
from wsddb.corpus.uses import CORPUS, KIND, KIND_BITS, Occurrences
from wsddb.corpus.vocabulary import Lemma
from wsddb.encoders.corpus.model import ContextModel, ensure_context_model, model_for
from wsddb.lexicon import entry as inventory
from wsddb.lexicon.entry import Inventory
from wsddb.methods.context import classifier
from wsddb.methods.context.overrides import Overrides
from wsddb.senses.tagging import evidence
from wsddb.senses.tagging.evidence import Evidence
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_USES_AT_ONCE = 2_500_000
_EXAMPLES, _USES_FOR_EVIDENCE = 3, 30_000


@dataclass(frozen=True)
class _Tagged:
    inventory: Inventory
    uses: Occurrences
    classifier: bytes
    senses: Ints
    confidence: Floats
    labelled: Bools
    evidence: list[Evidence]


def verbs_in_corpus(db: Database, verbs: Sequence[str]) -> list[Lemma]:
    return [Lemma(*row) for row in db.rows(SQL.lemmas_named, words=verbs, word_class="VERB")]


def uses_in_turn(
    db: Database, lemmas: Sequence[Lemma], most: float = np.inf, where: str | None = None
) -> Iterator[dict[str, Occurrences]]:
    """About `most` uses of each verb, as many verbs at a time as fit in memory."""
    turns = np.cumsum([min(lemma.frequency, most) for lemma in lemmas]) // _USES_AT_ONCE
    for turn in np.unique(turns):
        chosen = {lemmas[i].id: lemmas[i] for i in np.flatnonzero(turns == turn).tolist()}
        shares = {
            id: 1.0 if where else min(1, most / lemma.frequency) for id, lemma in chosen.items()
        }
        everywhere = sum(lemma.frequency for lemma in chosen.values()) > db.corpus.words / 40
        found = occurrences.of_verbs(db, shares, where, everywhere)
        yield {chosen[verb].text: uses for verb, uses in found.by_verb()}


def tag_verbs(db: Database, verbs: Sequence[str]) -> None:
    with db.transaction():
        inventories, lemmas = inventory.current(db, verbs), verbs_in_corpus(db, verbs)
        db.run(SQL.clear_tags, verbs=verbs)
        if lemmas:
            ensure_context_model(db)
        with db.progress("Tagging", sum(lemma.frequency for lemma in lemmas)) as advance:
            for found in uses_in_turn(db, lemmas):
                _tag_and_store(db, [(inventories[verb], found[verb]) for verb in found])
                advance(sum(map(len, found.values())))
        db.run(SQL.mark_absent_verbs, verbs=verbs)


def _tag_and_store(db: Database, verbs: list[tuple[Inventory, Occurrences]]) -> None:
    model = model_for(db, [uses.features for _, uses in verbs], [senses for senses, _ in verbs])
    overrides = Overrides(db, CORPUS, verbs)
    tagged = parallel.each(lambda verb: _tag(model, overrides, *verb), verbs, db.threads)
    sizes = [len(verb.uses) for verb in tagged]
    ids = np.array([verb.inventory.inventory_id for verb in tagged])
    db.stage(
        "new_tags",
        {
            "inventory_id": np.repeat(ids, sizes),
            "sentence_id": np.concatenate([verb.uses.sentence for verb in tagged]),
            "position": np.concatenate([verb.uses.position for verb in tagged]),
            "ordinal": np.concatenate([verb.senses for verb in tagged]) + 1,
            "per_mille": np.concatenate([verb.confidence for verb in tagged]) * 1000,
            "labelled": np.concatenate([verb.labelled for verb in tagged]),
        },
    )
    found = [sum(map(overrides.is_present, verb.inventory.labels)) for verb in tagged]
    packed = [verb.classifier for verb in tagged]
    db.stage("new_taggings", {"inventory_id": ids, "classifier": packed, "labels_found": found})
    db.run(SQL.store_tags, profiles=_profiles(db, tagged))


def _tag(
    model: ContextModel, overrides: Overrides, senses: Inventory, uses: Occurrences
) -> _Tagged:
    fitted = classifier.fit(model, senses, uses.sample(classifier.SAMPLE_SIZE).features)
    chances = fitted.probabilities(model.features, uses.features)
    labels = overrides.senses(senses, uses)
    chosen = np.where(labels >= 0, labels, chances.argmax(axis=1))
    confidence = np.where(labels >= 0, 1, chances.max(axis=1))
    some = slice(None, None, len(uses) // _USES_FOR_EVIDENCE + 1)
    typical = evidence.gather(
        model, senses.verb, uses.features[some], chosen[some], len(senses.senses)
    )
    return _Tagged(senses, uses, fitted.packed(), chosen, confidence, labels >= 0, typical)


def _profiles(db: Database, tagged: list[_Tagged]) -> str:
    senses = [(verb, number) for verb in tagged for number in range(len(verb.evidence))]
    words = occurrences.describe(
        db, [code for verb, i in senses for code in verb.evidence[i].codes]
    )
    places = _examples(db, senses)
    lines = iter(lines_at(db, [place for own in places for place in own]))
    profiles = []
    for (verb, number), own in zip(senses, places, strict=True):
        typical, frequency = verb.evidence[number], int(np.count_nonzero(verb.senses == number))
        examples = {line.sentence: line.line for line in (next(lines) for _ in own)}
        profiles.append(
            {
                "inventory_id": verb.inventory.inventory_id,
                "ordinal": number + 1,
                "sense": verb.inventory.senses[number],
                "frequency": frequency,
                "share": frequency / len(verb.uses),
                "substitutes": typical.substitutes,
                "objects": typical.words(words, "object")[:8],
                "subjects": typical.words(words, "subject")[:6],
                "prepositions": typical.words(words, "particle", "preposition")[:4],
                "examples": list(examples),
                "example_lines": list(examples.values()),
            }
        )
    return json.dumps(profiles)


def _examples(db: Database, senses: list[tuple[_Tagged, int]]) -> list[list[Place]]:
    """For each sense, sure and typical lines that read well, with different objects if it can."""
    most = int(np.clip(60_000 // len(senses), 20, 300))
    candidates = [_typical_rows(verb, number)[:most] for verb, number in senses]
    sentences = [
        verb.uses.sentence[rows] for (verb, _), rows in zip(senses, candidates, strict=True)
    ]
    scores = example_scores(db, np.concatenate(sentences).tolist())
    found = []
    for (verb, _), rows, ids in zip(senses, candidates, sentences, strict=True):
        merit = (
            np.array([scores[sentence] for sentence in ids.tolist()]) + 4 * verb.confidence[rows]
        )
        objects, places = verb.uses.features[rows, KIND["object"]], []
        for _ in range(min(_EXAMPLES, len(rows))):
            best = int(merit.argmax())
            places.append((int(ids[best]), int(verb.uses.position[rows[best]])))
            merit[(objects == objects[best]) & (objects > 0)] -= 1.5
            merit[best] = -np.inf
        found.append(places)
    return found


def _typical_rows(verb: _Tagged, sense: int) -> Ints:
    rows = np.flatnonzero(verb.senses == sense)
    merit = verb.confidence[rows] + 0.2 * np.random.default_rng(0).random(len(rows))
    for slot, weight in ("object", 0.3), ("prep_object", 0.1), ("subject", 0.1):
        common = [code >> KIND_BITS for code, _ in verb.evidence[sense].fillers[slot][:5]]
        merit += weight * (verb.uses.features[rows, KIND[slot], None] == common).any(axis=1)
    return rows[np.argsort(-merit, kind="stable")]
