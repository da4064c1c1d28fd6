"""How a word's senses are spread over years, genres or any other field."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.inspecting.info import fields_of
from wsddb.corpus.scope import scope_of
from wsddb.errors import UserError
from wsddb.lexicon.loading import entry_named
from wsddb.results import Result, counted
from wsddb.senses.comparing.periods import binned, in_periods
from wsddb.senses.comparing.shares import chi_squared_tail, design_effect, wilson
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MOST_GROUPS, SIGNIFICANCE = 12, 0.01
# What a page compares by when it is not told: the first that the documents have.
USUAL_FIELDS = ("year", "date", "decade", "genre", "type", "category", "folder")


def trends(
    db: Database,
    verb: str,
    by: str,
    *,
    pos: str | None = None,
    bins: int = MOST_GROUPS,
    periods: str | Sequence[str] = (),
    where: str | None = None,
) -> Result:
    """Each sense's count and share in each group, with a 95% interval, and whether it differs.

    `periods`, such as `["1800-1899", "1900-"]`, take the place of round bins.
    """
    entry = entry_named(db, verb, pos)
    word, ids = entry.headword.word, [sense.id for sense in entry.senses]
    fields = {name.lower(): name for name in fields_of(db).column("field")}
    field = fields.get("_".join(by.lower().split()))
    if field is None or bins < 2:
        raise UserError(
            f"--by is one of the documents' fields ({', '.join(fields)}); --bins is 2 or more."
        )
    scope = scope_of(db, where)
    ensure_tagged(db, [entry.headword])
    found = db.rows(
        SQL.senses_by_document,
        basis=entry.basis,
        senses=ids,
        documents=scope.documents,
        field=field,
    )
    known = [row for row in found if row[0] is not None]
    if not known:
        raise UserError(f"No document that has {word} has a value for `{field}`.")
    counts = np.array([np.bincount(row[1], minlength=len(ids) + 1)[1:] for row in known])
    values, outside = [row[0] for row in known], 0
    if periods:
        names, groups = in_periods(values, periods)
        outside, counts, ordered = int(counts[groups < 0].sum()), counts[groups >= 0], True
        used, groups = np.unique(groups[groups >= 0], return_inverse=True)
        if not len(used):
            raise UserError(f"No use of {word} falls in those periods.")
        names = [names[period] for period in used]
    else:
        names, groups, ordered = binned(values, counts.sum(axis=1), bins)
    rows = [
        (sense.name, name, *figures, *entry.headword, sense.id)
        for sense, own in zip(entry.senses, counts.T, strict=True)
        for name, figures in zip(names, _figures(own, counts, groups, ordered), strict=True)
    ]
    missing = sum(len(row[1]) for row in found if row[0] is None)
    columns = "sense group count total share low high trend word pos sense_id".split()
    return Result(columns, rows).described(
        f"Senses of {word} by {field}",
        f"{counted(missing, 'use')} with no {field} left out." if missing else "",
        f"{counted(outside, 'use')} outside those periods left out." if outside else "",
    )


def _figures(own: Ints, counts: Ints, groups: Ints, ordered: bool) -> list[tuple[Any, ...]]:
    """For each group: one sense's count, the total, its share and interval, and its trend.

    `counts` is (documents, senses), and `own` is one of its columns.
    """
    sizes = counts.sum(axis=1)
    hits, totals = np.bincount(groups, own), np.bincount(groups, sizes)
    effect = design_effect(own, sizes, groups)
    verdict = _verdict(hits / effect, totals / effect, ordered, counts.shape[1])
    intervals = wilson(hits / effect, totals / effect)
    columns = hits.astype(int), totals.astype(int), hits / totals, *intervals
    return [(*row, verdict) for row in zip(*(column.tolist() for column in columns), strict=True)]


def _verdict(hits: Floats, totals: Floats, ordered: bool, tests: int) -> str | None:
    """Chi-squared at 1% over all the word's senses; `rises` or `falls` if a line explains most."""
    share = hits.sum() / totals.sum()
    if len(hits) < 2 or not 0 < share < 1:
        return None
    excess, variance = hits - totals * share, share * (1 - share)
    spread = (excess**2 / totals).sum() / variance
    steps = np.arange(len(hits)) - np.average(np.arange(len(hits)), weights=totals)
    slope = excess @ steps / np.sqrt(variance * totals @ steps**2)
    if chi_squared_tail(spread, len(hits) - 1) >= SIGNIFICANCE / tests:
        return None
    if ordered and slope**2 >= spread / 2:
        return "rises" if slope > 0 else "falls"
    return "differs"
