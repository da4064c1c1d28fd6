"""An entry's tags at a glance. Just after an edit they come from a sample, without tagging all."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.lines import Place, line_id, parse_line_id
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.uses import Uses, place_arrays
from wsddb.lexicon.entry import Entry
from wsddb.methods.context.method import Context
from wsddb.methods.context.overrides import EXCLUDED, FREE
from wsddb.methods.context.tuning import CORPUS as CORPUS_TUNING
from wsddb.methods.interface import Case
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

Sampler = Callable[[Database, Headword], Uses]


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


def sample_of(db: Database, headword: Headword) -> Uses:
    """It changes only with the corpus, so a caller may keep it."""
    lemmas = list(lemmas_of(db, [headword]).values())
    return uses.samples(db, lemmas, CORPUS_TUNING.sample_size).get(headword, Uses.none())


def preview(
    db: Database,
    entry: Entry,
    lines: Sequence[str] = (),
    *,
    unsure: int = 0,
    sampler: Sampler = sample_of,
) -> Preview:
    """The tags of `lines`, of the examples and of the `unsure` least certain lines.

    Each is the tag that tagging would store.
    """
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
            sampled, others = _judged(db, entry, sampler(db, entry.headword), places)
        counts, tags = Counter(tag.sense for tag in sampled.values()), sampled | others
        free = [place for place, tag in sampled.items() if not tag.labelled]
        doubtful = sorted(free, key=lambda place: sampled[place].confidence)[:unsure]
    named = {line_id(place): tags[place] for place in (*places, *doubtful) if place in tags}
    return Preview(basis == entry.basis, counts, evidence, named, list(map(line_id, doubtful)))


def _judged(
    db: Database, entry: Entry, sample: Uses, places: Sequence[Place]
) -> list[dict[Place, Tag]]:
    """The tags of the sample, and those of the places outside it."""
    outside, others = sorted(set(places) - set(sample.places)), Uses.none()
    if outside and len(sample) == CORPUS_TUNING.sample_size:
        others = uses.at_places(db, CORPUS, *place_arrays(outside))
        others = others[others.lemma == sample.lemma[0]]
    cases = [Case(entry, own, pool=sample) for own in (sample, others) if len(own)]
    found: list[dict[Place, Tag]] = [{}, {}]
    for tags, case, own in zip(found, cases, Context().judge(db, cases)[1], strict=False):
        columns = own.sense, own.confidence, own.overrides.sense != FREE
        for place, *tag in zip(case.uses.places, *(c.tolist() for c in columns), strict=True):
            if tag[0] != EXCLUDED:
                tags[place] = Tag(*tag)
    return found
