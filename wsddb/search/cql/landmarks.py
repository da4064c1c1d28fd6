"""Tokens that every match has, so that a search can start from the rarest."""

from math import inf
from typing import NamedTuple

from wsddb.search.cql.patterns import Choice, Edge, Node, Repeat, Token


class Landmark(NamedTuple):
    """One of these tokens stands this far from the start of every match."""

    tokens: frozenset[Token]
    nearest: float = 0
    furthest: float = 0


class _Outline(NamedTuple):
    shortest: float
    longest: float
    openings: frozenset[Token]
    landmarks: list[Landmark]


def landmarks_of(root: Node) -> list[Landmark]:
    outline = _outline(root)
    return list(dict.fromkeys([Landmark(outline.openings), *outline.landmarks]))


def _outline(node: Node) -> _Outline:
    if isinstance(node, Edge):
        return _Outline(0, 0, frozenset(), [])
    if isinstance(node, Token):
        return _Outline(1, 1, frozenset([node]), [Landmark(frozenset([node]))])
    if isinstance(node, Repeat):
        part = _outline(node.part)
        most = inf if node.most is None else node.most
        longest = part.longest * most if part.longest and most else 0
        landmarks = part.landmarks if node.least else []
        return _Outline(part.shortest * node.least, longest, part.openings, landmarks)
    parts = [_outline(part) for part in node.parts]
    if isinstance(node, Choice):
        shortest, longest = min(p.shortest for p in parts), max(p.longest for p in parts)
        openings = frozenset[Token]().union(*(part.openings for part in parts))
        return _Outline(shortest, longest, openings, [Landmark(openings)] if shortest else [])
    shortest, longest, openings, landmarks = 0, 0, frozenset(), []
    for part in parts:
        if not shortest:
            openings |= part.openings
        landmarks += [
            Landmark(tokens, nearest + shortest, furthest + longest)
            for tokens, nearest, furthest in part.landmarks
        ]
        shortest, longest = shortest + part.shortest, longest + part.longest
    return _Outline(shortest, longest, openings, landmarks)
