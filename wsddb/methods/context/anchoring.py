"""What an entry's anchors stand for, to whichever encoder it has."""

import numpy as np

from wsddb.arrays import Floats
from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.encoders.corpus.model import ContextModel
from wsddb.encoders.interface import Encoded, Encoder
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry
from wsddb.methods.context.classifier import Anchors
from wsddb.methods.context.corpus import anchors as by_substitutes
from wsddb.methods.context.neural import anchors as by_meanings
from wsddb.store.database import Database


def too_few_uses(word: str, entry: Entry) -> UserError:
    return UserError(
        f"The corpus has too few uses of `{word}` to tell the senses of "
        f"`{entry.headword.word}` by. Add text, or use other anchors."
    )


def anchors_of(db: Database, encoder: Encoder, entry: Entry, sample: Encoded) -> Anchors:
    if isinstance(encoder, CachedEncoder):
        return _by_meanings(db, encoder, entry, sample)
    assert isinstance(encoder, ContextModel)
    for word in entry.headword.word, *entry.anchors:
        if word not in encoder.words.number:
            raise too_few_uses(word, entry)
    return by_substitutes.fit_anchors(encoder.words, entry.headword.word, entry.anchors, sample)


def _by_meanings(db: Database, encoder: CachedEncoder, entry: Entry, sample: Encoded) -> Anchors:
    """A word that the table of meanings lacks is known by its uses in the corpus."""
    (word, pos), table = entry.headword, encoder.meanings

    def meanings_of(name: str) -> Floats:
        if table and len(listed := table.of_word(name, pos)):
            return listed
        points = sample.points
        if name != word:
            lemmas = list(lemmas_of(db, [Headword(name, pos)]).values())
            found = uses.samples(db, lemmas, by_meanings.SETTINGS.anchor_uses)
            points = encoder.encode(next(iter(found.values()), uses.Uses.none())).points
        if not len(points):
            raise too_few_uses(name, entry)
        return by_meanings.regions(points)

    meanings = meanings_of(word)
    is_named = np.zeros((len(meanings), len(entry.anchors)), bool)
    for place, row in enumerate(table.rows(word, pos) if table else ()):
        is_named[place] = np.isin(
            entry.anchors, [own.word for own in table.labels(row)] if table else []
        )
    of_anchors = [meanings_of(anchor) for anchor in entry.anchors]
    return by_meanings.fit_anchors(meanings, of_anchors, is_named, sample.points)
