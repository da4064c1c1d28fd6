"""Step 2 of the pvn method as its authors hoped for it: a noun against a sense's whole noun set."""

from collections.abc import Callable, Sequence

import numpy as np

from wsddb.corpus.vocabulary import lemmas_named
from wsddb.methods.pvn.table import Choice, PvnRow
from wsddb.store.database import Database
from wsddb.thesaurus.model import Thesaurus


def by_classes(
    db: Database, rows: Sequence[PvnRow], nouns: Sequence[str]
) -> Callable[[Sequence[str]], Choice | None]:
    """A sense selects the classes of its nouns, and a noun may belong to several of them."""
    thesaurus = Thesaurus(db)
    words = list(dict.fromkeys([*(row.noun for row in rows), *nouns]))
    ids = {lemma.text: lemma.id for lemma in lemmas_named(db, words, "NOUN")}
    memberships = dict(
        zip(words, thesaurus.memberships([ids.get(word, 0) for word in words]), strict=True)
    )
    of_rows, prior = np.array([memberships[row.noun] for row in rows]), thesaurus.runs.prior
    senses = list(dict.fromkeys(row.sense for row in rows))
    weights = np.array(
        [[(row.sense == sense) * np.log1p(row.pair_frequency) for row in rows] for sense in senses]
    )
    # Each sense's share of the verb, times P(class | sense) / P(class).
    selections = weights @ of_rows / weights.sum() / prior / len(thesaurus.runs.spans)

    def choose(window: Sequence[str]) -> Choice | None:
        known = [noun for noun in window if memberships[noun].any()]
        if not known:
            return None
        scores = np.array([selections @ memberships[noun] for noun in known])
        noun, sense = np.unravel_index(scores.argmax(), scores.shape)
        likest = int((weights[sense] * (of_rows @ (memberships[known[noun]] / prior))).argmax())
        return Choice(2, known[noun], rows[likest], float(scores.max())) if scores.any() else None

    return choose
