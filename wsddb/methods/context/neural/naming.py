"""Common words that say what a group of uses means."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Floats, softmax, unit
from wsddb.corpus.headwords import Headword
from wsddb.encoders.neural.meanings import Meanings


@dataclass(frozen=True)
class NamingSettings:
    neighbours: int = 16
    nearness: float = 3.0  # merit for each unit of cosine
    own: float = 0.2  # for a meaning that the word is known to have
    least_quality_merit: float = 0.3  # Below it, an adjective or adverb is named by its pattern.
    broader: float = 0.1  # against a word that says only what kind of thing it is
    own_fit: float = 0.7  # Such a word is judged this far by its own meaning, which may be vague.
    repeating: float = 0.15  # against a phrase with the word itself in it
    agreement: float = 0.13  # for each other near meaning that has the word too
    listed: int = 5


SETTINGS = NamingSettings()
_STEM = 6  # letters


def paraphrases(headword: Headword, points: Floats, meanings: Meanings) -> list[str]:
    """The best first."""
    rows, vectors = meanings.of_class(headword.pos)
    if not (len(points) and len(rows)):
        return []
    is_own = np.isin(rows, meanings.rows(*headword))
    centre = unit(points.mean(axis=0))
    cosines = vectors @ centre
    merits = SETTINGS.nearness * cosines
    shares = np.zeros(len(rows))
    if is_own.any():
        own = softmax(20 * points @ vectors[is_own].T).mean(axis=0)
        shares[is_own] = own / own.max()
    merits += SETTINGS.own * shares
    # Near `hard` lies `soft`, and near `green` `blue`, so these keep to their own meanings.
    is_quality = headword.pos in ("ADJ", "ADV")
    near = (
        np.flatnonzero(shares >= 0.5) if is_quality else np.argsort(-merits)[: SETTINGS.neighbours]
    )
    found: dict[str, list[float]] = {}
    for place in near:
        for word, merit, is_broader in meanings.labels(rows[place]):
            merit -= SETTINGS.broader * is_broader
            if is_broader and not is_quality and len(its := meanings.of_word(word, headword.pos)):
                gap = max(cosines[place] - (its @ centre).max(), 0)
                merit -= SETTINGS.own_fit * SETTINGS.nearness * gap
            merit -= SETTINGS.repeating * (headword.word in word.split())
            if not is_quality or merit >= SETTINGS.least_quality_merit:
                found.setdefault(word, []).append(merit + merits[place])
    scores = {w: max(own) + SETTINGS.agreement * min(len(own) - 1, 2) for w, own in found.items()}
    by_stem: dict[tuple[str, ...], str] = {}  # `organisation` adds nothing to `organization`
    for word in sorted(scores, key=lambda word: -scores[word]):
        if " " in word or not any(part.startswith(headword.word) for part in word.split("-")):
            by_stem.setdefault(tuple(part.removesuffix("s")[:_STEM] for part in word.split()), word)
    return list(by_stem.values())[: SETTINGS.listed]
