"""`change`: the words whose meaning differs between two sets of documents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from wsddb.corpus.counts import common_words
from wsddb.corpus.headwords import Headword, find_word
from wsddb.corpus.scope import Scope, scope_of
from wsddb.corpus.uses import Uses, of_lemmas
from wsddb.corpus.vocabulary import Lemma, word_class_of
from wsddb.encoders.choosing import CORPUS_ENCODER, encoder_name, lacking_extra, load_encoder
from wsddb.errors import UserError
from wsddb.results import Result, counted
from wsddb.senses.comparing.divergence import ChangeSettings, Divergence, divergence
from wsddb.senses.comparing.gains import Sides, gains_and_losses
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SETTINGS = ChangeSettings()
_EXPLAINED = 3  # words; for more, only the ranking is given


class _Side(NamedTuple):
    scope: Scope
    frequencies: Mapping[Headword, Lemma]


def change(
    db: Database,
    words: str | Sequence[str] = (),
    *,
    before: str,
    after: str,
    pos: str | None = None,
    min_frequency: int = 30,
    limit: int = 20,
    seed: int = 0,
    encoder: str | None = None,
) -> Result:
    """Rank words by how far their senses differ between the documents `before` and `after`.

    With no words, those of the vocabulary that have changed. For up to three, `details` has each
    one's senses, with their shares and a line on each side.
    """
    names, name = [words] if isinstance(words, str) else words, encoder_name(db, encoder)
    scopes = scope_of(db, before, "--before"), scope_of(db, after, "--after")
    if shared := db.value(SQL.shared, before=scopes[0].documents, after=scopes[1].documents):
        raise UserError(f"--before and --after share {counted(shared, 'document')}. Part them.")
    chosen = [Headword.of(find_word(db, own, pos)) for own in names]
    classes = (
        {own.pos for own in chosen} or {word_class_of(pos)} - {None} or {"NOUN", "VERB", "ADJ"}
    )
    least = SETTINGS.least_uses if names else max(min_frequency, SETTINGS.least_uses)
    sides = [
        _Side(scope, {Headword.of(own): own for own in common_words(db, classes, least, scope)})
        for scope in scopes
    ]
    both = [word for word in sides[0].frequencies if word in sides[1].frequencies]
    if rare := [word for word in chosen if word not in both] or not both:
        subject = f"{rare[0].title} does not have" if isinstance(rare, list) else "No word has"
        raise UserError(f"{subject} {least} uses on each side. Widen --before or --after.")
    if not names:
        vocabulary = both[: SETTINGS.most_screened]
        screened = _measured(db, _samples(db, vocabulary, sides, SETTINGS.screened_uses, seed + 1))
        ranked = sorted(screened, key=lambda word: -screened[word].change)
        chosen = ranked[: SETTINGS.confirmed_for_each * limit or None]
    size = SETTINGS.named_uses if names else SETTINGS.confirmed_uses
    samples = _samples(db, list(dict.fromkeys(chosen)), sides, size, seed)
    rows = [
        (
            *word,
            own.change,
            own.p_value,
            SETTINGS.is_change(own),
            *(s.frequencies[word].frequency for s in sides),
        )
        for word, own in _measured(db, samples, name).items()
    ]
    found = Result(
        ["word", "pos", "change", "p_value", "changed", "before", "after"],
        sorted(rows, key=itemgetter(2), reverse=True),
    )
    title = f"Change of meaning from {before} to {after}"
    scale = (
        "`change` runs from 0, for the same senses in the same shares, to 1, for none in common."
    )
    if not names:
        changed = [row for row in found.rows if row[4]]
        tried = f"Of {counted(len(screened), 'word')}, the likeliest {len(rows)} were read again"
        return replace(found, rows=changed[: limit or None]).described(
            title, f"{tried}, and {len(changed)} have changed.", scale, lacking_extra(db, encoder)
        )
    explained = samples.items() if len(samples) <= _EXPLAINED else ()
    details = {str(word): gains_and_losses(db, word, own, name, seed) for word, own in explained}
    return found.described(title, scale, lacking_extra(db, encoder), **details)


def _samples(
    db: Database, words: Sequence[Headword], sides: Sequence[_Side], size: int, seed: int
) -> dict[Headword, Sides]:
    found = []
    for scope, frequencies in sides:
        lemmas = [frequencies[word] for word in words]
        shares = {own.id: min(1, 1.3 * size / own.frequency) for own in lemmas}
        uses = dict(of_lemmas(db, shares, scope, seed=seed).by_lemma())
        found.append([uses.get(own.id, Uses.none()).sample(size) for own in lemmas])
    samples = {word: Sides(*own) for word, *own in zip(words, *found, strict=True)}
    return {word: own for word, own in samples.items() if min(map(len, own)) >= 2}


def _measured(
    db: Database, samples: Mapping[Headword, Sides], name: str | None = None
) -> dict[Headword, Divergence]:
    """With no encoder named, it screens: with the cheap one, and with no test."""
    pooled = {word: Uses.joined(list(own)) for word, own in samples.items()}
    sentences = np.unique(np.concatenate([own.sentence for own in pooled.values()]))
    documents = db.arrays(SQL.documents, sentences=db.staged({"sentence_id": sentences}))
    settings, found = SETTINGS.for_encoder(name in (None, CORPUS_ENCODER), is_tested=bool(name)), {}
    with db.progress("Comparing", len(pooled)) as advance:
        for pos in sorted({word.pos for word in pooled}):
            words = [word for word in pooled if word.pos == pos]
            encoder = load_encoder(db, name or CORPUS_ENCODER, pos, [pooled[own] for own in words])
            for word in words:
                uses, is_after = (
                    pooled[word],
                    np.arange(len(pooled[word])) >= len(samples[word].before),
                )
                of_use = documents["document_id"][np.searchsorted(sentences, uses.sentence)]
                found[word] = divergence(encoder.encode(uses).points, is_after, of_use, settings)
                advance(1)
    return found
