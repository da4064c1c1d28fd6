"""What a query means, however it was written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wsddb.arrays import Bools

ATTRIBUTES = ("word", "form", "lc", "lemma", "lempos", "pos", "tag", "relation")


@dataclass(frozen=True)
class Test:
    """An attribute of a token has a value. In a constraint, `label` says which token."""

    attribute: str
    value: str
    flags: str = ""  # c: any case; d: any diacritics; l: not a regular expression
    label: str = ""


@dataclass(frozen=True)
class Same:
    """Two labelled tokens agree; each side is a label and an attribute."""

    left: tuple[str, str]
    right: tuple[str, str]
    flags: str = ""
    negated: bool = False


@dataclass(frozen=True)
class Logic:
    operator: str  # &, | or !
    parts: tuple["Condition", ...]


Condition = Test | Same | Logic


@dataclass(frozen=True)
class Token:
    condition: Condition | None  # None for any token
    label: str = ""


@dataclass(frozen=True)
class Edge:
    is_start: bool  # of the sentence


@dataclass(frozen=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Node"
    least: int
    most: int | None


Node = Token | Edge | Series | Choice | Repeat


@dataclass(frozen=True)
class Pattern:
    root: Node
    constraint: Condition | None = None
    documents: tuple[Condition, ...] = ()  # on metadata fields; all must hold


def tokens_of(node: Node) -> Iterator[Token]:
    if isinstance(node, Token):
        yield node
    elif not isinstance(node, Edge):
        for part in (node.part,) if isinstance(node, Repeat) else node.parts:
            yield from tokens_of(part)


def leaves_of(condition: Condition | None) -> Iterator[Test | Same]:
    if isinstance(condition, Logic):
        for part in condition.parts:
            yield from leaves_of(part)
    elif condition:
        yield condition


def tests_of(condition: Condition | None) -> list[Test]:
    return [leaf for leaf in leaves_of(condition) if isinstance(leaf, Test)]


def holds(condition: Condition, leaf: Callable[..., "Bools"]) -> "Bools":
    """`leaf` says where each test holds."""
    if not isinstance(condition, Logic):
        return leaf(condition)
    parts = [holds(part, leaf) for part in condition.parts]
    if condition.operator == "!":
        return ~parts[0]
    return reduce(and_ if condition.operator == "&" else or_, parts)
