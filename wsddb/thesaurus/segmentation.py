"""Split a text where lexical cohesion breaks, by dynamic programming over its sentences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsddb.arrays import Floats, Ints

REPETITION, PRIOR_WORDS, PENALTY = 0.3, 30.0, 2.5
LONGEST_SEGMENT = 300  # sentences; the bound makes the time linear
UNKNOWN_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Passage:
    """A text's content words."""

    words: Ints  # (tokens,) numbers of distinct words
    starts: Ints  # (sentences + 1,)
    probability: Floats  # (words,) p(w)
    lifts: Floats  # (words, classes) P(c | w) / pi_c
    prior: Floats  # (classes,)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.words)


def penalty_for(sentences: int) -> float:
    return PENALTY


def gains(passage: Passage, repetition: float = REPETITION) -> Floats:
    """[j, b]: how much better than chance sentence j is predicted from the b sentences before it.

    A word u predicts w by repeating it, or by sharing its class: the pair's inside probability.
    """
    words, starts = passage.words, passage.starts
    sentences = len(starts) - 1
    band = min(LONGEST_SEGMENT, sentences)
    # Sorted by word and then place, earlier uses of a word are a range that bisection finds.
    keys = words.astype(np.int64) * (len(words) + 1)
    ordered = np.sort(keys + np.arange(len(words)))
    found = np.zeros((sentences, band))
    recent = np.zeros((band, len(passage.prior)))  # Row b sums the lifts of the last b sentences.
    for j in range(sentences):
        own = np.arange(starts[j], starts[j + 1])
        firsts = starts[j - np.arange(min(band, j + 1))]
        lifts = passage.lifts[words[own]].astype(float)
        weighted = lifts * passage.prior
        within = (weighted * (np.cumsum(lifts, axis=0) - lifts)).sum(axis=1)
        by_class = weighted @ recent[: len(firsts)].T + within[:, None]
        repeats = np.searchsorted(ordered, keys[own] + own)[:, None] - np.searchsorted(ordered, keys[own, None] + firsts)
        evidence = repetition * repeats / passage.probability[words[own], None] + (1 - repetition) * by_class
        found[j, : len(firsts)] = np.log((PRIOR_WORDS + evidence) / (PRIOR_WORDS + own[:, None] - firsts)).sum(axis=0)
        recent[1:] = recent[:-1] + lifts.sum(axis=0)
    return found


def best_segments(gain: Floats, penalty: float) -> list[int]:
    """The first sentence of each segment, maximising the total gain less a penalty for each."""
    sentences, band = gain.shape
    open_scores = np.full(band, -np.inf)  # of the best split whose last segment began b sentences ago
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
