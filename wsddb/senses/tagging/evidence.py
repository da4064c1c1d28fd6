"""What is typical of each sense: its substitutes, and the words in its slots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.features import KIND, KIND_BITS, Feature
from wsddb.corpus.headwords import Headword
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus.model import ContextModel
from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.methods.context.corpus.paraphrase import Substitutes
from wsddb.methods.context.neural.naming import paraphrases

SLOTS = "object subject particle preposition prep_object modifier head governor predicate".split()
_USES_PER_SENSE, _FILLERS = 120, 10

Filler = tuple[int, float]  # a feature's code, and the share of the sense's uses that have it
Spellings = Mapping[int, Feature]


@dataclass(frozen=True)
class Evidence:
    substitutes: list[str]
    is_paraphrase: bool  # whether the first of them stands out, and fits as well as the verb
    are_meanings: bool  # whether they say what it means, or only fit its contexts
    fillers: dict[str, list[Filler]]
    to_infinitive: float  # the share of uses followed by one

    @property
    def codes(self) -> list[int]:
        return [code for fillers in self.fillers.values() for code, _ in fillers]

    def words(self, words: Spellings, *slots: str) -> list[str]:
        fillers = sorted((f for slot in slots for f in self.fillers[slot]), key=lambda f: -f[1])
        listed = dict.fromkeys(words[code].value for code, _ in fillers)
        return [word for word in listed if len(word) > 1 or not word.isascii()]


def gather(
    encoder: Encoder, headword: Headword, uses: Uses, senses: Ints, size: int
) -> list[Evidence]:
    """`senses` numbers each use's sense from 0."""
    of_sense = [uses[senses == sense] for sense in range(size)]
    ordered = {slot: np.sort(uses.features[:, KIND[slot]]) for slot in SLOTS}
    return [
        Evidence(
            *names,
            isinstance(encoder, CachedEncoder),
            {slot: _fillers(own.features, ordered[slot], slot) for slot in SLOTS},
            float(np.mean((own.features[:, KIND["frame"]] - 1) // 16 == 1)) if len(own) else 0,
        )
        for own, names in zip(
            of_sense, _substitutes(encoder, headword, uses, of_sense), strict=True
        )
    ]


def _substitutes(
    encoder: Encoder, headword: Headword, uses: Uses, of_sense: Sequence[Uses]
) -> list[tuple[list[str], bool]]:
    if isinstance(encoder, ContextModel):
        some = (own.features[:: len(own) // _USES_PER_SENSE + 1] for own in of_sense)
        sums = [encoder.features.of_uses(own).sum(axis=0) / max(len(own), 1) for own in some]
        return Substitutes(encoder.words, headword.word, uses.features).best(np.array(sums))
    if not (isinstance(encoder, CachedEncoder) and (meanings := encoder.meanings)):
        return [([], False)] * len(of_sense)
    read = (own[encoder.is_held(own)].sample(_USES_PER_SENSE) for own in of_sense)
    return [(paraphrases(headword, encoder.encode(own).points, meanings), True) for own in read]


def _fillers(own: Ints, everything: Ints, slot: str) -> list[Filler]:
    """The slot's commonest words in this sense, leaving out those that belong more to another.

    `everything` is the slot's word in each of the word's uses, sorted.
    """
    column = own[:, KIND[slot]]
    if slot in ("object", "subject"):
        column = column[np.isin(own[:, KIND[f"{slot}_kind"]], (1, 2))]
    words, counts = np.unique(column[column > 0], return_counts=True)
    overall = np.searchsorted(everything, words, "right") - np.searchsorted(everything, words)
    typical = (counts / overall >= 0.8 * len(own) / len(everything)) & (
        counts >= min(2, len(own) / 20)
    )
    best = [i for i in np.argsort(-counts, kind="stable")[: 3 * _FILLERS] if typical[i]][:_FILLERS]
    return [(int(words[i]) << KIND_BITS | KIND[slot], counts[i] / len(own)) for i in best]
