"""Tag every use of some words, and store the evidence for each of their senses."""

import json
from collections.abc import Iterable, Sequence

import numpy as np

from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.encoders.choosing import prepared
from wsddb.lexicon.loading import entries, headword_table
from wsddb.methods.context.learning import encoder_of, words_of
from wsddb.methods.context.method import Context, Verdicts
from wsddb.methods.context.overrides import EXCLUDED, FREE
from wsddb.methods.interface import Case
from wsddb.senses.tagging.profiles import Tagged, profiles
from wsddb.senses.tagging.renewal import renew_exemplars
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def tag_words(db: Database, headwords: Sequence[Headword], exact: bool = False) -> None:
    """Some words at a time. What is done is kept if the rest is interrupted."""
    db.check_writable()
    lemmas = lemmas_of(db, headwords)
    current = entries(db, lemmas)
    for name, pos in sorted({(encoder_of(own), word.pos) for word, own in current.items()}):
        alike = [e for w, e in current.items() if (encoder_of(e), w.pos) == (name, pos)]
        prepared(db, name, pos, words_of(alike))  # before the uses take up memory
    unused = set(headwords)
    with db.progress("Tagging", sum(own.frequency for own in lemmas.values())) as advance:
        for found in uses.in_turn(db, list(lemmas.values())):
            if cases := [Case(current[word], own, pool=own) for word, own in found.items()]:
                _tag(db, cases, exact)
            unused -= found.keys()
            advance(sum(map(len, found.values())))
    if unused:
        with db.transaction():
            db.run(SQL.mark_unused, wanted=_cleared(db, unused))


def _cleared(db: Database, headwords: Iterable[Headword]) -> Table:
    wanted = headword_table(db, headwords)
    db.run(SQL.clear, old=db.table(SQL.old_taggings, wanted=wanted))
    return wanted


def _tag(db: Database, cases: Sequence[Case], exact: bool) -> None:
    learnt, verdicts = Context(exact=exact).judge(db, cases)
    tagged = [
        Tagged(case.entry, case.uses, own, its.encoder)
        for case, own, its in zip(cases, verdicts, learnt, strict=True)
    ]
    bases = np.array([case.entry.basis for case in cases])
    labels_found = np.array([own.overrides.labels_found for own in verdicts])
    described = json.dumps(profiles(db, tagged))
    headwords = [case.entry.headword for case in cases]
    with db.transaction():
        _cleared(db, headwords)
        add_tags(db, cases, verdicts)
        taggings = db.staged({"basis": bases, "labels_found": labels_found})
        db.run(SQL.store, taggings=taggings, profiles=described)
        renew_exemplars(db, headwords)


def add_tags(db: Database, cases: Sequence[Case], verdicts: Sequence[Verdicts]) -> None:
    tags = {
        "basis": np.repeat([own.entry.basis for own in cases], [len(own.uses) for own in cases]),
        "sentence_id": np.concatenate([own.uses.sentence for own in cases]),
        "position": np.concatenate([own.uses.position for own in cases]),
        "sense_id": np.concatenate([own.sense for own in verdicts]),
        "per_mille": np.concatenate([own.confidence for own in verdicts]) * 1000,
        "labelled": np.concatenate([own.overrides.sense != FREE for own in verdicts]),
        "encoded": np.concatenate([own.is_encoded for own in verdicts]),
    }
    db.run(SQL.add_tags, tags=db.staged(tags), excluded=int(EXCLUDED))
