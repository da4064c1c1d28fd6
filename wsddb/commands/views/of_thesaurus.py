"""Terminal layouts for trees and segments."""

from dataclasses import replace

from rich.text import Text

from wsddb.commands import render
from wsddb.commands.render import console, table, text
from wsddb.results import Result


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
