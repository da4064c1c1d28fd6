"""The words that could stand for one word, in some group of its uses."""

from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Bools, Floats, Ints, softmax
from wsddb.corpus.features import KIND
from wsddb.encoders.corpus.model import SUBSTITUTE_SIZE, Words


@dataclass(frozen=True)
class SubstituteSettings:
    candidates: int = 400
    listed: int = 5
    least_uses: int = 25
    likeness: float = 6.0  # the weight of a substitute's likeness to the word
    fit: float = 1.6  # and of its fit with the contexts


SETTINGS = SubstituteSettings()


class Substitutes:
    """A substitute should be a common word, used somewhat like the word, and not its opposite."""

    def __init__(self, words: Words, word: str, features: Ints) -> None:
        own = words.number.get(word)
        self._direction = 0 * words.vectors[0] if own is None else words.directions[own]
        self._own = 0 * words.vectors[0] if own is None else words.vectors[own]
        prior = words.directions @ (SETTINGS.likeness * self._direction) - 4 * _are_opposites(
            words, features
        )
        prior += 0.6 * np.log(words.counts.clip(max=words.counts.sum() / 1000 + 50))
        prior -= 3 * (words.counts < SETTINGS.least_uses)
        likeliest = np.argpartition(-prior, min(SETTINGS.candidates, len(prior) - 1))[
            : SETTINGS.candidates
        ]
        best = [i for i in np.sort(likeliest).tolist() if i != own] or [0]
        self._names = [words.names[i] for i in best if i != own]
        self._vectors, self._prior = words.vectors[best], prior[best]

    def without_own(self, uses: Floats) -> Floats:
        """Training drew every use towards its own word, which hides how the uses differ."""
        own = np.pad(self._direction, (0, uses.shape[1] - SUBSTITUTE_SIZE))
        rest: Floats = uses - np.outer(uses @ own, own)
        return rest

    def chances(self, contexts: Floats) -> Floats:
        """(groups, candidates). Each group's mean context favours a word that fits most of it."""
        fits = contexts[:, :SUBSTITUTE_SIZE] @ self._vectors.T
        # A small corpus gives timid fits, which the prior would drown.
        return softmax(SETTINGS.fit * fits / max(float(fits.std(axis=1).mean()), 0.1) + self._prior)

    def best(self, contexts: Floats) -> list[tuple[list[str], bool]]:
        """For each group, its own substitutes, and whether the first is a true paraphrase."""
        chances, found = self.chances(contexts), []
        for context, chance in zip(contexts[:, :SUBSTITUTE_SIZE], chances, strict=True):
            merit = chance * np.sqrt(chance / chances.sum(axis=0).clip(1e-12))
            best = np.argsort(-merit, kind="stable")[: SETTINGS.listed]
            names = [
                self._names[i] for i in best if chance[i] > 0.005 and self._names and context.any()
            ]
            fits_as_well = context @ (self._vectors[best[0]] - self._own) > -0.7
            found.append((names, bool(names and chance[best[0]] > 0.4 and fits_as_well)))
        return found


def _are_opposites(words: Words, features: Ints) -> Bools:
    """Opposites give themselves away in phrases such as `raise or lower`."""
    beside = np.sort(features[:, [KIND["second_next"], KIND["second_previous"]]], axis=None)
    counts = np.searchsorted(beside, words.ids, "right") - np.searchsorted(beside, words.ids)
    opposite: Bools = (counts >= 4) & (counts / np.sqrt(words.counts * len(features)) > 0.003)
    return opposite
