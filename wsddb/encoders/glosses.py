"""A dictionary's senses as vectors among the uses, encoded when first needed and then kept."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wsddb.arrays import Floats, unit
from wsddb.corpus.text.new_text import analyse, can_analyse
from wsddb.encoders.neural.encoder import Definition, NeuralEncoder
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@dataclass(frozen=True)
class GlossSettings:
    """Chosen on SemEval-2007's all-words task."""

    most_examples: int = 4
    example_weight: float = 0.5  # of one example, beside the definition; several count as its root
    rank_weight: float = 0.04  # what a sense loses for each e-fold in its rank by frequency
    sharpness: float = 22.0  # from scores to probabilities


SETTINGS = GlossSettings()


class Glosses(NamedTuple):
    vectors: Floats  # (senses, size)
    prior: Floats  # (senses,)

    def scores(self, points: Floats) -> Floats:
        scores: Floats = points @ self.vectors.T + self.prior
        return scores

    def of(self, rows: Any) -> "Glosses":
        return Glosses(self.vectors[rows], self.prior[rows])


def encode_glosses(db: Database, encoder: NeuralEncoder, glosses: Sequence[str]) -> Glosses:
    """Each is JSON with `words` (the headword first), `definition`, `examples` and `rank`."""
    described = [json.loads(gloss) for gloss in glosses]
    texts = [
        [own["words"], own["definition"], own["examples"][: SETTINGS.most_examples]]
        for own in described
    ]
    keys = [hashlib.md5(repr((SETTINGS, own)).encode()).hexdigest() for own in texts]
    wanted = db.staged({"key": ["", *keys]})
    stored = dict(db.rows(SQL.stored, encoder=encoder.identity, keys=wanted))
    if missing := {key: own for key, own in zip(keys, described, strict=True) if key not in stored}:
        with db.transaction():
            vectors = _encoded(db, encoder, list(missing.values())).astype(np.float16)
            new = dict(zip(missing, map(bytes, vectors), strict=True))
            rows = db.staged({"key": list(new), "vector": list(new.values())})
            db.run(SQL.store, encoder=encoder.identity, rows=rows)
        stored |= new
    found = np.array([np.frombuffer(stored[key], np.float16) for key in keys], np.float32)
    ranks = np.array([own.get("rank") or 1 for own in described], np.float32)
    return Glosses(found, -SETTINGS.rank_weight * np.log(ranks))


def _encoded(db: Database, encoder: NeuralEncoder, described: Sequence[dict[str, Any]]) -> Floats:
    owners, texts, spans = _examples(db, described)
    with db.progress("Reading definitions", len(described) + len(texts)) as advance:
        definitions = [Definition(own["words"], own["definition"]) for own in described]
        vectors = encoder.encode_definitions(definitions, progress=advance)
        sums = np.zeros_like(vectors)
        if texts:
            np.add.at(sums, owners, encoder.encode(texts, spans, progress=advance))
    counts = np.bincount(np.array(owners, int), minlength=len(vectors))
    return unit(vectors + SETTINGS.example_weight * np.sqrt(counts)[:, None] * unit(sums))


def _examples(
    db: Database, described: Sequence[dict[str, Any]]
) -> tuple[list[int], list[str], list[tuple[int, int]]]:
    """Each example in which the word or a synonym is found: its sense, its text and that word."""
    listed = [
        (number, text)
        for number, own in enumerate(described)
        for text in own["examples"][: SETTINGS.most_examples]
    ]
    owners, texts, spans = [], [], []
    analysed = analyse(db, [text for _, text in listed]) if listed and can_analyse(db) else None
    for at, (number, text) in enumerate(listed):
        for word in described[number]["words"]:
            span = analysed.span_of(at, word.lower().split()) if analysed else None
            start = text.lower().find(word.lower())
            if span := span or (start >= 0 and (start, start + len(word))) or None:
                owners.append(number)
                texts.append(text)
                spans.append(span)
                break
    return owners, texts, spans
