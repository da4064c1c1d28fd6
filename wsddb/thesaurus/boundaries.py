"""Split a text where lexical cohesion breaks, by dynamic programming over its sentences."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.thesaurus.settings import SETTINGS

_LEAST_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Passage:
    """A text's content words, and what the corpus says of each."""

    words: Ints  # (tokens,) numbers of distinct words
    starts: Ints  # (sentences + 1,)
    probability: Floats  # (words,) p(w)
    memberships: Floats  # (words, classes) P(c | w); zeros for an unknown word
    prior: Floats  # (classes,)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.words, minlength=len(self.probability))

    @cached_property
    def known(self) -> Bools:
        return self.memberships.any(axis=1)  # type: ignore[return-value]

    def part(self, first: int, end: int) -> "Passage":
        used, words = np.unique(
            self.words[self.starts[first] : self.starts[end]], return_inverse=True
        )
        starts = self.starts[first : end + 1] - self.starts[first]
        return Passage(words, starts, self.probability[used], self.memberships[used], self.prior)

    def without_classes(self) -> "Passage":
        return replace(self, memberships=np.ones((len(self.probability), 1)), prior=np.ones(1))

    def rates(self) -> tuple[Floats, Floats, Floats]:
        """p(w), pi_c, and the lifts P(c | w) / pi_c, adapted to this text."""
        size = max(len(self.words), 1)
        repeated = SETTINGS.own_word_rates * (self.counts - 1).clip(0) / size
        own = (
            self.counts @ self.memberships + (size - self.counts @ self.known) * self.prior
        ) / size
        prior = (1 - SETTINGS.own_class_rates) * self.prior + SETTINGS.own_class_rates * own
        lifts = np.where(self.known[:, None], self.memberships / prior, 1)
        return (
            (1 - SETTINGS.own_word_rates) * (self.probability + _LEAST_PROBABILITY) + repeated,
            prior,
            lifts,
        )


def gains(passage: Passage) -> Floats:
    """[j, b]: how much better than chance sentence j is predicted from the b sentences before it.

    A word u predicts w by repeating it, or by sharing its class: the pair's inside probability.
    """
    words, starts = passage.words, passage.starts
    probability, prior, word_lifts = passage.rates()
    sentences = len(starts) - 1
    band = min(SETTINGS.longest_segment, sentences)
    # Sorted by word and then place, earlier uses of a word are a range that bisection finds.
    keys = words.astype(np.int64) * (len(words) + 1)
    ordered = np.sort(keys + np.arange(len(words)))
    found = np.zeros((sentences, band))
    recent = np.zeros((band, len(prior)))  # Row b sums the lifts of the last b sentences.
    for j in range(sentences):
        own = np.arange(starts[j], starts[j + 1])
        firsts = starts[j - np.arange(min(band, j + 1))]
        lifts = word_lifts[words[own]]
        weighted = lifts * prior
        within = (weighted * (np.cumsum(lifts, axis=0) - lifts)).sum(axis=1)
        by_class = weighted @ recent[: len(firsts)].T + within[:, None]
        repeats = np.searchsorted(ordered, keys[own] + own)[:, None] - np.searchsorted(
            ordered, keys[own, None] + firsts
        )
        evidence = (
            SETTINGS.repetition * repeats / probability[words[own], None]
            + (1 - SETTINGS.repetition) * by_class
        )
        found[j, : len(firsts)] = np.log(
            (SETTINGS.prior_words + evidence) / (SETTINGS.prior_words + own[:, None] - firsts)
        ).sum(axis=0)
        recent[1:] = recent[:-1] + lifts.sum(axis=0)
    return found


def best_segments(gain: Floats, penalty: float = SETTINGS.penalty) -> list[int]:
    """The first sentence of each segment, maximising the total gain less a penalty for each."""
    sentences, band = gain.shape
    # Of the best split whose last segment began b sentences ago.
    open_scores = np.full(band, -np.inf)
    best, lengths = 0.0, np.zeros(sentences, int)
    for j in range(sentences):
        open_scores = np.append(best - penalty, open_scores[:-1]) + gain[j]
        lengths[j], best = open_scores.argmax() + 1, float(open_scores.max())
    firsts = [sentences]
    while firsts[-1]:
        firsts.append(firsts[-1] - int(lengths[firsts[-1] - 1]))
    return firsts[:0:-1]


def cohesion(gain: Floats, starts: Ints, reach: int = 5) -> Floats:
    """For each sentence, the gain for each word from the few sentences before it."""
    back = np.minimum(np.arange(len(gain)), min(reach, gain.shape[1] - 1))
    values: Floats = (gain[np.arange(len(gain)), back] - gain[:, 0]) / np.diff(starts).clip(1)
    return values
