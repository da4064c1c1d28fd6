"""The paper's own training, for a short list of words with their slot counts."""

from dataclasses import dataclass, replace

import numpy as np

from wsddb.arrays import Floats
from wsddb.thesaurus.settings import SETTINGS
from wsddb.thesaurus.trees.grammars import DenseRules
from wsddb.thesaurus.trees.inside_outside import Chart, Grammar, expected_counts, outside, parse


@dataclass(frozen=True)
class Fit:
    grammar: Grammar
    objective: list[float]  # at each step: log Z, plus the log prior
    converged: bool


def affinities(counts: Floats) -> tuple[Floats, Floats]:
    """Eq. 11 as p(d | c) / p(d), for each set as a class, and who is in each set.

    A class pools its words' slots with equal weight, or the commonest word would be every class.
    `counts` is (T, slots); both results are (2^T, T).
    """
    members = (np.arange(1 << len(counts))[:, None] >> np.arange(len(counts)) & 1).astype(float)
    given_word = counts / counts.sum(axis=1, keepdims=True)
    overlap = given_word / given_word.mean(axis=0).clip(1e-300) @ given_word.T
    return members @ overlap / members.sum(axis=1, keepdims=True).clip(1) + 1e-6, members


def potential(counts: Floats) -> Floats:
    """Eq. 12 to the power 40 / size, relative to the mean for sets of that size.

    A word overlaps with itself in any set, which would favour small sets whatever their meaning.
    """
    affinity, members = affinities(counts)
    sizes = members.sum(axis=1).astype(int)
    score = SETTINGS.sharpness * (np.log(affinity) * members).sum(axis=1) / np.maximum(sizes, 1)
    relative: Floats = np.exp(score - (np.bincount(sizes, score) / np.bincount(sizes))[sizes])
    relative[sizes < 2] = 1
    return relative


def maximise(grammar: Grammar, rules: Floats, leaves: Floats, prior: float) -> Grammar:
    """Eq. 5-6: each class's expected counts, over their total (so eq. 1 holds)."""
    rules, leaves = rules + prior / 2 / rules[0].size, leaves + prior / 2 / leaves[0].size
    totals = np.maximum(rules.sum(axis=(1, 2)) + leaves.sum(axis=1), 1e-300)
    return replace(
        grammar, rules=DenseRules(rules / totals[:, None, None]), leaves=leaves / totals[:, None]
    )


def pretrain(counts: Floats, seed: int) -> Grammar:
    """Section 2.2. Each class is anchored on a set: all words, each word, and the closest sets."""
    words = len(counts)
    affinity, members = affinities(counts)
    weights, sizes = potential(counts), members.sum(axis=1)
    closest = np.argsort(-weights * ((sizes > 1) & (sizes < words)), kind="stable")[: words - 2]
    anchors = np.array([len(weights) - 1, *(1 << np.arange(words)), *closest])
    classes = len(anchors)
    fit = np.exp(members @ np.log(affinity[anchors]).T / np.maximum(sizes, 1)[:, None])
    fit *= np.exp(-np.abs(sizes[:, None] - sizes[anchors]))
    inside_chart = fit / fit.sum(axis=1, keepdims=True) * weights[:, None]  # eq. 2
    table = np.random.default_rng(seed).uniform(0.5, 1.5, (classes,) * 3) / classes**2
    rules = DenseRules((table + table.transpose(0, 2, 1)) / 2)
    grammar = Grammar(rules, np.zeros((classes, words)), np.eye(classes)[0], weights)
    chart = Chart(inside_chart, outside(grammar, inside_chart), 1.0)
    rule_counts, leaf_counts = expected_counts(grammar, chart)
    # These are scores, not counts; a tree has T - 1 branchings and T leaves.
    rule_counts *= (words - 1) / rule_counts.sum()
    return maximise(
        grammar, rule_counts, leaf_counts / leaf_counts.sum(axis=0), SETTINGS.prior_count
    )


def train(grammar: Grammar, steps: int = 60, prior: float = SETTINGS.prior_count) -> Fit:
    """Section 2.3."""
    objective: list[float] = []
    for _ in range(steps):
        chart = parse(grammar)
        objective.append(float(np.log(chart.total)) + _log_prior(grammar, prior))
        if len(objective) > 1 and objective[-1] - objective[-2] < 1e-2 * bool(prior):
            return Fit(grammar, objective, True)
        grammar = maximise(grammar, *expected_counts(grammar, chart), prior)
    return Fit(grammar, objective, False)


def _log_prior(grammar: Grammar, prior: float) -> float:
    assert isinstance(grammar.rules, DenseRules)
    parts = (grammar.rules.table, grammar.leaves) if prior else ()
    return prior / 2 * sum(float(np.log(part).sum()) / part[0].size for part in parts)
