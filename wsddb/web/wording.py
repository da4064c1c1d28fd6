"""How the pages put things."""

import re
from collections.abc import Callable
from typing import Any

from flask import request, url_for
from markupsafe import Markup, escape

from wsddb.corpus.headwords import Headword, split_name
from wsddb.results import counted, percent

_HEADINGS = {"mi": "MI", "log_dice": "logDice", "t_score": "t-score", "pos": "class", "dp": "DP"}


def without_commands(message: str) -> str:
    """The API's advice on what to type is no use here, and its options are fields."""
    kept = re.sub(
        r"(^|(?<=[.;] )|(?<=\n))(?:(?![.;] ).)*(?:`|: )wsddb \w.*?(\.(?= )|$)", "", message
    )
    kept = re.sub(r"^--(where|before|after|against): ", "Documents: ", kept)
    kept = re.sub(r"(?<![\w-])--([a-z][a-z-]+)", lambda own: own[1].replace("-", " "), kept)
    return re.sub(r";$", ".", kept.strip())


def prose(message: str) -> Markup:
    """With what stands between backticks set apart."""
    marked = re.sub(
        r"\n( .*\n +\^)$", r"<samp>\1</samp>", str(escape(message))
    )  # a place in a query
    return Markup(re.sub(r"`([^`\n]+)`", r"<q>\1</q>", marked))


def cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    if isinstance(value, float):
        return f"{value:,.2f}"
    return f"{value:,}" if type(value) is int else str(value)


def heading(column: str) -> str:
    return _HEADINGS.get(column) or column.replace("_", " ")


def here(**changes: Any) -> str:
    """This address with some of its fields changed; None takes one away."""
    fields = {**request.args, "page": None, "done": None, "keep": None, "total": None, **changes}
    fields = {name: own for name, own in fields.items() if own and not name.startswith("_")}
    fields.pop("endpoint", None)
    return url_for(request.endpoint or "corpus.show", **fields | (request.view_args or {}))


def headword(word: str, pos: str | None) -> str:
    """As a query or an address names it. A word that names its class already is left alone."""
    return word if split_name(word)[1] else str(Headword(word, pos or ""))


def word_url(word: str, pos: str) -> str:
    return url_for("word.lines", name=headword(word, pos))


def lines_url(row: dict[str, Any], by: str, where: str | None) -> str:
    """The lines that a row of frequencies or keywords counts."""
    query = row.get("query")
    narrowing: dict[str, Any] = {}
    if not query:
        query = request.args.get("q")
        narrowing = {"sense": row[by]} if by == "sense" else {"having": f"{by}={row[by]}"}
    return url_for("search.lines", q=query, where=where or None, **narrowing)


def file_name(source: str) -> str:
    return source.rpartition("/")[2].removesuffix(".txt")


def ending(text: str, size: int) -> str:
    return text if len(text) <= size else "…" + re.sub(r"^\S{1,20} ", "", text[-size:])


def brief(sense: dict[str, Any]) -> dict[str, Any]:
    """What the page's script needs of a sense."""
    parts = "id key name parent colour definition grammar register".split()
    return {part: sense[part] for part in parts} | {"within": sorted(sense["within"])}


FILTERS: list[Callable[..., Any]] = [
    brief, cell, counted, ending, file_name, heading, percent, prose, without_commands
]  # fmt: skip
GLOBALS: list[Callable[..., Any]] = [headword, here, lines_url, word_url]
