"""From entries to classifiers, which are stored until the entry or the encoder changes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import repeat
from typing import NamedTuple

import numpy as np

from wsddb import parallel
from wsddb.corpus import uses as corpus_uses
from wsddb.corpus.growth import outgrown
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.places import Quote
from wsddb.corpus.text.quotes import locate
from wsddb.corpus.uses import Uses
from wsddb.encoders.choosing import CORPUS_ENCODER, load_encoder, prepared
from wsddb.encoders.interface import Encoded, Encoder
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.errors import UserError
from wsddb.lexicon import exemplars
from wsddb.lexicon.cues import recruited
from wsddb.lexicon.entry import Entry, Mark
from wsddb.lexicon.patterns import Patterns
from wsddb.methods.context.anchoring import anchors_of, too_few_uses
from wsddb.methods.context.classifier import Classifier, Gloss, Lessons, Taught, fit
from wsddb.methods.context.tuning import CORPUS, Tuning, tuning_for
from wsddb.methods.interface import Case, pools
from wsddb.store.database import Database
from wsddb.store.models import ShapeError
from wsddb.store.queries import Queries

SQL = Queries(__name__)
_PIECE = 1000  # Bytes of a classifier in one row.

# Every label decides its own line. Teaching takes the square of their number, so it stops here.
MOST_TEACHING_LABELS = 1500


class Learnt(NamedTuple):
    """What decides one case."""

    encoder: Encoder  # loaded for its uses
    patterns: Patterns
    classifier: Classifier
    revision: int  # of the corpus that it was fitted to


class _Quoted(NamedTuple):
    """The uses that an entry's exemplars and labels stand for."""

    pieces: list[Uses]
    rows: list[int]  # for each use, its place among the exemplars and then the labels
    groups: list[int]  # of each exemplar
    senses: list[int]  # of each label


def encoder_of(entry: Entry) -> str:
    return str(entry.settings.get("encoder") or CORPUS_ENCODER)


def words_of(entries: Iterable[Entry]) -> set[str]:
    """Those that an encoder has to know."""
    return {word for entry in entries for word in (entry.headword.word, *entry.anchors)}


def learn(db: Database, cases: Sequence[Case], encoder: Encoder | None = None) -> list[Learnt]:
    """`encoder` takes the place of each entry's own."""
    kinds: dict[tuple[str, str], list[int]] = {}
    for number, case in enumerate(cases):
        kinds.setdefault((encoder_of(case.entry), case.entry.headword.pos), []).append(number)
    found: dict[int, Learnt] = {}
    for (name, pos), numbers in kinds.items():
        learnt = _learn(db, [cases[number] for number in numbers], name, pos, encoder)
        found.update(zip(numbers, learnt, strict=True))
    return [found[number] for number in range(len(cases))]


def _learn(
    db: Database, cases: Sequence[Case], name: str, pos: str, given: Encoder | None
) -> list[Learnt]:
    entries = {id(case.entry): case.entry for case in cases}
    phrases = {own.phrase for entry in entries.values() for own in entry.groups if own.phrase}
    rules = {own.pattern for entry in entries.values() for own in entry.rules}
    neural = None if name == CORPUS_ENCODER else CachedEncoder(db, name)
    tuning, patterns = tuning_for(neural) if neural else CORPUS, Patterns(db, phrases | rules)
    words = words_of(entries.values())
    made_by = "given" if given else prepared(db, name, pos, words)
    stored = _stored(db, list(entries.values()), made_by, tuning)
    found = {key: stored[entry.basis] for key, entry in entries.items() if entry.basis in stored}
    missing = {key: entry for key, entry in entries.items() if key not in found}
    known = pools(cases)
    samples = _samples(db, [entry.headword for entry in missing.values()], known)
    missing = {
        key: _with_exemplars(db, entry, samples[entry.headword], patterns)
        for key, entry in missing.items()
    }
    samples = {headword: own[: tuning.sample_size] for headword, own in samples.items()}
    quoted = _quoted(db, list(missing.values()), known)
    needed = [*samples.values(), *(piece for own in quoted for piece in own.pieces)]
    encoder = (
        given or neural or load_encoder(db, name, pos, [*(c.uses for c in cases), *needed], words)
    )
    if neural:
        neural.prepare(needed)

    def fitted(job: tuple[Entry, _Quoted]) -> Classifier:
        table = neural.meanings if neural else None
        entry, sample = job[0], encoder.encode(samples[job[0].headword])
        if not (neural or len(sample.points)):
            raise too_few_uses(entry.headword.word, entry)
        anchors = anchors_of(db, encoder, entry, sample) if entry.anchors else None
        meanings = table.of_word(*entry.headword) if table else sample.points[:0]
        lessons = Lessons(
            sample, *_taught(encoder, job[1]), _glosses(neural, entry), anchors, meanings
        )
        return fit(entry, patterns, lessons, tuning)

    if missing:
        jobs = zip(missing.values(), quoted, strict=True)
        # A neural encoder may yet have to read an anchor's uses, through the one connection.
        new = parallel.each(fitted, jobs, 1 if neural else db.threads)
        found |= zip(missing, zip(new, repeat(db.corpus.revision)), strict=True)
        kept = {e.basis: own for e, own in zip(missing.values(), new, strict=True) if e.basis}
        _store(db, kept, made_by)
    return [Learnt(encoder, patterns, *found[id(case.entry)]) for case in cases]


