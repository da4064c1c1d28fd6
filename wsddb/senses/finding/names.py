"""Name new senses."""

from collections.abc import Mapping, Sequence

import numpy as np

from wsddb.corpus.headwords import Headword
from wsddb.senses.tagging.evidence import Evidence, Spellings


def name_senses(
    headword: Headword,
    evidence: Sequence[Evidence],
    phrases: Mapping[int, str],
    words: Spellings,
    language: str,
) -> list[str]:
    """A phrase by itself; any other sense by its meaning if that is known, else by its pattern."""
    names = dict(phrases)
    if len(plain := set(range(len(evidence))) - names.keys()) == 1:
        names[plain.pop()] = headword.word  # Its one meaning needs no telling apart.
    for place, own in enumerate(evidence):
        fresh = [w for w in own.substitutes if not any(w in n.split("/") for n in names.values())]
        choices = [
            "/".join(fresh[:2]) if own.are_meanings else "",
            *_names(headword, own, words, language == "ja"),
        ]
        unused = (name for name in choices if name and name not in names.values())
        names.setdefault(place, next(unused, f"{headword.word} {place + 1}"))
    return [names[place] for place in range(len(evidence))]


def _names(headword: Headword, evidence: Evidence, words: Spellings, verb_last: bool) -> list[str]:
    word = headword.word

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
            return f"{noun}{preposition}{first + 'を' if first else ''}{word}"
        return " ".join(filter(None, [word, first, preposition, noun]))

    particle, preposition = dominant("particle", 0.55, 3), dominant("preposition", 0.5)
    fixed, noun = dominant("object", 0.6, 3), dominant("prep_object", 0.45, 2)
    objects = evidence.words(words, "object")
    has_objects = sum(share for _, share in evidence.fillers["object"]) > 0.15
    substitutes = "/".join(evidence.substitutes[:2])
    if not headword.verb:
        gap = "" if verb_last else " "
        modifiers, heads = (
            "/".join(evidence.words(words, slot)[:2]) for slot in ("modifier", "head")
        )
        before, after = modifiers and f"{modifiers}{gap}{word}", heads and f"{word}{gap}{heads}"
        patterns = [before, after] if headword.pos == "NOUN" else [after, before]
        return [substitutes if evidence.is_paraphrase else "", *patterns, substitutes]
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
