"""Inside-outside over unordered sets of words (the paper's eq. 3-6, 13 and 14).

A set is a bit mask, and indexes the rows of every chart. T words cost 3^T steps.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.thesaurus.trees.grammars import DenseRules, Rules

MAX_WORDS = 12
_SPLITS_AT_ONCE = 4096


@dataclass(frozen=True)
class Grammar:
    rules: Rules
    leaves: Floats  # (K, T) B_im
    start: Floats  # (K,)
    potential: Floats  # (2^T,) psi, a weight on each set that is a node

    @property
    def size(self) -> int:
        return int(self.leaves.shape[1])

    def given(self, nodes: Iterable[int]) -> "Grammar":
        """Only trees in which each of these sets is a node: no other node may cross one."""
        sets, potential = np.arange(1 << self.size), self.potential
        for node in nodes:
            shared = sets & node
            potential = potential * ((shared == 0) | (shared == node) | (shared == sets))
        return replace(self, potential=potential)


@dataclass(frozen=True)
class Chart:
    inside: Floats  # (2^T, K) e
    outside: Floats  # (2^T, K) f
    total: float  # Z

    @property
    def node_probabilities(self) -> Floats:
        probabilities: Floats = (self.inside * self.outside).sum(axis=1) / self.total
        return probabilities


@dataclass(frozen=True)
class Node:
    words: int
    word_class: int
    children: tuple["Node", ...] = ()


def subsets(sets: Ints, size: int) -> Ints:
    """(n, 2^size): the subsets of sets of one size, from the empty to the whole."""
    members = np.nonzero(sets[:, None] >> np.arange(MAX_WORDS) & 1)[1].reshape(len(sets), size)
    return (1 << members) @ (np.arange(1 << size) >> np.arange(size)[:, None] & 1)


def _sets(words: int, size: int, width: int) -> Iterator[Ints]:
    """All sets of a size, in groups of bounded memory when each has 2^width partners."""
    sets = np.flatnonzero(np.bitwise_count(np.arange(1 << words)) == size)
    step = max(_SPLITS_AT_ONCE >> width, 1)
    return (sets[at : at + step] for at in range(0, len(sets), step))


def _splits(words: int) -> Iterator[tuple[Ints, Ints, Ints]]:
    """From small sets to large: the sets, and the two halves of each unordered split."""
    for size in range(2, words + 1):
        for sets in _sets(words, size, size):
            halves = subsets(sets, size)[:, 1 : 1 << (size - 1)]
            yield sets, halves, sets[:, None] ^ halves


def _single_words(grammar: Grammar) -> Floats:
    chart = np.zeros((1 << grammar.size, len(grammar.start)))
    chart[1 << np.arange(grammar.size)] = grammar.leaves.T
    return chart


def inside(grammar: Grammar) -> Floats:
    """Eq. 13-14."""
    rules, chart = grammar.rules, _single_words(grammar)
    as_child = rules.child(chart)
    for sets, left, right in _splits(grammar.size):
        pooled = 2 * rules.pool(as_child[left], as_child[right])
        chart[sets] = grammar.potential[sets, None] * rules.up(pooled)
        as_child[sets] = rules.child(chart[sets])
    return chart


def outside(grammar: Grammar, inside_chart: Floats) -> Floats:
    """Eq. 3-4, summed over every set that could be the parent."""
    rules, words = grammar.rules, grammar.size
    as_child, chart = rules.child(inside_chart), np.zeros_like(inside_chart)
    chart[-1] = grammar.start
    as_parent = chart * grammar.potential[:, None]
    for size in range(words - 1, 0, -1):
        for sets in _sets(words, size, words - size):
            siblings = subsets(sets ^ (len(chart) - 1), words - size)[:, 1:]
            parents = sets[:, None] | siblings
            chart[sets] = rules.down(rules.pool(as_parent[parents], as_child[siblings]))
            as_parent[sets] = chart[sets] * grammar.potential[sets, None]
    return chart


def parse(grammar: Grammar) -> Chart:
    chart = inside(grammar)
    return Chart(chart, outside(grammar, chart), float(chart[-1] @ grammar.start))


def expected_counts(grammar: Grammar, chart: Chart) -> tuple[Floats, Floats]:
    """The numerators of eq. 5 (K, K, K) and eq. 6 (K, T)."""
    rules = grammar.rules if isinstance(grammar.rules, DenseRules) else grammar.rules.dense()
    counts = np.zeros_like(rules.table)
    for sets, left, right in _splits(grammar.size):
        parents = chart.outside[sets] * grammar.potential[sets, None]
        counts += np.tensordot(parents, rules.pool(chart.inside[left], chart.inside[right]), (0, 0))
    singles = 1 << np.arange(grammar.size)
    return (
        rules.table * (counts + counts.transpose(0, 2, 1)) / chart.total,
        (chart.inside[singles] * chart.outside[singles]).T / chart.total,
    )


def viterbi(grammar: Grammar) -> tuple[Node, float]:
    """The likeliest tree with its classes, and its weight."""
    rules, best = grammar.rules, _single_words(grammar)
    as_child = np.zeros_like(best)
    singles = 1 << np.arange(grammar.size)
    as_child[singles] = rules.best_child(best[singles])
    for sets, left, right in _splits(grammar.size):
        best[sets] = grammar.potential[sets, None] * rules.best_up(as_child[left], as_child[right])
        as_child[sets] = rules.best_child(best[sets])

    def node(words: int, word_class: int) -> Node:
        if words.bit_count() == 1:
            return Node(words, word_class)
        halves = _halves(words)
        split, *classes = rules.best_split(word_class, best[halves], best[words ^ halves])
        half = int(halves[split])
        return Node(words, word_class, tuple(map(node, (half, words ^ half), classes)))

    roots = best[-1] * grammar.start
    return node(len(best) - 1, int(roots.argmax())), float(roots.max())


def consensus(chart: Chart) -> Node:
    """The tree whose nodes are likeliest, whatever their classes."""
    best = chart.node_probabilities
    best[best == 0] = -np.inf
    for sets, left, right in _splits(len(best).bit_length() - 1):
        best[sets] += (best[left] + best[right]).max(axis=1)

    def node(words: int) -> Node:
        word_class = int((chart.inside[words] * chart.outside[words]).argmax())
        if words.bit_count() == 1:
            return Node(words, word_class)
        halves = _halves(words)
        half = int(halves[(best[halves] + best[words ^ halves]).argmax()])
        return Node(words, word_class, (node(half), node(words ^ half)))

    return node(len(best) - 1)


def _halves(words: int) -> Ints:
    size = words.bit_count()
    halves: Ints = subsets(np.array([words]), size)[0, 1 : 1 << (size - 1)]
    return halves
