"""The tuned constants of the `context` method, for each kind of encoder."""

from dataclasses import dataclass, replace

from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder


@dataclass(frozen=True)
class Tuning:
    """For the `corpus` encoder."""

    sample_size: int = 2000  # uses from which groups get their places and shares
    sharpness: float = 25.0  # log odds for each unit of cosine
    phrase_bonus: float = 8.0
    typical: float = -1.0  # Confidence is halved at this cosine with the nearest group.
    gloss_weight: float = 20.0  # as many uses as a definition counts for
    rank_weight: float = 1.0  # on the log of a sense's place in a dictionary's entry
    # A label's pull: on the cosine about the word's centre, on its cube, and on a shared word.
    pull: tuple[float, float, float] = (6.0, 6.0, 1.0)
    trust: float = 0.6  # in what the entry said before the labels
    doubt: float = 0.02  # However sure the entry is, labels must be able to overturn it.


CORPUS = Tuning()
ADAPTED = Tuning(700, sharpness=22.0, typical=0.72, pull=(2.0, 7.0, 0.5), trust=1.0, doubt=0.002)
PRETRAINED = replace(ADAPTED, sharpness=35.0, typical=-1.0)


def tuning_for(encoder: Encoder) -> Tuning:
    if isinstance(encoder, CachedEncoder):
        return ADAPTED if encoder.model.adapted else PRETRAINED
    return CORPUS
