"""How the thesaurus is laid out: several runs of EM side by side, since their errors differ.

Some are on slots, of which the first has the classes that users see. The last is on neighbouring
words.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.store.models import Model

MODEL, WORDS, SLOTS = map(Model, ("thesaurus", "thesaurus words", "thesaurus slots"))


@dataclass(frozen=True)
class Runs:
    """What the runs know of their leaf classes, end to end."""

    bounds: Ints  # (runs + 1,)
    prior: Floats  # (classes,) pi

    @property
    def spans(self) -> list[slice]:
        return [slice(*pair) for pair in pairwise(self.bounds.tolist())]

    def normalised(self, weights: Floats) -> Floats:
        """Each run's part of each row sums to 1, or stays 0."""
        parts = [weights[..., span] for span in self.spans if span.start < weights.shape[-1]]
        return np.concatenate(
            [p / p.sum(axis=-1, keepdims=True).clip(1e-12) for p in parts], axis=-1
        )
