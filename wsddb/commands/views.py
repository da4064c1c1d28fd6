"""How each kind of result is laid out in a terminal."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from wsddb.commands import render
from wsddb.commands.render import bar, console, table, text, visible
from wsddb.results import Result

__all__ = ["table"]

_MOST_ROWS = 500
_RESIDUE_ROWS = 10
_MOST_VERBS_IN_FULL = 10


def pages(results: Iterable[Result], output_format: str) -> None:
    if output_format != "table":
        render.stream(results, output_format)
        return
    results = iter(results)
    first = next(results)
    cut = len(first) > _MOST_ROWS
    note = f"Only the first {_MOST_ROWS} rows are shown; --format csv prints them all."
    table(replace(first, rows=first.rows[:_MOST_ROWS], notes=[note] if cut else []))


def collocates(result: Result) -> None:
    table(result.without("verb", "collocate_pos", "verb_frequency"))


def pvn(result: Result) -> None:
    """As the paper's Table 1, which also cuts the residue short."""
    rows: list[tuple[Any, ...]] = []
    for sense, members in groupby(result.without("verb").rows, itemgetter(0)):
        own = list(members)
        shown = own
        if sense == "residue" and len(own) > _RESIDUE_ROWS + 1:
            shown = sorted(sorted(own, key=lambda row: -row[3])[:_RESIDUE_ROWS])
        rows += [
            ("" if i else sense, *row[1:5], int(row[5]), row[6]) for i, row in enumerate(shown)
        ]
        if shown is not own:
            rows.append(("", f"({len(own)} in all)", *[None] * 5))
    columns = ["sense", "n", "f(n)", "f(v,n)", "Mu(v,n)", "f(sense)", "Mu(sense,n)"]
    table(replace(result, columns=columns, rows=rows))


def senses(result: Result) -> None:
    verbs = [(verb, list(rows)) for verb, rows in groupby(result, itemgetter("verb"))]
    if len(verbs) > _MOST_VERBS_IN_FULL:
        rows = [
            (verb, sum(r["frequency"] for r in own), [r["sense"] for r in own])
            for verb, own in verbs
        ]
        table(replace(result, columns=["verb", "uses", "senses"], rows=rows))
        return
    out = console()
    for verb, own in verbs:
        total = sum(row["frequency"] for row in own)
        out.print(
            text(verb, "bold underline") + Text(f"  {total:,} uses", "dim not underline not bold")
        )
        for number, row in enumerate(own, 1):
            share = f"  {row['share']:.0%} ({row['frequency']:,}) "
            out.print(
                Text.assemble(
                    f"\n{number:>2}. ",
                    text(row["sense"], "bold cyan"),
                    share,
                    (bar(row["share"]), "cyan"),
                )
            )
            facts = Table.grid(padding=(0, 1))
            facts.add_column(style="dim", min_width=12)
            facts.add_column(overflow="fold")
            for name in "substitutes", "objects", "subjects", "prepositions":
                if row[name]:
                    facts.add_row(name, text(", ".join(row[name])))
            for line, example in islice(zip(row["example_lines"], row["examples"], strict=True), 2):
                facts.add_row(line, text(example, "italic"))
            out.print(Padding(facts, (0, 0, 0, 4), expand=False))
        out.print()
    render.notes(result)


def shares(result: Result) -> None:
    rows = [
        (row["verb"], number, row["sense"], row["frequency"], row["share"], row["objects"][:4])
        for _, own in groupby(result, itemgetter("verb"))
        for number, row in enumerate(own, 1)
    ]
    table(replace(result, columns=["verb", "", "sense", "uses", "share", "objects"], rows=rows))


def decisions(result: Result) -> None:
    unused = [name for name in ("confidence", "reason") if not any(result.column(name))]
    one_text = ["sentence"] if len(set(result.column("sentence"))) == 1 else []
    table(result.without("step", "noun", *unused, *one_text))


