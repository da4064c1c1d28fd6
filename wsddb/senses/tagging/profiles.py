"""Each sense's share, typical words and examples, from its word's tags."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wsddb import parallel
from wsddb.arrays import Ints
from wsddb.corpus.features import KIND, KIND_BITS, describe
from wsddb.corpus.places import Place
from wsddb.corpus.text.lines import example_scores, lines_at
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoder
from wsddb.lexicon.entry import Entry, Sense
from wsddb.methods.context.method import Verdicts
from wsddb.methods.context.overrides import EXCLUDED
from wsddb.senses.tagging import evidence
from wsddb.senses.tagging.evidence import Evidence
from wsddb.store.database import Database

_DISTINGUISHING = [KIND[kind] for kind in ("object", "head", "modifier")]
EXAMPLES, _USES_FOR_EVIDENCE = 3, 30_000


class Tagged(NamedTuple):
    entry: Entry
    uses: Uses
    verdicts: Verdicts
    encoder: Encoder


class _Profiled(NamedTuple):
    word: Tagged
    sense: Sense
    rows: Ints  # its uses
    evidence: Evidence


def profiles(db: Database, words: Sequence[Tagged]) -> list[dict[str, Any]]:
    gathered = parallel.each(_gather, words, db.threads)
    senses = [sense for own in gathered for sense in own]
    spelt = describe(db, [code for sense in senses for code in sense.evidence.codes])
    places = _examples(db, senses)
    lines = iter(lines_at(db, [place for own in places for place in own]))
    totals = {word.entry.basis: int((word.verdicts.sense != EXCLUDED).sum()) for word in words}
    found = []
    for (word, sense, rows, typical), own in zip(senses, places, strict=True):
        examples = {line.sentence: line.line for line in (next(lines) for _ in own)}
        found.append(
            {
                "basis": word.entry.basis,
                "sense_id": sense.id,
                "name": sense.name,
                "frequency": len(rows),
                "share": len(rows) / max(totals[word.entry.basis], 1),
                "substitutes": typical.substitutes,
                "objects": typical.words(spelt, "object")[:8],
                "subjects": typical.words(spelt, "subject")[:6],
                "prepositions": typical.words(spelt, "particle", "preposition")[:4],
                "modifiers": typical.words(spelt, "modifier")[:8],
                "modifies": typical.words(spelt, "head")[:8],
                "verbs": typical.words(spelt, "governor", "predicate")[:6],
                "examples": list(examples),
                "example_lines": list(examples.values()),
            }
        )
    return found


def _gather(word: Tagged) -> list[_Profiled]:
    entry, uses, verdicts, encoder = word
    members = [np.flatnonzero(verdicts.sense == sense.id) for sense in entry.senses]
    numbers = np.full(len(uses), -1)
    for number, rows in enumerate(members):
        numbers[rows] = number
    some = slice(None, None, len(uses) // _USES_FOR_EVIDENCE + 1)
    typical = evidence.gather(encoder, entry.headword, uses[some], numbers[some], len(members))
    return [_Profiled(word, *own) for own in zip(entry.senses, members, typical, strict=True)]


def _examples(db: Database, senses: Sequence[_Profiled]) -> list[list[Place]]:
    """The user's own, then sure and typical lines that read well, with different words in them."""
    most = int(np.clip(60_000 // len(senses), 20, 300))
    candidates = [_typical_rows(sense)[:most] for sense in senses]
    sentences = [own.word.uses.sentence[rows] for own, rows in zip(senses, candidates, strict=True)]
    scores = example_scores(db, np.concatenate(sentences).tolist())
    found = []
    for ((_, uses, verdicts, _), _, own, _), rows in zip(senses, candidates, strict=True):
        merit = np.array([scores[sentence] for sentence in uses.sentence[rows].tolist()])
        merit += 4 * verdicts.confidence[rows] + 2 * verdicts.is_encoded[rows]
        objects = uses.features[rows][:, _DISTINGUISHING].max(axis=1, initial=0)
        chosen = own[verdicts.overrides.is_example[own]].tolist()
        for _ in range(min(EXAMPLES - len(chosen), len(rows))):
            best = int(merit.argmax())
            chosen.append(rows[best])
            merit[(objects == objects[best]) & (objects > 0)] -= 1.5
            merit[best] = -np.inf
        found.append(uses[np.array(chosen, int)].places)
    return found


def _typical_rows(sense: _Profiled) -> Ints:
    (_, uses, verdicts, _), rows = sense.word, sense.rows
    rows = rows[~(verdicts.overrides.is_example[rows] | verdicts.overrides.is_rejected[rows])]
    merit = verdicts.confidence[rows] + 0.2 * uses.draw[rows]
    # The fast classifier is less to be trusted.
    merit += verdicts.is_encoded[rows]
    slots = {
        "object": 0.3,
        "modifier": 0.2,
        "head": 0.2,
        "governor": 0.1,
        "prep_object": 0.1,
        "subject": 0.1,
    }
    for slot, weight in slots.items():
        common = [code >> KIND_BITS for code, _ in sense.evidence.fillers[slot][:5]]
        merit += weight * (uses.features[rows, KIND[slot], None] == common).any(axis=1)
    return rows[np.argsort(-merit, kind="stable")]
