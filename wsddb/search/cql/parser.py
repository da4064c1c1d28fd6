"""Read CQL, and say where a bad query goes wrong."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import lark

from wsddb.errors import UserError
from wsddb.search.cql.patterns import (
    ATTRIBUTES,
    Choice,
    Condition,
    Edge,
    Logic,
    Node,
    Pattern,
    Repeat,
    Same,
    Series,
    Test,
    Token,
    leaves_of,
    tokens_of,
)

LONGEST_QUERY, DEEPEST_QUERY = 20_000, 40  # characters, and levels of nesting

_EXPECTED = {
    "STRING": 'a "string"',
    "NAME": "a name",
    "REFERENCE": "label.attribute",
    "COMPARISON": "= or !=",
    "LSQB": "[",
    "RSQB": "]",
    "LPAR": "(",
    "RPAR": ")",
    "MORETHAN": ">",
}
_UNSUPPORTED = {
    r"@": "A target (@) is not supported.",
    r"(containing|not\s+within|!\s*within|!\s*containing)\b": "Only `within` is supported.",
    r"(MU|TAB|meet|union)\b": "meet and union are not supported. Use []{0,5} between the words.",
    r"(cut|expand|sort|count|group)\b": "CQP's commands are not supported. See --help for options.",
    r"(contains|matches)\b": "Feature sets are not supported. Use a regular expression.",
    r"/\w+\[|\$": "Macros and word lists are not supported.",
    r"</?\w": "Only <s> and </s> are supported here; choose documents with `within <doc .../>`.",
    r"[“”„‘’]": "Use straight quotation marks.",
    r"[\"']": "This string is not closed, or is out of place.",
}


class _Fault(Exception):
    def __init__(self, at: Any, message: str) -> None:
        self.position, self.message = at.start_pos, message


def _attribute(at: Any, name: str, *more: str) -> str:
    if name not in (*ATTRIBUTES, *more):
        known = ", ".join((*ATTRIBUTES, *more))
        raise _Fault(at, f"There is no attribute `{name}` here. There are: {known}.")
    return name


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, Pattern]):
    """Tests keep their names as lark's tokens, which know their place in the query."""

    def query(self, root: Node, constraint: Condition | None, *scopes: Any) -> Pattern:
        labels = {"match", "matchend"}
        for token in tokens_of(root):
            if token.label in labels:
                raise _Fault(token.label, f"The label `{token.label}` is taken.")
            labels |= {token.label} - {""}
        for leaf in leaves_of(constraint):
            sides = (leaf.left, leaf.right) if isinstance(leaf, Same) else ()
            for label, name in [(leaf.label, leaf.attribute)] if isinstance(leaf, Test) else sides:
                if label not in labels:
                    raise _Fault(name, "Name a labelled token, as in a:[] b:[] :: a.lc = b.lc.")
                _attribute(name, name)
        return Pattern(root, constraint, tuple(own for scope in scopes for own in scope))

    def named_scope(self, name: str) -> tuple[Condition, ...]:
        return self.element_scope(name, None)

    def element_scope(self, name: str, fields: Any) -> tuple[Condition, ...]:
        if name not in ("s", "doc", "text") or (name == "s" and fields):
            raise _Fault(name, 'Only `within s` and `within <doc field="..."/>` are supported.')
        for leaf in (leaf for field in fields or () for leaf in leaves_of(field)):
            if isinstance(leaf, Same) or leaf.label:
                raise _Fault(name, 'Compare a field with a string, as in <doc year="1990"/>.')
        return tuple(fields or ())

    def fields(self, *conditions: Condition) -> tuple[Condition, ...]:
        return conditions

    def choice(self, *parts: Node) -> Node:
        return Choice(parts)

    def series(self, *parts: Node) -> Node:
        return Series(parts)

    def repeat(self, part: Node, sign: str) -> Node:
        bounds = {"?": "0,1", "*": "0,", "+": "1,"}.get(sign) or re.sub(r"[{}\s]", "", sign)
        first, comma, second = bounds.partition(",")
        if max(len(first), len(second)) > 4:
            raise _Fault(sign, "No sentence is that long. Use * or + for any number.")
        least = int(first or 0)
        most = int(second) if second else None if comma else least
        if most is not None and most < least:
            raise _Fault(sign, "The smaller number comes first.")
        if most != 1 and any(token.label for token in tokens_of(part)):
            raise _Fault(sign, "A labelled token cannot be repeated.")
        return Repeat(part, least, most)

    def labelled(self, label: lark.Token, token: Token) -> Token:
        return Token(token.condition, label.update(value=label[:-1]))

    def edge(self, tag: str) -> Edge:
        return Edge(tag == "<s>")

    def token(self, condition: Condition | None) -> Token:
        for leaf in leaves_of(condition):
            if isinstance(leaf, Same) or leaf.label:
                at = leaf.left[1] if isinstance(leaf, Same) else leaf.attribute
                raise _Fault(at, "Labels are supported only after `::`, at the end of the query.")
            _attribute(leaf.attribute, leaf.attribute, "sense")
        return Token(condition)

    def word(self, string: tuple[str, str]) -> Token:
        return Token(Test("word", *string))

    def either(self, *parts: Condition) -> Condition:
        return Logic("|", parts)

    def both(self, *parts: Condition) -> Condition:
        return Logic("&", parts)

    def negated(self, part: Condition) -> Condition:
        return Logic("!", (part,))

    def test(self, name: lark.Token, comparison: str, string: tuple[str, str]) -> Condition:
        (label, attribute), (value, flags) = _reference(name), string
        test = Test(attribute, value, flags + "l" * comparison.endswith("=="), label)
        return Logic("!", (test,)) if comparison.startswith("!") else test

    def same(self, left: lark.Token, comparison: str, right: lark.Token, flags: Any) -> Same:
        negated = comparison.startswith("!")
        return Same(_reference(left), _reference(right), (flags or "%")[1:], negated)

    def string(self, quoted: str, flags: str | None) -> tuple[str, str]:
        quote = quoted[0]
        pieces = re.findall(rf"\\.|{quote}{quote}|.", quoted[1:-1], re.DOTALL)
        value = "".join(quote if piece in (quote * 2, "\\" + quote) else piece for piece in pieces)
        return value, (flags or "%")[1:]


