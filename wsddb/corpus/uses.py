"""Uses of words, each with its features, from the corpus or from new text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.features import KIND_OF_COLUMN
from wsddb.corpus.headwords import Headword
from wsddb.corpus.matches import place_keys
from wsddb.corpus.scope import CORPUS, WHOLE, Origin, Scope
from wsddb.corpus.vocabulary import Lemma
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_BLOCK = 4096
_FEW_SENTENCES = 4000
_USES_AT_ONCE = 700_000


@dataclass(frozen=True)
class Uses:
    sentence: Ints
    position: Ints
    lemma: Ints
    draw: Floats  # each use's place in a fixed random order
    features: Ints  # (uses, columns) a lemma's id or a code in each column; 0 for none
    origin: Origin = CORPUS

    @classmethod
    def none(cls) -> "Uses":
        ids = np.zeros(0, np.int64)
        return cls(ids, ids, ids, np.zeros(0), np.zeros((0, len(KIND_OF_COLUMN)), np.int32))

    @classmethod
    def joined(cls, pieces: Sequence["Uses"]) -> "Uses":
        """They share an origin."""
        arrays = ((own.sentence, own.position, own.lemma, own.draw, own.features) for own in pieces)
        sentence, position, lemma, draw, features = map(np.concatenate, zip(*arrays, strict=True))
        return cls(sentence, position, lemma, draw, features, pieces[0].origin)

    def __len__(self) -> int:
        return len(self.lemma)

    def __getitem__(self, rows: Any) -> "Uses":
        arrays = self.sentence, self.position, self.lemma, self.draw, self.features
        sentence, position, lemma, draw, features = (own[rows] for own in arrays)
        return Uses(sentence, position, lemma, draw, features, self.origin)

    @property
    def places(self) -> list[tuple[int, int]]:
        return list(zip(self.sentence.tolist(), self.position.tolist(), strict=True))

    @property
    def keys(self) -> Ints:
        return place_keys(self.sentence, self.position)

    def sample(self, size: int) -> "Uses":
        """In random order. It is the same from all of a word's uses as from a larger sample."""
        return self[np.argsort(self.draw, kind="stable")[:size]]

    def unrepeated(self) -> "Uses":
        """The first use in each context, as a repeated sentence has the same features each time."""
        if self.origin != CORPUS:  # New text has no features for words that the corpus lacks.
            return self
        weights = np.random.default_rng(0).integers(2**62, size=self.features.shape[1])
        return self[np.sort(np.unique(self.features @ weights, return_index=True)[1])]

    def by_lemma(self) -> Iterator[tuple[int, "Uses"]]:
        lemmas, starts, sizes = np.unique(self.lemma, return_index=True, return_counts=True)
        for lemma, start, size in zip(lemmas.tolist(), starts, sizes, strict=True):
            yield lemma, self[start : start + size]

    @cached_property
    def _sorted_places(self) -> tuple[Ints, Ints]:
        keys = self.keys
        order = np.argsort(keys, kind="stable")
        return np.append(keys[order], -1), np.append(order, -1)

    def rows_at(self, sentence: Ints, position: Ints) -> Ints:
        """The row of each place, or -1."""
        (keys, rows), wanted = self._sorted_places, place_keys(sentence, position)
        found = np.searchsorted(keys[:-1], wanted)
        return np.where(keys[found] == wanted, rows[found], -1)


def sentences_with(
    db: Database, lemmas: Iterable[int], scope: Scope = WHOLE, after: int = 0
) -> Table:
    wanted = db.staged({"lemma_id": np.fromiter(lemmas, np.int32)})
    return db.table(SQL.sentences_with, lemmas=wanted, documents=scope.documents, after=after)


def _within(db: Database, origin: Origin, sentences: Table) -> Origin:
    """A few sentences get types of their own, since features begin by classing every type."""
    if origin != CORPUS or db.value(SQL.size, sentences=sentences) > _FEW_SENTENCES:
        return origin._replace(sentences=sentences)
    types = db.table(SQL.own_types, sentences=sentences)
    return Origin(db.table(SQL.renumbered, sentences=sentences, types=types), types)


