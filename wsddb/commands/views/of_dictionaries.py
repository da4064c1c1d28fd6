"""Terminal layouts for a dictionary's check, and for change of meaning."""

from dataclasses import replace
from itertools import groupby, islice
from operator import itemgetter
from shlex import quote

from rich.padding import Padding
from rich.text import Text

from wsddb.commands import render
from wsddb.commands.render import console, table, text
from wsddb.corpus.headwords import Headword
from wsddb.results import Result, percent

_STYLES = {"attested": "green", "doubtful": "yellow", "new": "bold cyan", "gained": "bold cyan"}


def _indented(label: str, content: object, style: str = "") -> None:
    line = Text.assemble((f"{label} " if label else "", "dim"), text(content, style))
    console().print(Padding(line, (0, 0, 0, 4), expand=False))


def verdicts(result: Result) -> None:
    if "verdict" not in result.columns:
        table(result)
        return
    out = console()
    for word, rows in groupby(result, itemgetter("word", "pos")):
        out.print(text(Headword(*word).title, "bold underline"))
        for row in rows:
            share = f" {percent(row['share']):>4} ({row['low']:.0%}–{row['high']:.0%})  "
            verdict = text(f"{row['verdict']:<9}", _STYLES.get(row["verdict"], "dim"))
            out.print(
                verdict
                + Text(share)
                + text(row["sense"], "bold")
                + text(f"  {row['definition'] or ''}")
            )
            shown = zip(row["example_lines"], row["examples"], strict=True)
            for line, example in islice(shown, 3 if row["verdict"] == "new" else 1):
                _indented(line, example, "italic")
            if row["verdict"] == "new":
                lines = " ".join(row["example_lines"])
                _indented(
                    "To add it:",
                    f"wsddb dictionary adopt {quote(str(Headword(*word)))} NAME {lines}",
                )
        out.print()
    render.notes(result)


def change(result: Result) -> None:
    out = console()
    for senses in result.details.values():
        out.print(text(senses.title, "bold"))
        for row in senses:
            verdict = text(f"{row['verdict']:<7}", _STYLES.get(row["verdict"], ""))
            shares = f"{percent(row['before']):>4} → {percent(row['after']):>4}  "
            out.print(verdict + Text(shares) + text(row["sense"], "bold"))
            for side in "before", "after":
                if row[f"line_{side}"] and row["verdict"] != "steady":
                    _indented(f"{side:<6} {row[f'line_{side}']}", row[f"example_{side}"], "italic")
        render.notes(senses)
        out.print()
    table(replace(result, details={}))
