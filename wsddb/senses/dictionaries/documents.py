"""`tag --dictionary`: a dictionary's sense for every word of some documents."""

from itertools import groupby
from operator import itemgetter

import numpy as np

from wsddb.corpus.scope import scope_of
from wsddb.methods.definitions.choosing import Chooser
from wsddb.methods.definitions.spotting import Token
from wsddb.results import Result, counted
from wsddb.store.database import Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_SENTENCES_AT_ONCE = 150  # for each core, and so the most work that an interruption loses


def tag_documents(chooser: Chooser, where: str | None) -> Result:
    """Each batch is kept as it is done, so an interrupted run goes on where it stopped."""
    db, scope = chooser.db, scope_of(chooser.db, where)
    known = {"id": chooser.dictionary.id, "encoder": chooser.encoder.identity}
    waiting = db.arrays(SQL.waiting, **known, documents=scope.documents)["sentence_id"]
    with db.progress("Tagging every word", len(waiting)) as advance:
        rest = waiting
        while len(rest):
            some, rest = np.split(rest, [_SENTENCES_AT_ONCE * chooser.encoder.cores])
            with db.transaction():
                _tag_batch(chooser, db.staged({"sentence_id": some}), known)
            advance(len(some))
    found = db.result(SQL.summary, name=chooser.dictionary.name, documents=scope.documents)
    return found.described(
        "Tagged", f"{counted(len(waiting), 'sentence')} read. The tags are in dictionary_tags."
    )


def _tag_batch(chooser: Chooser, batch: Table, known: dict[str, object]) -> None:
    db = chooser.db
    sentences = {
        id: [Token(*token[1:]) for token in tokens]
        for id, tokens in groupby(db.rows(SQL.tokens, batch=batch), itemgetter(0))
    }
    tags = [
        (id, reading.first + 1, reading.last + 1, 1000 * choice.confidence, choice.meaning.place)
        for id, found in zip(sentences, chooser.all_words(list(sentences.values())), strict=True)
        for reading, choice in found
    ]
    names = "sentence_id", "position", "last_position", "per_mille", "place"
    columns = dict(zip(names, np.array(tags, float).round().reshape(-1, 5).T, strict=True))
    db.run(SQL.store, **known, batch=batch, tags=db.staged(columns))
