"""What is typical of each sense: its substitutes, the words in its slots, and its name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.features import KIND, KIND_BITS, Feature
from wsddb.encoders.corpus.model import ContextModel
from wsddb.methods.context.paraphrase import Substitutes

SLOTS = ("object", "subject", "particle", "preposition", "prep_object")
_USES_PER_SENSE, _FILLERS = 120, 10

Filler = tuple[int, float]  # a feature's code, and the share of the sense's uses that have it
Words = Mapping[int, Feature]


@dataclass(frozen=True)
class Evidence:
    substitutes: list[str]
    is_paraphrase: bool  # whether the first of them stands out, and fits as well as the verb
    fillers: dict[str, list[Filler]]
    to_infinitive: float  # the share of uses followed by one

    @property
    def codes(self) -> list[int]:
        return [code for fillers in self.fillers.values() for code, _ in fillers]

    def words(self, words: Words, *slots: str) -> list[str]:
        fillers = sorted((f for slot in slots for f in self.fillers[slot]), key=lambda f: -f[1])
        listed = dict.fromkeys(words[code].value for code, _ in fillers)
        return [word for word in listed if len(word) > 1 or not word.isascii()]


def gather(
    model: ContextModel, verb: str, features: Ints, senses: Ints, size: int
) -> list[Evidence]:
    of_sense = [features[senses == sense] for sense in range(size)]
    samples = (model.features.of_uses(own[:: len(own) // _USES_PER_SENSE + 1]) for own in of_sense)
    contexts = np.array([sample.sum(axis=0) / max(len(sample), 1) for sample in samples])
    substitutes = Substitutes(model.verbs, verb, features).best(contexts)
    ordered = {slot: np.sort(features[:, KIND[slot]]) for slot in SLOTS}
    return [
        Evidence(
            *names,
            {slot: _fillers(own, ordered[slot], slot) for slot in SLOTS},
            float(np.mean((own[:, KIND["frame"]] - 1) // 16 == 1)) if len(own) else 0,
        )
        for own, names in zip(of_sense, substitutes, strict=True)
    ]


def _fillers(own: Ints, everything: Ints, slot: str) -> list[Filler]:
    """The slot's commonest words in this sense, leaving out those that belong more to another.

    `everything` is the slot's word in each of the verb's uses, sorted.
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


def name_senses(verb: str, evidence: Sequence[Evidence], words: Words, language: str) -> list[str]:
    """A pattern where one dominates the sense (`take place`), else its substitutes."""
    names: list[str] = []
    for own in evidence:
        choices = [verb] if len(evidence) == 1 else _names(verb, own, words, language == "ja")
        unused = (name for name in choices if name and name not in names)
        names.append(next(unused, f"{verb} {len(names) + 1}"))
    return names


def _names(verb: str, evidence: Evidence, words: Words, verb_last: bool) -> list[str]:
    def dominant(slot: str, share: float, most: int = 1) -> str:
        """The slot's few commonest words, if together they have this share of the uses."""
        fillers = evidence.fillers[slot][:most]
        enough = np.flatnonzero(np.cumsum([part for _, part in fillers]) >= share)
        return (
            "/".join(words[code].value for code, _ in fillers[: enough[0] + 1])
            if len(enough)
            else ""
        )

    def pattern(first: str, preposition: str = "", noun: str = "") -> str:
        if verb_last:
            return f"{noun}{preposition}{first + 'を' if first else ''}{verb}"
        return " ".join(filter(None, [verb, first, preposition, noun]))

    particle, preposition = dominant("particle", 0.55, 3), dominant("preposition", 0.5)
    fixed, noun = dominant("object", 0.6, 3), dominant("prep_object", 0.45, 2)
    objects = evidence.words(words, "object")
    has_objects = sum(share for _, share in evidence.fillers["object"]) > 0.15
    substitutes = "/".join(evidence.substitutes[:2])
    return [
        pattern(fixed, dominant("preposition", 0.7)) if fixed else "",
        pattern(particle) if particle else "",
        pattern("", dominant("preposition", 0.3), noun) if noun else "",
        pattern("", preposition) if preposition and not has_objects else "",
        pattern("", "to do") if evidence.to_infinitive > 0.7 else "",
        substitutes if evidence.is_paraphrase else "",
        pattern("/".join(objects[:2])) if has_objects else "",
        substitutes,
        "/".join(evidence.substitutes[:3]),
        pattern("/".join(objects[:3])),
    ]
