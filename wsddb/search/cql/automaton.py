"""A pattern as a deterministic automaton, built only as far as the text leads it.

Nothing backtracks: each token costs a match in progress one step, whatever the pattern.
"""

from collections.abc import Iterable, Mapping, Sequence
from threading import Lock

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.errors import UserError
from wsddb.search.cql.patterns import Choice, Edge, Node, Repeat, Series, Token

MOST_NODES, MOST_EFFORT = 5000, 3_000_000
FAILED, MATCHED_BEFORE = range(2)  # states; the second is reached just past a sentence's end
BETWEEN_SENTENCES = 0  # a kind of token
_END = 0  # a node


def too_complex() -> UserError:
    return UserError("This query is too complex. Use fewer or shorter repetitions.")


class Automaton:
    """It reads kinds of token; `accepts` says which kinds each token of the pattern takes.

    With labels, a token is read once for each of `labels`, of which the first is none.
    """

    def __init__(self, root: Node, accepts: Mapping[Token, Bools], labels: Sequence[str]) -> None:
        self._accepts, self._labels = accepts, labels
        self._width = len(next(iter(accepts.values()))) * len(labels)
        # Thompson's construction: what each node reads, if anything, and where it leads.
        self._nodes: list[tuple[Token | Edge | None, list[int]]] = [(None, [])]
        self._effort = 0
        self._sets: list[frozenset[int]] = [frozenset()] * 2
        self.is_final = np.arange(16) == MATCHED_BEFORE
        self._lock = Lock()
        self._numbers: dict[frozenset[int], int] = {frozenset(): FAILED}
        self._table = np.full(16 * self._width, -1, np.intp)
        first = self._add(root, _END)
        if _END in self._reach([first], Edge(True), Edge(False)):
            raise UserError("This query could match no tokens at all. Make one of them needed.")
        self.inside, self.opening = (
            self._number(self._reach([first], *edges)) for edges in ((), (Edge(True),))
        )

    def step(self, states: Ints, kinds: Ints, label: int) -> Ints:
        cells = states * self._width
        cells += kinds * len(self._labels) + label if len(self._labels) > 1 else kinds
        after = self._table.take(cells)
        if after.min(initial=0) < 0:
            with self._lock:
                # Not np.unique, whose first call imports numpy.ma.
                for cell in set(cells[self._table.take(cells) < 0].tolist()):
                    state, symbol = divmod(cell, self._width)
                    following = self._follow(state, *divmod(symbol, len(self._labels)))
                    self._table[cell] = following
                after = self._table.take(cells)
        return after

    def _node(self, reads: Token | Edge | None, *following: int) -> int:
        self._nodes.append((reads, list(following)))
        if len(self._nodes) > MOST_NODES:
            raise too_complex()
        return len(self._nodes) - 1

    def _add(self, node: Node, following: int) -> int:
        if isinstance(node, Series):
            for part in reversed(node.parts):
                following = self._add(part, following)
            return following
        if isinstance(node, Choice):
            return self._node(None, *(self._add(part, following) for part in node.parts))
        if not isinstance(node, Repeat):
            return self._node(node, following)
        first = self._node(None, following)
        if node.most is None:
            self._nodes[first][1].append(self._add(node.part, first))
        for _ in range((node.most or node.least) - node.least):
            first = self._node(None, self._add(node.part, first), following)
        for _ in range(node.least):
            first = self._add(node.part, first)
        return first

    def _reach(self, nodes: Iterable[int], *edges: Edge) -> frozenset[int]:
        """The nodes that wait for something, reached by reading nothing but these edges."""
        seen, waiting = set[int](), list(nodes)
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                reads, following = self._nodes[node]
                if reads is None or (isinstance(reads, Edge) and reads in edges):
                    waiting += following
        self._effort += len(seen)
        return frozenset(node for node in seen if node == _END or self._nodes[node][0])

    def _follow(self, state: int, kind: int, label: int) -> int:
        nodes = self._sets[state]
        self._effort += len(nodes) + 10
        if self._effort > MOST_EFFORT:
            raise too_complex()
        if kind == BETWEEN_SENTENCES:
            ends = not label and _END in self._reach(nodes, Edge(False))
            return MATCHED_BEFORE if ends else FAILED
        return self._number(
            self._reach(
                following[0]
                for reads, following in map(self._nodes.__getitem__, nodes)
                if isinstance(reads, Token)
                and reads.label == self._labels[label]
                and self._accepts[reads][kind]
            )
        )

    def _number(self, nodes: frozenset[int]) -> int:
        if nodes not in self._numbers:
            self._numbers[nodes] = len(self._sets)
            self._sets.append(nodes)
            self.is_final[self._numbers[nodes]] = _END in nodes
            self._effort += self._width // 10
            if len(self._sets) == len(self.is_final):
                self.is_final = np.append(self.is_final, np.zeros_like(self.is_final))
                self._table = np.append(self._table, np.full_like(self._table, -1))
        return self._numbers[nodes]
