"""Tag every use of some words, and store the evidence for each of their senses."""

import json
from collections.abc import Sequence

import numpy as np

from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.encoders.choosing import load_encoder
from wsddb.lexicon.entry import Entry
from wsddb.lexicon.loading import entries, headword_table
from wsddb.methods.context.learning import encoder_of
from wsddb.methods.context.method import Context
from wsddb.methods.context.overrides import EXCLUDED, FREE
from wsddb.methods.interface import Case
from wsddb.senses.tagging.profiles import Tagged, profiles
from wsddb.senses.tagging.renewal import renew_exemplars
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def tag_words(db: Database, headwords: Sequence[Headword], exact: bool = False) -> None:
    with db.transaction():
        lemmas, wanted = list(lemmas_of(db, headwords).values()), headword_table(db, headwords)
        db.run(SQL.clear, old=db.table(SQL.old_taggings, wanted=wanted))
        current = entries(db, map(Headword.of, lemmas))
        for name, pos in sorted({(encoder_of(own), word.pos) for word, own in current.items()}):
            load_encoder(db, name, pos)  # It is trained before the uses take up memory.
        with db.progress("Tagging", sum(lemma.frequency for lemma in lemmas)) as advance:
            for found in uses.in_turn(db, lemmas):
                _tag(db, [(current[headword], own) for headword, own in found.items()], exact)
                advance(sum(map(len, found.values())))
        db.run(SQL.mark_absent, absent=db.table(SQL.absent, wanted=wanted))
        renew_exemplars(db, headwords)


def _tag(db: Database, words: Sequence[tuple[Entry, uses.Uses]], exact: bool) -> None:
    if not words:
        return
    learnt, verdicts = Context(exact=exact).judge(
        db, [Case(entry, own, pool=own) for entry, own in words]
    )
    tagged = [
        Tagged(*word, own, its.encoder)
        for word, own, its in zip(words, verdicts, learnt, strict=True)
    ]
    bases = np.array([entry.basis for entry, _ in words])
    tags = {
        "basis": np.repeat(bases, [len(own) for _, own in words]),
        "sentence_id": np.concatenate([own.sentence for _, own in words]),
        "position": np.concatenate([own.position for _, own in words]),
        "sense_id": np.concatenate([own.sense for own in verdicts]),
        "per_mille": np.concatenate([own.confidence for own in verdicts]) * 1000,
        "labelled": np.concatenate([own.overrides.sense != FREE for own in verdicts]),
        "encoded": np.concatenate([own.is_encoded for own in verdicts]),
    }
    labels_found = np.array([own.overrides.labels_found for own in verdicts])
    db.run(
        SQL.store,
        tags=db.staged(tags),
        excluded=int(EXCLUDED),
        taggings=db.staged({"basis": bases, "labels_found": labels_found}),
        profiles=json.dumps(profiles(db, tagged)),
    )