def concordance(result: Result) -> None:
    """Each line is cut to the terminal, with the word in one column."""
    out = console()
    out.print(text(result.title, "bold"))
    lines = [{key: render.cell(value) for key, value in row.items()} for row in result]
    for line, row in zip(lines, result, strict=True):
        line["confidence"] = "" if row["confidence"] is None else f"{row['confidence']:.2f}"
    widest = {
        key: max((cell_len(line[key]) for line in lines), default=0) for key in result.columns
    }
    widest["source"] = min(widest["source"], out.width // 6)
    widest["sense"] = min(widest["sense"], out.width // 6)
    margins = [key for key in ("line", "source", "sense", "confidence") if widest[key]]
    room = out.width - sum(widest[key] + 1 for key in margins) - widest["word"]
    for line in lines:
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


def trends(result: Result) -> None:
    out = console()
    out.print(text(result.title, "bold"))
    names = min(max(cell_len(visible(name)) for name in result.column("group")), 20)
    for sense, members in groupby(result, itemgetter("sense")):
        rows = list(members)
        out.print(
            Text.assemble(
                "\n",
                text(sense, "bold cyan"),
                (f"  * {rows[0]['trend']}" if rows[0]["trend"] else "", "bold"),
            )
        )
        top = max(row["share"] for row in rows) or 1
        for row in rows:
            interval = f"({row['low']:.0%}–{row['high']:.0%})"
            figures = f"  {set_cell_size(visible(row['group']), names)} {row['count']:>6,} {row['share']:>6.1%} {interval:<10} "
            out.print(
                Text.assemble(
                    figures,
                    (
                        bar(row["share"] / top, min(max(out.width - cell_len(figures), 1), 30)),
                        "cyan",
                    ),
                )
            )
    out.print("\n* differs between the groups by more than chance, at the 1% level.")
    render.notes(result)


def scores(result: Result) -> None:
    """The paper's Table 2 for the pvn method, its Table 3 for all, and then the totals."""
    if "accuracy" not in result.columns:
        table(result)
        return
    by_verb = [
        (verb, {row["method"]: row for row in rows})
        for verb, rows in groupby(result, itemgetter("verb"))
    ]
    steps = ["pvn within table", "pvn without table"]
    methods = [method for method in by_verb[-1][1] if method not in steps]
    within = [
        (
            verb,
            *(
                value
                for step in steps
                for value in (own[step]["lines"], round(own[step]["correct"]))
            ),
        )
        for verb, own in by_verb
        if steps[0] in own
    ]
    side_by_side = [
        (verb, own["random"]["lines"], *(own[m]["accuracy"] if m in own else None for m in methods))
        for verb, own in by_verb
    ]
    totals = Result(result.columns, [row for row in result.rows if row[0] == "(all)"])
    table(
        totals.without("verb", "correct").described(
            f"{result.title}, in total",
            *result.notes,
            steps=Result(
                ["verb", "within table", "correct", "without table", "correct "],
                within,
                "The pvn method's two steps",
            ),
            methods=Result(["verb", "lines", *methods], side_by_side, "Accuracy"),
        )
    )


def induction(result: Result) -> None:
    each = Result(
        result.columns,
        [row for row in result.rows if row[0] != "(all)" and row[1] == "induced"],
        "Each verb",
    )
    totals = Result(result.columns, [row for row in result.rows if row[0] == "(all)"])
    verbs = each.without("method", "rand_low", "rand_high")
    table(totals.without("verb", "lines").described("Means over verbs", *result.notes, verbs=verbs))


def tree(result: Result) -> None:
    """Rows with a `depth`, in outline order, as a tree; any other result as a table."""
    from rich.tree import Tree

    if "depth" not in result.columns:
        table(result)
        return
    out = console()
    for detail in result.details.values():
        tree(detail)
        out.print()
    path = [Tree(text(result.title, "bold"), guide_style="dim")]
    for row in result:
        chance = "" if row["probability"] is None else f"{row['probability']:.2f} "
        label = Text.assemble(
            (chance, "cyan"), text(row["name"]), " ", text(row["note"] or "", "dim")
        )
        path[row["depth"] + 1 :] = [path[row["depth"]].add(label)]
    out.print(path[0])
    render.notes(result)


def segments(result: Result) -> None:
    out, cohesion = console(), result.details["cohesion"]
    values, firsts = cohesion.column("cohesion"), set(result.column("first_sentence"))
    step = -(-len(values) // (out.width - 2)) or 1
    spans = [range(at, min(at + step, len(values))) for at in range(0, len(values), step)]
    means = [sum(values[i] for i in span) / len(span) for span in spans]
    low, high = min(means, default=0), max(means, default=0)
    heights = [1 + round(31 * (mean - low) / ((high - low) or 1)) for mean in means]
    out.print(text(cohesion.title, "bold"))
    for floor in 24, 16, 8, 0:
        out.print(
            Text("".join(" ▁▂▃▄▅▆▇█"[min(max(height - floor, 0), 8)] for height in heights), "cyan")
        )
    out.print("".join("^" if any(i + 1 in firsts for i in span) else " " for span in spans) + "\n")
    table(replace(result, details={}))
