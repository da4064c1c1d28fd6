"""Terminal layouts for concordances, collocates and frequency lists."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from wsddb.commands import render
from wsddb.commands.render import console, table, text, visible
from wsddb.results import Result


def collocates(result: Result) -> None:
    same = ["collocate_pos"] * (len(set(result.column("collocate_pos"))) < 2)
    table(result.without("verb", "verb_frequency", "word", "pos", "word_frequency", *same))


def counts(result: Result) -> None:
    table(result.without("query", "sense_id"))


def context(result: Result) -> None:
    """Running text, with the line's sentence set apart."""
    out = console()
    out.print(text(result.title, "bold"))
    fields = (f"{row['field']}: {row['value']}" for row in result.details["source"])
    out.print(text("; ".join(fields), "dim"))
    for _, rows in groupby(result, lambda row: row["distance"] == 0):
        first, *others = rows
        whole = " ".join(row["sentence"] for row in (first, *others))
        start, word = first["start"] or 0, first["word"] or ""
        pieces = text(whole[:start]), text(word, "bold reverse"), text(whole[start + len(word) :])
        out.print()
        out.print(Text.assemble(*pieces))


def concordance(result: Result) -> None:
    """Each line is cut to the terminal, with the word in one column."""
    out = console()
    out.print(text(result.title, "bold"))
    lines = [{key: render.cell(value, key) for key, value in row.items()} for row in result]
    for line, row in zip(lines, result, strict=True):
        line["confidence"] = "" if row["confidence"] is None else f"{row['confidence']:.2f}"
    widest = {
        key: max((cell_len(line[key]) for line in lines), default=0) for key in result.columns
    }
    shown = result.columns[result.columns.index("sense_id") + 1 :]
    margins = [key for key in ("line", "source", *shown, "sense", "confidence") if widest[key]]
    for key in margins[1:]:
        widest[key] = min(widest[key], out.width // (6 + len(shown)))
    widest["word"] = min(widest["word"], out.width // 3)
    room = out.width - sum(widest[key] + 1 for key in margins) - widest["word"]
    for line in lines:
        line["word"] = _middle(line["word"], widest["word"])
        left, right = room // 2, room - room // 2 + widest["word"] - cell_len(line["word"])
        before = [
            (_ending(line[key], widest[key], pad_left=False) + " ", "dim") for key in margins[:2]
        ]
        after = [(" " + set_cell_size(line[key], widest[key]), "cyan") for key in margins[2:]]
        words = (
            _ending(line["left"], left),
            (line["word"], "bold"),
            set_cell_size(line["right"], right),
        )
        out.print(Text.assemble(*before, *words, *after), no_wrap=True, overflow="crop")
    render.notes(result)


def _middle(words: str, width: int) -> str:
    """A long match keeps its two ends."""
    if cell_len(words) <= width:
        return words
    return set_cell_size(words, width // 2) + "…" + _ending(words, width - width // 2 - 1)


def _ending(words: str, width: int, pad_left: bool = True) -> str:
    """The end of a text, in exactly this many cells."""
    words = words[-3 * width :] if width > 0 else ""
    while cell_len(words) > max(width, 0):
        words = words[max((cell_len(words) - width) // 2, 1) :]
    padding = " " * (width - cell_len(words))
    return padding + words if pad_left else words + padding


def sketch(result: Result) -> None:
    """Relations side by side, as many as fit."""
    out = console()
    out.print(text(result.title, "bold"))
    numbers = [
        name
        for name in result.columns[2:]
        if name not in ("log_dice", "other_log_dice") or len(result.columns) == 4
    ]
    headings = {
        "frequency": "f",
        "other_frequency": "other",
        "log_dice": "logDice",
        "difference": "diff",
    }
    panels = []
    for relation, rows in groupby(result, itemgetter("relation")):
        cells = [[visible(relation), *map(headings.__getitem__, numbers)]]
        cells += [
            [
                visible(row["collocate"]),
                *(f"{row[n]:.1f}" if isinstance(row[n], float) else f"{row[n]:,}" for n in numbers),
            ]
            for row in rows
        ]
        panels.append(cells)
    first = min(max((cell_len(row[0]) for cells in panels for row in cells), default=0), 30)
    width = first + 8 * len(numbers) + 3
    across = max(out.width // width, 1)
    for at in range(0, len(panels), across):
        out.print()
        for number in range(max(map(len, panels[at : at + across]))):
            rows_across = [
                cells[number] if number < len(cells) else [""] for cells in panels[at : at + across]
            ]
            line = "".join(
                set_cell_size(
                    set_cell_size(row[0], first) + "".join(f"{n:>8}" for n in row[1:]), width
                )
                for row in rows_across
            )
            out.print(Text(line.rstrip(), "" if number else "bold cyan"), no_wrap=True)
    out.print()
    render.notes(result)