def of_lemmas(
    db: Database,
    shares: Mapping[int, float],
    scope: Scope = WHOLE,
    *,
    seed: int = 0,
    everywhere: bool = False,
    after: int = 0,
) -> Uses:
    """A random share of each lemma's uses, by lemma and then in the order of the corpus.

    `everywhere` says that most sentences have one of the lemmas, so looking would not pay.
    Sentences with ids up to `after` are left out.
    """
    ids, parts = np.array(list(shares), np.int32), np.array(list(shares.values()), float)
    lemmas, origin = db.staged({"lemma_id": ids, "share": parts}), CORPUS
    if not (everywhere and scope.is_whole) or after:
        origin = _within(db, CORPUS, sentences_with(db, shares, scope, after))
    classes = {word_class for (word_class,) in db.rows(SQL.classes, lemmas=lemmas)}
    kinds = {"has_verbs": "VERB" in classes, "has_others": bool(classes - {"VERB"})}
    found = db.arrays(SQL.of_lemmas, **origin._asdict(), lemmas=lemmas, seed=seed, **kinds)
    return _as_uses(found, CORPUS)


def in_turn(
    db: Database,
    lemmas: Sequence[Lemma],
    most: float = np.inf,
    scope: Scope = WHOLE,
    seed: int = 0,
) -> Iterator[dict[Headword, Uses]]:
    """All of each word's uses or a sample of at least `most`, as many words at a time as fit."""
    enough = most + 5 * most**0.5 if scope.is_whole else np.inf
    turns = np.cumsum([min(lemma.frequency, enough) for lemma in lemmas]) // _USES_AT_ONCE
    for turn in np.unique(turns):
        chosen = {lemmas[i].id: lemmas[i] for i in np.flatnonzero(turns == turn).tolist()}
        shares = {id: min(1, enough / lemma.frequency) for id, lemma in chosen.items()}
        everywhere = sum(lemma.frequency for lemma in chosen.values()) > db.corpus.words / 40
        with db.bounded_memory():
            found = dict(of_lemmas(db, shares, scope, seed=seed, everywhere=everywhere).by_lemma())
        # A noun's frequency counts names too, so its share may have been too small.
        if short := [id for id in shares if shares[id] < 1 and len(found.get(id, ())) < most]:
            found.update(of_lemmas(db, dict.fromkeys(short, 1), scope, seed=seed).by_lemma())
        yield {Headword.of(chosen[lemma]): own for lemma, own in found.items()}


def samples(
    db: Database, lemmas: Sequence[Lemma], size: int, scope: Scope = WHOLE, seed: int = 0
) -> dict[Headword, Uses]:
    turns = in_turn(db, lemmas, size, scope, seed)
    return {headword: own.sample(size) for found in turns for headword, own in found.items()}


def at_places(db: Database, origin: Origin, sentence: Ints, position: Ints) -> Uses:
    """A row for each place, in order. One that holds no use has lemma 0 and no features."""
    places = db.staged({"sentence_id": sentence, "position": position})
    own = _within(db, origin, db.table(SQL.sentences_at, sentences=origin.sentences, places=places))
    # These passes take longer than the query does on any but a great many sentences.
    with db.without_optimizers("common_subexpressions", "expression_rewriter"):
        found = _as_uses(db.arrays(SQL.at_places, **own._asdict(), places=places), origin)
    rows = found.rows_at(sentence, position)
    features = np.vstack([found.features, np.zeros(len(KIND_OF_COLUMN), np.int32)])
    lemma, draw = np.append(found.lemma, 0)[rows], np.append(found.draw, 0)[rows]
    return Uses(sentence, position, lemma, draw, features[rows], origin)


def _as_uses(columns: dict[str, Any], origin: Origin) -> Uses:
    sentence, position, lemma, draw, *features = columns.values()
    columns.clear()
    order = np.lexsort((place_keys(sentence, position), lemma))
    table = np.empty((len(order), len(features)), np.int32)
    for at in range(0, len(order), _BLOCK):  # in blocks, so that turning columns to rows is cached
        table[at : at + _BLOCK] = np.array([column[at : at + _BLOCK] for column in features]).T
    del features
    table = table.take(order, axis=0)
    return Uses(sentence[order], position[order], lemma[order], draw[order], table, origin)
