"""Terminal layouts for evaluation reports."""

from itertools import groupby
from operator import itemgetter

from wsddb.commands.render import table
from wsddb.results import Result


def scores(result: Result) -> None:
    """The paper's Table 2 for the pvn method, its Table 3 for all, and then the totals."""
    if "accuracy" not in result.columns:
        table(result.without("verb"))
        return
    by_verb = [
        (word, {row["method"]: row for row in rows})
        for (word, _), rows in groupby(result, itemgetter("word", "pos"))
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
        totals.without("verb", "word", "pos", "correct").described(
            f"{result.title}, in total",
            *result.notes,
            steps=Result(
                ["verb", "within table", "correct", "without table", "correct "],
                within,
                "The pvn method's two steps",
            ),
            methods=Result(["word", "lines", *methods], side_by_side, "Accuracy"),
        )
    )


def induction(result: Result) -> None:
    each = Result(
        result.columns,
        [row for row in result.rows if row[-1] and row[1] == "induced"],
        "Each word",
    )
    totals = Result(result.columns, [row for row in result.rows if row[0] == "(all)"])
    verbs = each.select("word", "pos", *each.columns[2:-4])
    weighted = Result(result.columns, [row for row in result.rows if row[0] == "(by uses)"])
    by_uses = weighted.select("method", *each.columns[4:-4]).described("Weighted by uses")
    table(
        totals.without("verb", "word", "pos", "lines").described(
            "Means over words", *result.notes, verbs=verbs, by_uses=by_uses
        )
    )
