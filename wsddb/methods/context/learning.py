"""From entries to classifiers, which are stored until the entry or the encoder changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wsddb import parallel
from wsddb.corpus import uses as corpus_uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.quotes import Quote, locate
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus.loading import maker, model_for
from wsddb.encoders.corpus.model import ContextModel
from wsddb.lexicon import exemplars
from wsddb.lexicon.cues import recruited
from wsddb.lexicon.entry import Entry, Mark
from wsddb.lexicon.patterns import Patterns
from wsddb.methods.context.classifier import SAMPLE_SIZE, Classifier, Taught, fit
from wsddb.methods.interface import Case, pools
from wsddb.store.database import Database
from wsddb.store.models import ShapeError
from wsddb.store.queries import Queries

SQL = Queries(__name__)

# Every label decides its own line. Teaching takes the square of their number, so it stops here.
MOST_TEACHING_LABELS = 1500


class Learnt(NamedTuple):
    model: ContextModel  # loaded for the cases' uses
    patterns: Patterns
    classifiers: list[Classifier]  # one for each case


def learn(db: Database, cases: Sequence[Case], model: ContextModel | None = None) -> Learnt:
    entries = {id(case.entry): case.entry for case in cases}
    phrases = {own.phrase for entry in entries.values() for own in entry.groups if own.phrase}
    rules = {own.pattern for entry in entries.values() for own in entry.rules}
    patterns, stored = Patterns(db, phrases | rules), _stored(db, list(entries.values()))
    found = {key: stored[entry.basis] for key, entry in entries.items() if entry.basis in stored}
    missing = {key: entry for key, entry in entries.items() if key not in found}
    known = pools(cases)
    samples = _samples(db, [entry.headword for entry in missing.values()], known)
    missing = {
        key: _with_exemplars(db, entry, samples[entry.headword], patterns)
        for key, entry in missing.items()
    }
    taught, quoted = _taught(db, list(missing.values()), known)
    loaded = model or model_for(db, [*(case.uses for case in cases), *samples.values(), *quoted])

    def fitted(job: tuple[Entry, tuple[Taught, Taught]]) -> Classifier:
        return fit(loaded, patterns, job[0], samples[job[0].headword].features, *job[1])

    if missing:
        new = parallel.each(fitted, zip(missing.values(), taught, strict=True), db.threads)
        found |= zip(missing, new, strict=True)
        _store(db, {e.basis: own for e, own in zip(missing.values(), new, strict=True) if e.basis})
    return Learnt(loaded, patterns, [found[id(case.entry)] for case in cases])


def _samples(
    db: Database, headwords: Sequence[Headword], known: Mapping[Headword, Uses]
) -> dict[Headword, Uses]:
    lemmas = lemmas_of(db, [headword for headword in headwords if headword not in known])
    found = {**known, **corpus_uses.samples(db, list(lemmas.values()), SAMPLE_SIZE)}
    return {own: found.get(own, Uses.none()).sample(SAMPLE_SIZE) for own in headwords}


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


def _taught(
    db: Database, entries: Sequence[Entry], known: Mapping[Headword, Uses]
) -> tuple[list[tuple[Taught, Taught]], list[Uses]]:
    """Each entry's exemplars and labels, and all of their uses."""
    quotes: dict[Headword, list[Quote]] = {}
    listed = []  # for each entry and kind: the headword, its first quote's row, and the ids
    for entry in entries:
        own = quotes.setdefault(entry.headword, [])
        for pairs in (
            [(quote, group.id) for group in entry.live_groups for quote in group.exemplars],
            [(label.quote, label.sense) for label in _teaching(entry)],
        ):
            listed.append((entry.headword, len(own), np.array([id for _, id in pairs], int)))
            own += [quote for quote, _ in pairs]
    located = locate(db, quotes, known, search=True)
    features = {word: own.each(lambda uses: uses.features) for word, own in located.items()}
    taught = []
    for word, first, ids in listed:
        rows = located[word].rows - first
        order = np.argsort(rows)
        order = order[(rows[order] >= 0) & (rows[order] < len(ids))]
        taught.append(Taught(features[word][order], ids[rows[order]]))
    every_use = [piece for own in located.values() for piece in own.pieces]
    return list(zip(taught[::2], taught[1::2], strict=True)), every_use


def _stored(db: Database, entries: Sequence[Entry]) -> dict[int, Classifier]:
    found = {}
    if bases := [entry.basis for entry in entries if entry.basis]:
        for basis, pieces in db.rows(SQL.stored, bases=bases, maker=maker(db)):
            with suppress(ShapeError):
                found[basis] = Classifier.unpacked(b"".join(pieces))
    return found


def _store(db: Database, classifiers: Mapping[int, Classifier]) -> None:
    if classifiers:
        packed = [classifier.packed() for classifier in classifiers.values()]
        with db.transaction():
            new = db.staged({"basis": np.array(list(classifiers)), "classifier": packed})
            db.run(SQL.store, classifiers=new, maker=maker(db))
