"""An entry's tags at a glance. Just after an edit they come from a sample, without tagging all."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.matches import place_arrays
from wsddb.corpus.places import Place
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.text.lines import line_id, parse_line_id
from wsddb.corpus.uses import Uses
from wsddb.lexicon.entry import Entry
from wsddb.methods.context.method import Context
from wsddb.methods.context.overrides import EXCLUDED, FREE
from wsddb.methods.interface import Case
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SAMPLED = 700  # No more than a neural encoder has read already, to find the senses.
MOST_POOLED = 200_000


class Tag(NamedTuple):
    sense: int
    confidence: float
    labelled: bool


class Preview(NamedTuple):
    is_stored: bool  # Otherwise the counts are a sample's, and the evidence is from before.
    counts: Counter[int]  # by sense
    evidence: dict[int, dict[str, Any]]  # each sense's typical words and `example_lines`
    tags: dict[str, Tag]  # by line; there is none for what is excluded, or no use of the word
    unsure: list[str]  # the least certain lines first


def pool_of(db: Database, headword: Headword) -> Uses:
    """The word's uses in random order. A caller may keep them until the corpus changes."""
    lemmas = list(lemmas_of(db, [headword]).values())
    return uses.samples(db, lemmas, MOST_POOLED).get(headword, Uses.none())


def preview(
    db: Database,
    entry: Entry,
    lines: Sequence[str] = (),
    *,
    unsure: int = 0,
    pooling: Callable[[Database, Headword], Uses] = pool_of,
) -> Preview:
    """The tags of `lines`, of the examples and of the `unsure` least certain lines."""
    basis = db.value(SQL.tagged_basis, **entry.headword._asdict())
    if basis is None:
        ensure_tagged(db, [entry.headword])
        basis = entry.basis
    evidence = {row["sense_id"]: row for row in db.result(SQL.evidence, basis=basis)}
    examples = [line for row in evidence.values() for line in row["example_lines"] or ()]
    places = [*map(parse_line_id, [*lines, *examples])]
    places += [own.quote.place for own in entry.marks if own.kind == "example" and own.quote.place]
    if basis == entry.basis:
        counts = Counter(dict(db.rows(SQL.counts, basis=basis)))
        doubtful = db.rows(SQL.unsure, basis=basis, limit=unsure) if unsure else []
        sentences, positions = place_arrays([*places, *doubtful])
        wanted = db.staged({"sentence_id": sentences, "position": positions})
        tags = {row[:2]: Tag(*row[2:]) for row in db.rows(SQL.tags, basis=basis, places=wanted)}
    else:
        with db.transaction():  # The new classifier is stored.
            pool = pooling(db, entry.headword)
            tags = _judged(db, entry, pool, places)
        sampled = {place: tags[place] for place in pool[:SAMPLED].places if place in tags}
        counts = Counter(tag.sense for tag in sampled.values())
        free = [place for place, tag in sampled.items() if not tag.labelled]
        doubtful = sorted(free, key=lambda place: sampled[place].confidence)[:unsure]
    named = {line_id(place): tags[place] for place in (*places, *doubtful) if place in tags}
    return Preview(basis == entry.basis, counts, evidence, named, list(map(line_id, doubtful)))


def _judged(db: Database, entry: Entry, pool: Uses, places: Sequence[Place]) -> dict[Place, Tag]:
    """The sample, and those of the places that are uses of the word."""
    if not len(pool):
        return {}
    sentences, positions = place_arrays(places)
    rows = pool.rows_at(sentences, positions)
    judged = pool[np.union1d(np.arange(min(SAMPLED, len(pool))), rows[rows >= 0])]
    if len(pool) == MOST_POOLED and (rows < 0).any():
        others = uses.at_places(db, CORPUS, sentences[rows < 0], positions[rows < 0])
        judged = Uses.joined([judged, others[others.lemma == pool.lemma[0]]])
    [own] = Context(exact=True).judge(db, [Case(entry, judged, pool=pool)])[1]
    columns = own.sense.tolist(), own.confidence.tolist(), (own.overrides.sense != FREE).tolist()
    tags = zip(judged.places, map(Tag, *columns), strict=True)
    return {place: tag for place, tag in tags if tag.sense != EXCLUDED}
