"""Results, messages and progress in a terminal. Users' text stays text."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from wsddb.results import Result

if TYPE_CHECKING:
    from wsddb.store.database import Advance

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_QUANTITIES = re.compile(r"(^|_)(id|year|position|start|line|row|class|parent|child)$")
_PIPED_WIDTH = 120
_LARGE = 1000


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "")  # typer then ends quietly


def console(errors: bool = False) -> Console:
    stream = sys.stderr if errors else sys.stdout
    width = None if stream.isatty() or "COLUMNS" in os.environ else _PIPED_WIDTH
    return _Console(file=stream, width=width, markup=False, highlight=False, emoji=False)


def visible(text: str) -> str:
    """Control characters as escapes, so that no text can drive the terminal."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def text(value: object, style: str = "") -> Text:
    return Text(visible(str(value)), style)


def say(message: str, style: str = "") -> None:
    console(errors=True).print(text(message, style), soft_wrap=True)


def cell(value: Any, column: str = "") -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value) if _NOT_QUANTITIES.search(column) else f"{value:,}"
    if isinstance(value, float):
        if abs(value) >= _LARGE:
            return f"{value:,.1f}"
        return f"{value:.3f}" if abs(value) >= 0.01 or not value else f"{value:.2g}"
    if isinstance(value, list | tuple):
        return ", ".join(cell(item, column) for item in value)
    return visible(str(value))


def bar(share: float, width: int = 20) -> str:
    eighths = round(max(0.0, min(share, 1.0)) * width * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def table(result: Result) -> None:
    """The supporting tables, the rows and the notes."""
    out = console()
    for detail in result.details.values():
        if detail:
            table(detail)
            out.print()
    if result.title:
        out.print(text(result.title, "bold"))
    if result.columns and (result or not result.notes):
        out.print(_grid(result, out.width))
    notes(result)


def notes(result: Result) -> None:
    for note in result.notes:
        console().print(text(note))


def _grid(result: Result, width: int) -> RenderableType:
    # A query's own column names stand as they are.
    names = [name.replace("_", " ") if result.title else name for name in result.columns]
    rows = [list(map(cell, row, result.columns)) for row in result.rows]
    for i in range(len(names)):  # If one number has a single decimal, so have all in its column.
        if any(isinstance(row[i], float) and abs(row[i]) >= _LARGE for row in result.rows):
            for shown, row in zip(rows, result.rows, strict=True):
                if isinstance(row[i], float) and abs(row[i]) >= 1:
                    shown[i] = f"{row[i]:,.1f}"
    numeric = [any(type(row[i]) in (int, float) for row in result.rows) for i in range(len(names))]
    widths = _widths(names, rows, numeric, width - 2 * len(names))
    if widths is None:
        return _records(names, rows)
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, is_number, size in zip(names, numeric, widths, strict=True):
        heading = text(name if cell_len(name) <= size else name.replace("_", "_\n"))
        grid.add_column(
            heading, justify="right" if is_number else "left", overflow="fold", width=size
        )
    if lines := _unwrapped(rows, widths, numeric):
        return Group(grid, Segments([Segment(lines)]))
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid


def _unwrapped(rows: list[list[str]], widths: list[int], numeric: list[bool]) -> str:
    """The rows as lines, if every cell fits on one. rich's own layout is far slower."""
    lines = []
    for row in rows:
        gaps = [width - cell_len(value) for value, width in zip(row, widths, strict=True)]
        line = "  ".join(
            " " * gap + value if is_number else value + " " * gap
            for value, gap, is_number in zip(row, gaps, numeric, strict=True)
        )
        if min(gaps) < 0 or "\n" in line or "\t" in line:
            return ""
        lines.append(line + "\n")
    return "".join(lines)


def _widths(
    names: list[str], rows: list[list[str]], numeric: list[bool], room: int
) -> list[int] | None:
    """Numbers are never wrapped. Spare room goes to text, and then to the headings."""
    cells = [max((cell_len(row[i]) for row in rows), default=1) for i in range(len(names))]
    widths = [
        max(size if is_number else min(size, 10), *map(cell_len, re.findall(r"[^ _]*_?", name)), 1)
        for name, size, is_number in zip(names, cells, numeric, strict=True)
    ]
    if sum(widths) > room:
        return None
    for wanted in cells, list(map(cell_len, names)):
        short = sorted((wanted[i] - size, i) for i, size in enumerate(widths) if wanted[i] > size)
        for done, (lack, i) in enumerate(short):
            widths[i] += min(lack, (room - sum(widths)) // (len(short) - done))
    return widths


def _records(names: list[str], rows: list[list[str]]) -> Table:
    """Too many columns for the terminal: a block for each row."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", overflow="fold")
    grid.add_column(overflow="fold")
    for number, row in enumerate(rows):
        if number:
            grid.add_row()
        for name, value in zip(names, row, strict=True):
            grid.add_row(text(name), Text(value))
    return grid


@contextmanager
def progress(description: str, total: float | None) -> Iterator["Advance"]:
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich import progress as bars

    columns = bars.TextColumn(description, markup=False), bars.BarColumn(), bars.TimeElapsedColumn()
    with bars.Progress(*columns, console=console(errors=True), transient=True) as shown:
        task = shown.add_task(description, total=total)
        yield lambda amount: shown.advance(task, amount)
