"""Find a word's fixed expressions: frequent patterns in which hardly any other word could stand."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Ints, softmax
from wsddb.corpus.features import KIND, KIND_BITS
from wsddb.encoders.corpus.model import SUBSTITUTE_SIZE, ContextModel


@dataclass(frozen=True)
class IdiomSettings:
    least_share: float = 0.01
    particle_share: float = 0.015
    least_uses: int = 15
    most_idioms: int = 10
    ownership: float = 0.8  # the chance that a context with the pattern has this word


SETTINGS = IdiomSettings()


def find_idioms(model: ContextModel, verb: str, features: Ints) -> list[int]:
    """Feature codes, such as object=place or particle=over, commonest first."""
    verbs = model.words
    if verb not in verbs.number:
        return []
    found = []
    for kind in "object", "prep_object", "particle", "modifier", "head":
        column = features[:, KIND[kind]]
        words, counts = np.unique(column[column > 0], return_counts=True)
        share = SETTINGS.particle_share if kind == "particle" else SETTINGS.least_share
        for word, count in zip(words.tolist(), counts.tolist(), strict=True):
            if count < max(SETTINGS.least_uses, share * len(features)):
                continue
            context = model.features.of_uses(features[column == word][:100]).mean(axis=0)
            chances = softmax(verbs.vectors @ context[:SUBSTITUTE_SIZE] + np.log(verbs.counts))
            # A phrasal verb is a word of its own, whatever could replace it.
            if kind == "particle" or chances[verbs.number[verb]] >= SETTINGS.ownership:
                found.append((-count, word << KIND_BITS | KIND[kind]))
    return [code for _, code in sorted(found)[: SETTINGS.most_idioms]]


def idiom_of(features: Ints, idioms: Ints) -> Ints:
    """For each use, the place of the first idiom that it has, or -1."""
    has = (features[:, idioms & (1 << KIND_BITS) - 1] == idioms >> KIND_BITS) & (idioms > 0)
    return (
        np.where(has.any(axis=1), has.argmax(axis=1), -1)
        if len(idioms)
        else np.full(len(features), -1)
    )
