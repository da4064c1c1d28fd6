"""Load the corpus's model, training it first if need be."""

from collections.abc import Sequence

import numpy as np

from wsddb.corpus.features import feature_codes
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus.model import ContextModel, read_model
from wsddb.store import models
from wsddb.store.database import Database

VERSION = 2
_USES_THAT_NEED_IT_ALL = 100_000


def model_for(db: Database, uses: Sequence[Uses], pos: str) -> ContextModel:
    """As much of the word class's model as these uses need."""
    model, codes = models.Model("context" if pos == "VERB" else f"context {pos}", VERSION), None
    if sum(map(len, uses)) <= _USES_THAT_NEED_IT_ALL:
        features = np.concatenate([own.features for own in (Uses.none(), *uses)])
        codes = np.unique(feature_codes(features))

    def train() -> None:
        from wsddb.encoders.corpus.training import train_and_store

        train_and_store(db, model, pos)

    return models.read_or_build(
        models.is_current(db, model), lambda: read_model(db, model, codes), train
    )
