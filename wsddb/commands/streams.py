"""Results as CSV or JSON. Users' text stays text in each."""

import csv
import json
import math
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

from wsddb.commands.render import CONTROLS, say, visible
from wsddb.results import Result
from wsddb.spreadsheets import guarded


def stream(pages: Iterable[Result], output_format: str) -> None:
    """CSV or JSON on standard output; the notes go to standard error."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    opening = "["
    for number, page in enumerate(pages):
        if output_format == "csv":
            writer.writerows([] if number else [map(_csv_cell, page.columns)])
            writer.writerows(map(_csv_cell, row) for row in page.rows)
        else:
            for row in page.rows:
                fields = dict(zip(_distinct(tuple(page.columns)), map(_finite, row), strict=True))
                line = json.dumps(fields, ensure_ascii=False, default=_json_value)
                line = CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
                sys.stdout.write(f"{opening}\n  {line}")
                opening = ","
        for note in page.notes:
            say(note)
    if output_format == "json":
        sys.stdout.write("[]\n" if opening == "[" else "\n]\n")


@cache
def _distinct(names: tuple[str, ...]) -> list[str]:
    return [
        f"{name}_{names[:i].count(name)}" if name in names[:i] else name
        for i, name in enumerate(names)
    ]


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | tuple):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    return guarded(visible(value) if sys.stdout.isatty() else value)


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _json_value(value: Any) -> Any:
    return float(value) if type(value).__name__ == "Decimal" else str(value)
