"""Train the context model from the corpus's uses of the words of one class."""

from collections.abc import Callable
from functools import partial
from itertools import count
from operator import call
from typing import Any

import numpy as np
from scipy import sparse

from wsddb import algebra, parallel
from wsddb.arrays import Floats, Ints, unit
from wsddb.corpus.features import (
    KIND,
    KIND_BITS,
    KIND_OF_COLUMN,
    KINDS,
    feature_codes,
)
from wsddb.corpus.uses import Uses, of_lemmas
from wsddb.corpus.vocabulary import CLASS_NAMES, commonest
from wsddb.encoders.corpus import model as context
from wsddb.encoders.corpus import substitutes
from wsddb.encoders.corpus.model import ContextModel, FeatureVectors, Words
from wsddb.errors import UserError
from wsddb.store import models
from wsddb.store.database import Advance, Database

MOST_WORDS, MOST_USES_OF_A_WORD, MOST_USES = 8000, 5000, 2_000_000
WEIGHTS = {
    "object": 1, "subject": 0.5, "indirect": 0.5, "particle": 1, "preposition": 0.7,
    "prep_object": 0.5, "complement": 0.7, "adverb": 0.5, "object_of": 0.5, "object_modifier": 0.4,
    "next": 0.5, "second_next": 0.3, "previous": 0.3, "second_previous": 0.2, "frame": 0.7,
    "form": 0.2, "object_kind": 0.3, "subject_kind": 0.2, "nearby": 0.25,
    "modifier": 1, "head": 1, "governor": 0.8, "predicate": 0.5,
}  # fmt: skip
TOPIC_WEIGHTS = {"object": 2, "subject": 1, "prep_object": 1, "modifier": 1, "head": 2, "nearby": 1}
_KIND_WEIGHTS = 0.7 * np.sqrt([WEIGHTS[kind] for kind in KINDS], dtype=np.float32)
_TOPIC_WORDS, _TOPIC_COLUMNS, _TOPIC_WINDOWS = 30_000, 6000, 600_000
_BLOCK = 4096


def training_uses(db: Database, pos: str = "VERB") -> tuple[Uses, dict[int, tuple[str, int]]]:
    """A sample of the commonest words' uses, and each of those words' name and frequency."""
    words = {own.id: (own.text, own.frequency) for own in commonest(db, pos, MOST_WORDS)}
    if not words:
        raise UserError(
            f"The corpus has no {CLASS_NAMES.get(pos, pos)}s. Add text with `wsddb ingest`."
        )
    counts = np.array([frequency for _, frequency in words.values()])
    cap = MOST_USES_OF_A_WORD
    while np.minimum(counts, cap).sum() > MOST_USES:
        cap = cap * 9 // 10
    with db.progress("Finding each word's contexts", None):
        return of_lemmas(db, dict(zip(words, cap / counts, strict=True)), everywhere=True), words


def train(
    of_word: Ints, features: Ints, words: dict[int, tuple[str, int]], threads: int, advance: Advance
) -> ContextModel:
    """Independent members train side by side, with the same result on any number of cores.

    `features` is overwritten, to save memory.
    """
    ids, targets = np.unique(of_word, return_inverse=True)
    nearby = features[:: len(features) // _TOPIC_WINDOWS + 1, KIND["nearby"] :].copy()
    known = _renumber(features)
    weights = _KIND_WEIGHTS[KIND_OF_COLUMN]

    def share(amount: float) -> None:
        advance(amount / context.MEMBERS)

    member = partial(
        substitutes.learn, features, weights, targets, context.MEMBER_SIZE, advance=share
    )
    jobs: list[Callable[[], Any]] = [partial(_topic_vectors, nearby, known)]
    jobs += [partial(member, seed) for seed in range(context.MEMBERS)]
    topics, *members = parallel.each(call, jobs, threads + (threads > 1))
    kind_weights = _KIND_WEIGHTS[known & (1 << KIND_BITS) - 1, None]
    vectors = np.empty((len(known), context.SIZE), np.float32)
    vectors[:, context.SUBSTITUTE_SIZE :] = topics
    for at, (learnt, _) in zip(count(0, context.MEMBER_SIZE), members):
        np.multiply(
            learnt[: len(known)], kind_weights, out=vectors[:, at : at + context.MEMBER_SIZE]
        )
    outputs = np.hstack([outputs for _, outputs in members]) / context.MEMBERS
    names, counts = zip(*(words[word] for word in ids.tolist()), strict=True)
    return ContextModel(
        FeatureVectors(known, vectors), Words(ids, list(names), np.array(counts), outputs)
    )


def _renumber(features: Ints) -> Ints:
    """Find the codes that recur, and replace each feature by its place among them, or by -1."""
    blocks = [slice(at, at + _BLOCK) for at in range(0, len(features), _BLOCK)]
    seen = np.zeros(int(features.max(initial=0)) + 1 << KIND_BITS, np.int32)
    for block in blocks:
        np.add.at(seen, feature_codes(features[block]).ravel(), np.int32(1))
    known = np.flatnonzero(seen[1:] >= max(len(features) // 600_000 + 1, 2)) + 1
    row_of = np.full(len(seen), -1, np.int32)
    row_of[known] = np.arange(len(known))
    for block in blocks:
        features[block] = row_of.take(feature_codes(features[block]))
    return known


def _topic_vectors(nearby: Ints, codes: Ints) -> Floats:
    """For each feature that is a content word, where that word lies among those it occurs near."""
    counts = np.bincount(nearby.ravel(), minlength=int(codes.max(initial=0) >> KIND_BITS) + 1)
    counts[0] = 0
    words = np.argsort(-counts, kind="stable")[: min(_TOPIC_WORDS, np.count_nonzero(counts))]
    number = np.full(len(counts), -1, np.int32)
    number[words] = np.arange(len(words))
    vectors = np.zeros((len(words) + 1, context.TOPIC_SIZE), np.float32)
    if len(words) > 1:
        windows = algebra.bags(number.take(nearby), np.ones(1, np.float32), len(words))
        pieces = algebra.cooccurrence_rows(windows, _TOPIC_COLUMNS)
        association = algebra.ppmi(sparse.vstack(list(pieces), format="csr"))
        left, values, _ = algebra.svd(association, context.TOPIC_SIZE + 1)
        rarity = 1e-3 / (1e-3 + counts[words] / (2 * counts.sum()))
        # The first direction says only how common a word is.
        vectors[:-1, : len(values) - 1] = unit((left * np.sqrt(values))[:, 1:]) * rarity[:, None]
    weights = np.array([TOPIC_WEIGHTS.get(kind, 0) for kind in KINDS], np.float32)
    # Scaled like the other part, since both are rounded to bytes together.
    weighted: Floats = (
        0.5 * weights[codes & (1 << KIND_BITS) - 1, None] * vectors[number[codes >> KIND_BITS]]
    )
    return weighted


def train_and_store(db: Database, stored: models.Model, pos: str) -> None:
    with db.bounded_memory(), db.transaction():
        uses, words = training_uses(db, pos)
        with db.progress("Learning the context model", 1) as advance:
            model = train(uses.lemma, uses.features, words, db.threads, advance)
        arrays = {
            "ids": model.words.ids,
            "names": np.frombuffer("\n".join(model.words.names).encode(), np.uint8),
            "counts": model.words.counts,
            "vectors": model.words.vectors.astype(np.float16),
        }
        models.save(db, stored, {"uses": len(uses)}, arrays)
        models.save_vectors(db, stored, model.features.codes, model.features.vectors)
