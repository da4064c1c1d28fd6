"""Scores for classifications, clusterings, rankings and segmentations."""

from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.methods.context.agreement import pair_counts

RESAMPLES = 1000

SURE = 0.9  # a confidence


def interval(successes: Floats, trials: Floats) -> tuple[float, float]:
    """A 95% bootstrap interval for sum(successes) / sum(trials), resampling whole items."""
    kinds, counts = np.unique(np.stack([successes, trials], axis=1), axis=0, return_counts=True)
    draws = (
        np.random.default_rng(0).multinomial(len(trials), counts / len(trials), RESAMPLES) @ kinds
    )
    low, high = np.quantile(draws[:, 0] / draws[:, 1].clip(1e-9), [0.025, 0.975])
    return float(low), float(high)


def mean_with_interval(values: Sequence[float] | Floats) -> tuple[float, float, float]:
    scores = np.array(values, float)
    return float(scores.mean()), *interval(scores, np.ones(len(scores)))


def _harmonic(first: float, second: float) -> float:
    return float(2 * first * second / (first + second)) if first + second else 0.0


def paired_f(table: Floats) -> float:
    both, gold, found = pair_counts(table)
    return 2 * both / (gold + found) if gold + found else 1.0


def b_cubed(table: Floats) -> float:
    precision = (table**2 / table.sum(axis=0)).sum() / table.sum()
    recall = (table**2 / table.sum(axis=1, keepdims=True)).sum() / table.sum()
    return _harmonic(precision, recall)


def v_measure(table: Floats) -> float:
    def entropy(counts: Floats) -> float:
        shares = counts[counts > 0] / counts.sum()
        return float(-shares @ np.log(shares))

    gold, found = entropy(table.sum(axis=1)), entropy(table.sum(axis=0))
    shared = max(gold + found - entropy(table), 0)
    return _harmonic(shared / gold if gold else 1, shared / found if found else 1)


def mapped_accuracy(gold: Ints, found: Ints, folds: int = 5) -> float:
    """Each cluster stands for its commonest gold sense in the other four fifths of the lines."""
    fold = np.random.default_rng(0).permutation(len(gold)) % folds
    right = 0
    for held_out in range(folds):
        votes = np.zeros((found.max() + 1, gold.max() + 1))
        np.add.at(votes, (found[fold != held_out], gold[fold != held_out]), 1)
        sense_of = (votes + votes.sum(axis=0) / (len(gold) + 1)).argmax(axis=1)
        right += int(np.count_nonzero((sense_of[found] == gold)[fold == held_out]))
    return right / len(gold)


def spearman(first: Floats, second: Floats) -> float:
    def ranks(values: Floats) -> Floats:
        _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
        found: Floats = (np.cumsum(counts) - (counts - 1) / 2)[places]
        return found - found.mean()  # type: ignore[no-any-return]

    a, b = ranks(first), ranks(second)
    return float(a @ b / np.sqrt((a @ a) * (b @ b))) if a.any() and b.any() else 0.0


def spearman_with_interval(first: Floats, second: Floats) -> tuple[float, float, float]:
    draws = np.random.default_rng(0).integers(len(first), size=(200, len(first)))
    low, high = np.quantile([spearman(first[draw], second[draw]) for draw in draws], [0.025, 0.975])
    return spearman(first, second), float(low), float(high)


def pk(gold: Sequence[int], found: Sequence[int], sentences: int) -> float:
    """Beeferman's Pk, from each segment's first sentence (from 0).

    How often two sentences, half a mean segment apart, are wrongly together or wrongly apart.
    """
    gap = min(max(round(sentences / len(gold) / 2), 1), sentences - 1)
    true, guessed = (
        np.searchsorted(starts, np.arange(sentences), "right") for starts in (gold, found)
    )
    return (
        float(np.mean((true[gap:] == true[:-gap]) != (guessed[gap:] == guessed[:-gap])))
        if gap
        else 0.0
    )


def sure_lines(right: Floats, is_sure: Bools) -> tuple[float | None, float | None]:
    """The share of lines that have a confidence of SURE or more, and their accuracy."""
    return (float(is_sure.mean()), float(right[is_sure].mean())) if is_sure.any() else (None, None)