def _reference(name: lark.Token) -> tuple[str, str]:
    label, _, attribute = name.rpartition(".")
    return label, name.update(value=attribute)


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return lark.Lark(grammar, start="query", parser="lalr")


def _depth(tree: lark.Tree[lark.Token]) -> int:
    depths: dict[int, int] = {}
    for node in tree.iter_subtrees():
        depths[id(node)] = 1 + max((depths.get(id(own), 0) for own in node.children), default=0)
    return depths[id(tree)]


def parse(query: str) -> Pattern:
    if len(query) > LONGEST_QUERY:
        raise UserError(f"A query has at most {LONGEST_QUERY:,} characters.")
    try:
        tree = _parser().parse(query)
        if _depth(tree) > DEEPEST_QUERY:
            raise UserError(f"A query nests at most {DEEPEST_QUERY} levels deep.")
        return _Builder().transform(tree)
    except lark.exceptions.VisitError as error:
        if not isinstance(fault := error.orig_exc, _Fault):
            raise
        raise _pointing(query, fault.position, fault.message) from None
    except (lark.UnexpectedToken, lark.UnexpectedCharacters) as error:
        raise _unexpected(query, error) from None


def _unexpected(query: str, error: lark.UnexpectedToken | lark.UnexpectedCharacters) -> UserError:
    has_ended = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
    position = len(query) if has_ended else error.pos_in_stream or 0
    for opening, message in _UNSUPPORTED.items():
        if re.match(opening, query[position:]):
            return _pointing(query, position, message)
    kinds = error.accepts if isinstance(error, lark.UnexpectedToken) else error.allowed
    wanted = ", or ".join(name for kind, name in _EXPECTED.items() if kind in kinds)
    return _pointing(query, position, f"Expected {wanted or 'the end of the query'}.")


def _pointing(query: str, position: int, message: str) -> UserError:
    from rich.cells import cell_len

    flat, first = re.sub(r"\s", " ", query), max(position - 60, 0)
    marker = " " * cell_len(flat[first:position]) + "^"
    return UserError(
        f"The query goes wrong at character {position + 1}. {message}\n"
        f"  {flat[first : position + 30]}\n  {marker}"
    )