def _samples(
    db: Database, headwords: Sequence[Headword], known: Mapping[Headword, Uses]
) -> dict[Headword, Uses]:
    lemmas = lemmas_of(db, [headword for headword in headwords if headword not in known])
    found = {**known, **corpus_uses.samples(db, list(lemmas.values()), CORPUS.sample_size)}
    return {own: found.get(own, Uses.none()).sample(CORPUS.sample_size) for own in headwords}


def _with_exemplars(db: Database, entry: Entry, sample: Uses, patterns: Patterns) -> Entry:
    renewed = {group.id: group for group in recruited(db, entry, sample, patterns)}
    if entry.basis:
        exemplars.renew(db, list(renewed.values()))
    return entry.with_exemplars_of(renewed)


def _teaching(entry: Entry) -> list[Mark]:
    """The newest labels of each sense in turn."""
    seen: dict[int | None, int] = {}
    ranks = {}
    for number, label in reversed(list(enumerate(labels := entry.labels))):
        ranks[number] = seen[label.sense] = seen.get(label.sense, 0) + 1
    return [labels[i] for i in sorted(sorted(ranks, key=ranks.__getitem__)[:MOST_TEACHING_LABELS])]


def _quoted(
    db: Database, entries: Sequence[Entry], known: Mapping[Headword, Uses]
) -> list[_Quoted]:
    quotes: dict[Headword, list[Quote]] = {}
    listed = []
    for entry in entries:
        own, labels = quotes.setdefault(entry.headword, []), _teaching(entry)
        pairs = [(quote, group.id) for group in entry.live_groups for quote in group.exemplars]
        numbers = range(len(own), len(own) + len(pairs) + len(labels))
        own += [*(quote for quote, _ in pairs), *(label.quote for label in labels)]
        listed.append((numbers, [id for _, id in pairs], [label.sense or 0 for label in labels]))
    located = locate(db, quotes, {w: known[w] for w in quotes if w in known}, search=True)
    found = []
    for entry, (numbers, groups, senses) in zip(entries, listed, strict=True):
        its = located[entry.headword].only(list(numbers))
        found.append(_Quoted(its.pieces, its.rows.tolist(), groups, senses))
    return found


def _taught(encoder: Encoder, quoted: _Quoted) -> tuple[Taught, Taught]:
    """The exemplars and the labels."""
    uses = Encoded.joined([encoder.encode(piece) for piece in quoted.pieces])
    rows, ids = np.array(quoted.rows, int), np.array([*quoted.groups, *quoted.senses], int)
    first, second = np.split(np.argsort(rows), [int((rows < len(quoted.groups)).sum())])
    return Taught(uses.at(first), ids[rows[first]]), Taught(uses.at(second), ids[rows[second]])


def _glosses(neural: CachedEncoder | None, entry: Entry) -> dict[int, Gloss]:
    glosses = {group.id: group.gloss for group in entry.live_groups if group.gloss}
    if not glosses:
        return {}
    if not neural:
        raise UserError(
            f"{entry.headword} has senses from a dictionary, and the `corpus` encoder cannot read "
            "definitions. Use `--encoder neural`."
        )
    from wsddb.encoders.glosses import encode_glosses

    points = encode_glosses(neural.db, neural.model, list(glosses.values())).vectors
    ranks = (json.loads(own).get("rank") or 1 for own in glosses.values())
    return dict(zip(glosses, map(Gloss, points, ranks), strict=True))


def _stored(
    db: Database, entries: Sequence[Entry], made_by: str, tuning: Tuning
) -> dict[int, tuple[Classifier, int]]:
    """By basis, those that still hold, each with its revision."""
    headwords = {entry.basis: entry.headword for entry in entries if entry.basis}
    rows = db.rows(SQL.stored, bases=list(headwords), maker=made_by) if headwords else []
    too_old = outgrown(db, {headwords[basis]: revision for basis, revision, _ in rows})
    found = {}
    for basis, revision, pieces in rows:
        if headwords[basis] not in too_old:
            with suppress(ShapeError):
                found[basis] = Classifier.unpacked(b"".join(pieces), tuning), revision
    return found


def _store(db: Database, classifiers: Mapping[int, Classifier], made_by: str) -> None:
    if classifiers:
        packed = {basis: classifier.packed() for basis, classifier in classifiers.items()}
        # Cut here: SQL would copy the whole for each piece.
        cuts = [(basis, at) for basis, own in packed.items() for at in range(0, len(own), _PIECE)]
        pieces = [packed[basis][at : at + _PIECE] for basis, at in cuts]
        bases, starts = np.array(cuts).T
        with db.transaction():
            new = db.staged({"basis": bases, "start": starts, "content": pieces})
            db.run(SQL.store, classifiers=new, maker=made_by)
