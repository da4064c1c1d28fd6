"""The rows of ad-hoc SQL, which may be too many to hold at once."""

from collections.abc import Iterable
from dataclasses import replace

from wsddb.commands import streams
from wsddb.commands.render import table
from wsddb.results import Result

_MOST_ROWS = 500


def pages(results: Iterable[Result], output_format: str) -> None:
    if output_format != "table":
        streams.stream(results, output_format)
        return
    results = iter(results)
    first = next(results)
    cut = len(first) > _MOST_ROWS
    note = f"Only the first {_MOST_ROWS} rows are shown; --format csv prints them all."
    table(replace(first, rows=first.rows[:_MOST_ROWS], notes=[note] if cut else []))
