"""Load the corpus's model, training it first if need be."""

from collections.abc import Collection, Sequence

import numpy as np

from wsddb.corpus.features import feature_codes
from wsddb.corpus.growth import outgrown
from wsddb.corpus.headwords import Headword
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus.model import ContextModel, read_model
from wsddb.store import models
from wsddb.store.database import Database

VERSION = 2
_USES_THAT_NEED_IT_ALL = 100_000


def _stored(pos: str) -> models.Model:
    return models.Model("context" if pos == "VERB" else f"context {pos}", VERSION)


def _train(db: Database, pos: str) -> None:
    from wsddb.encoders.corpus.training import train_and_store

    train_and_store(db, _stored(pos), pos)


def trained_for(db: Database, pos: str, words: Collection[str] = ()) -> int:
    """Train the word class's model if need be, and return the revision that it is from.

    One from an earlier revision will do for some `words`, if neither they nor the corpus grew much.
    """
    revision, now = models.revision_of(db, _stored(pos)), db.corpus.revision
    if revision is not None and (
        revision == now
        or (words and not outgrown(db, {Headword(word, pos): revision for word in words}))
    ):
        return revision
    _train(db, pos)
    return now


def model_for(
    db: Database, uses: Sequence[Uses], pos: str, words: Collection[str] = ()
) -> ContextModel:
    """As much of the word class's model as these uses need."""
    codes = None
    if sum(map(len, uses)) <= _USES_THAT_NEED_IT_ALL:
        features = np.concatenate([own.features for own in (Uses.none(), *uses)])
        codes = np.unique(feature_codes(features))
    trained_for(db, pos, words)
    return models.read_or_build(
        True, lambda: read_model(db, _stored(pos), codes), lambda: _train(db, pos)
    )
