"""Terminal layouts for senses."""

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
from wsddb.commands.views.of_words import concordance
from wsddb.corpus.headwords import Headword
from wsddb.results import Result, percent

_RESIDUE_ROWS = 10
_MOST_VERBS_IN_FULL = 10
_HEADWORD = itemgetter("word", "pos")


def _title(word: str, pos: str) -> str:
    return Headword(word, pos).title


def _depths(senses: list[dict[str, Any]]) -> list[int]:
    depth = {None: -1}
    for row in senses:
        depth[row["sense_id"]] = depth[row["parent_id"]] + 1
    return list(depth.values())[1:]


def pvn(result: Result) -> None:
    """As the paper's Table 1, which also cuts the residue short."""
    rows: list[tuple[Any, ...]] = []
    for sense, members in groupby(result.without("verb").rows, itemgetter(0)):
        own = list(members)
        shown = own
        if sense == "residue" and len(own) > _RESIDUE_ROWS + 1:
            shown = sorted(sorted(own, key=lambda row: -row[3])[:_RESIDUE_ROWS], key=itemgetter(1))
        rows += [
            ("" if i else sense, *row[1:5], int(row[5]), row[6]) for i, row in enumerate(shown)
        ]
        if shown is not own:
            rows.append(("", f"({len(own)} in all)", *[None] * 5))
    columns = ["sense", "n", "f(n)", "f(v,n)", "Mu(v,n)", "f(sense)", "Mu(sense,n)"]
    table(replace(result, columns=columns, rows=rows))


def senses(result: Result) -> None:
    from wsddb.senses.overview import TYPICAL_WORDS  # Other commands need none of its imports.

    verbs = [(_title(*word), list(rows)) for word, rows in groupby(result, _HEADWORD)]
    if len(verbs) > _MOST_VERBS_IN_FULL:
        rows = [
            (verb, sum(r["frequency"] for r in own), [r["sense"] for r in own])
            for verb, own in verbs
        ]
        table(replace(result, columns=["word", "uses", "senses"], rows=rows))
        return
    out = console()
    for verb, own in verbs:
        total = sum(row["frequency"] for row in own)
        out.print(
            text(verb, "bold underline") + Text(f"  {total:,} uses", "dim not underline not bold")
        )
        for number, (row, depth) in enumerate(zip(own, _depths(own), strict=True), 1):
            share = f"  {percent(row['share'])} ({row['frequency']:,}) "
            if beneath := [
                other["share"] for other in own if other["parent_id"] == row["sense_id"]
            ]:
                share += f"and {percent(sum(beneath))} beneath "
            out.print(
                Text.assemble(
                    f"\n{'    ' * depth}{number:>2}. ",
                    text(row["sense"], "bold cyan"),
                    share,
                    (bar(row["share"]), "cyan"),
                )
            )
            facts = Table.grid(padding=(0, 1))
            facts.add_column(style="dim", min_width=12)
            facts.add_column(overflow="fold")
            for name in "definition", "grammar", "register", "dictionary_definition":
                if row.get(name):
                    facts.add_row(name.partition("_")[0], text(row[name]))
            for name in TYPICAL_WORDS:
                if row[name]:
                    facts.add_row(name, text(", ".join(row[name])))
            for line, example in islice(zip(row["example_lines"], row["examples"], strict=True), 2):
                facts.add_row(line, text(example, "italic"))
            out.print(Padding(facts, (0, 0, 0, 4 + 4 * depth), expand=False))
        out.print()
    render.notes(result)


def shares(result: Result) -> None:
    if "left" in result.columns:  # a preview
        concordance(result)
        return
    rows = []
    for word, members in groupby(result, _HEADWORD):
        own = list(members)
        for number, (row, depth) in enumerate(zip(own, _depths(own), strict=True), 1):
            about = row["definition"] or [*row["objects"], *row["modifiers"], *row["modifies"]][:4]
            name = "  " * depth + row["sense"]
            rows.append((str(Headword(*word)), number, name, row["frequency"], row["share"], about))
    table(replace(result, columns=["word", "", "sense", "uses", "share", "about"], rows=rows))


def by_headword(result: Result) -> None:
    """With the headword first."""
    first = [name for name in ("text", "word", "pos") if name in result.columns]
    table(result.select(*first, *(n for n in result.columns if n not in ("verb", *first))))


def decisions(result: Result) -> None:
    unused = [name for name in ("confidence", "reason") if not any(result.column(name))]
    one_text = ["sentence"] if len(set(result.column("sentence"))) == 1 else []
    by_headword(result.without("step", "noun", "sense_id", *unused, *one_text))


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
            group = set_cell_size(visible(row["group"]), names)
            figures = f"  {group} {row['count']:>6,} {row['share']:>6.1%} {interval:<10} "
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
