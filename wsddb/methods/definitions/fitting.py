"""The dictionary's definition that fits each sense that was found without it."""

import numpy as np

from wsddb.arrays import unit
from wsddb.corpus.headwords import Headword
from wsddb.corpus.text.quotes import locate
from wsddb.lexicon.dictionaries.meanings import Meaning
from wsddb.lexicon.dictionaries.shelf import Dictionary
from wsddb.lexicon.loading import entry_of
from wsddb.methods.definitions.choosing import Chooser
from wsddb.store.database import Database

LEAST_FIT = 0.6  # On FrameNet, nine in ten true definitions pass, and four in ten borrowed ones.


def definitions_that_fit(
    db: Database, dictionary: Dictionary, headword: Headword
) -> dict[int, Meaning]:
    """By sense id. A phrase is looked up under its own name first."""
    entry, chooser = entry_of(db, headword), Chooser(db, dictionary)
    exemplars = [(own.sense, quote) for own in entry.live_groups for quote in own.exemplars]
    phrases = {own.sense for own in entry.groups if own.phrase}
    names = {
        sense.id: [Headword(sense.name, pos) for pos in ("VERB", "NOUN", "ADV", "ADJ")]
        * (sense.id in phrases)
        for sense in entry.senses
        if not sense.link and any(sense.id == id for id, _ in exemplars)
    }
    meanings = chooser.entries([headword, *(name for own in names.values() for name in own)])
    if not (meanings and names):
        return {}
    glosses = chooser.glosses(meanings)
    found = locate(db, {headword: [quote for _, quote in exemplars]})[headword]
    points, owners = found.each(chooser.points), np.array([id for id, _ in exemplars])[found.rows]
    fitting = {}
    for sense, own in names.items():
        word = next((name for name in (*own, headword) if name in meanings), None)
        if word and (owners == sense).any():
            centre = unit(points[owners == sense].mean(axis=0))
            best = int(glosses[word].scores(centre).argmax())
            if word != headword or glosses[word].vectors[best] @ centre >= LEAST_FIT:
                fitting[sense] = meanings[word][best]
    return fitting
