"""The exact algorithm, against the enumeration of all trees."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse

from wsddb.thesaurus.learning import em
from wsddb.thesaurus.trees import exact
from wsddb.thesaurus.trees.grammars import DenseRules
from wsddb.thesaurus.trees.inside_outside import Grammar, consensus, expected_counts, parse, viterbi
from wsddb.thesaurus.trees.likeliest import layered_grammar


@cache
def trees(words):
    """Each unordered binary tree over a set, as (set, left, right)."""
    if words.bit_count() == 1:
        return [(words,)]
    halves = [half for half in range(1, words) if half & words == half and half < words ^ half]
    return [
        (words, left, right)
        for half in halves
        for left in trees(half)
        for right in trees(words ^ half)
    ]


def nodes(tree):
    return {tree[0]}.union(*map(nodes, tree[1:]))


def as_tuple(node):
    return (node.words, *sorted(map(as_tuple, node.children)))


def weight(grammar, tree, combine=np.sum):
    if len(tree) == 1:
        return grammar.leaves[:, tree[0].bit_length() - 1]
    left, right = (weight(grammar, child, combine) for child in tree[1:])
    return grammar.potential[tree[0]] * combine(
        2 * grammar.rules.table * np.outer(left, right), axis=(1, 2)
    )


def random_grammar(size, seed=0, classes=3):
    random = np.random.default_rng(seed)
    table = random.random((classes,) * 3)
    grammar = Grammar(
        None, None, random.dirichlet(np.ones(classes)), random.random(1 << size) + 0.5
    )
    return exact.maximise(
        grammar, table + table.transpose(0, 2, 1), random.random((classes, size)), 0
    )


@pytest.mark.parametrize(
    ("size", "evidence"),
    [(2, []), (3, []), (4, [0b0110]), (5, [0b00011, 0b10011]), (6, []), (7, [0b0101001])],
)
def test_everything_equals_the_enumeration_of_all_trees(size, evidence):
    plain = random_grammar(size, seed=size)
    every = [tree for tree in trees((1 << size) - 1) if set(evidence) <= nodes(tree)]
    weights = np.array([weight(plain, tree) @ plain.start for tree in every])
    posteriors = np.zeros(1 << size)
    for tree, own in zip(every, weights, strict=True):
        posteriors[list(nodes(tree))] += own / weights.sum()
    chart = parse(plain.given(evidence))
    assert chart.total == pytest.approx(weights.sum())
    assert chart.node_probabilities == pytest.approx(posteriors)
    best = [(weight(plain, tree, np.max) * plain.start).max() for tree in every]
    node, found = viterbi(plain.given(evidence))
    assert found == pytest.approx(max(best))
    assert as_tuple(node) == every[np.argmax(best)]
    assert as_tuple(consensus(chart)) == max(
        every, key=lambda tree: posteriors[list(nodes(tree))].sum()
    )


def test_expected_counts_are_the_derivatives_of_log_z():
    grammar = random_grammar(5)
    rules, leaves = expected_counts(grammar, parse(grammar))
    assert (rules.sum(), leaves.sum()) == pytest.approx((4, 5))
    table = grammar.rules.table.copy()
    table[1, [0, 2], [2, 0]] *= 1 + 1e-6
    growth = np.log(parse(replace(grammar, rules=DenseRules(table))).total / parse(grammar).total)
    assert growth / 1e-6 == pytest.approx(2 * rules[1, 0, 2], rel=1e-4)


@pytest.mark.parametrize("prior", [0, 1])
def test_exact_training_never_lowers_its_objective(prior):
    counts = np.random.default_rng(0).poisson(1, (5, 12)) + 0.1
    fit = exact.train(exact.pretrain(counts, 0), steps=15, prior=prior)
    assert len(fit.objective) > 2
    assert all(after >= before - 1e-9 for before, after in pairwise(fit.objective))
    assert fit.grammar.rules.table.sum(axis=(1, 2)) + fit.grammar.leaves.sum(
        axis=1
    ) == pytest.approx(1)


@pytest.fixture
def layered():
    """Four leaves, two parents and a root, over a vocabulary of five words."""
    random, arcs = np.random.default_rng(1), np.zeros((7, 7))
    arcs[:4, :4], arcs[4:6, :4], arcs[6, 4:6] = (
        np.eye(4),
        random.dirichlet(np.ones(4), 2),
        (0.3, 0.7),
    )
    return layered_grammar(arcs, random.dirichlet(np.ones(5), 4))


def test_the_layered_model_obeys_equation_1(layered):
    assert layered.rules.dense().table.sum(axis=(1, 2)) + layered.leaves.sum(
        axis=1
    ) == pytest.approx(1)


def test_low_rank_equals_dense_with_evidence(layered):
    factored = layered.given([0b01010])
    dense = replace(factored, rules=factored.rules.dense())
    assert parse(factored).inside == pytest.approx(parse(dense).inside)
    assert parse(factored).outside == pytest.approx(parse(dense).outside)
    assert viterbi(factored)[1] == pytest.approx(viterbi(dense)[1])
    assert as_tuple(viterbi(factored)[0]) == as_tuple(viterbi(dense)[0])


@pytest.fixture
def counted():
    random = np.random.default_rng(2)
    counts = random.poisson(1.5, (9, 7)).astype(np.float32)
    table = em.Observations(sparse.csr_array(counts))
    return counts, table, em.from_groups(table, np.arange(9) % 3)


def test_a_step_of_count_em_is_an_exact_step_on_one_word_sets(counted):
    counts, table, classes = counted
    expected = np.zeros((9, 7, 3))
    for (word, slot), count in np.ndenumerate(counts):
        grammar = Grammar(
            DenseRules(np.zeros((3, 3, 3))),
            classes.words[word, :, None],
            classes.slots[slot],
            np.ones(2),
        )
        expected[word, slot] = count * expected_counts(grammar, parse(grammar))[1][:, 0]
    after, _ = em.step(table, classes, beta=1)
    assert after.words == pytest.approx(expected.sum(axis=1) / expected.sum(axis=(0, 1)), abs=1e-6)
    assert after.slots == pytest.approx(
        expected.sum(axis=0) / counts.sum(axis=0)[:, None], abs=1e-6
    )


def test_likelihood_never_falls_at_beta_1(counted):
    _, likelihoods = em.fit(*counted[1:], 1, 30, lambda step: None)
    assert all(after >= before - 1e-6 for before, after in pairwise(likelihoods))
    assert likelihoods[-1] > likelihoods[0] + 0.01
