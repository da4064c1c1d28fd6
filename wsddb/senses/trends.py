"""How a word's senses are spread over years, genres or any other field."""

import datetime
from collections.abc import Sequence
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.inspection import fields_of
from wsddb.corpus.scope import scope_of
from wsddb.errors import UserError
from wsddb.lexicon.loading import entry_named
from wsddb.results import Result, counted
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MOST_GROUPS, SIGNIFICANCE = 12, 0.01
_Z = 1.96


def trends(
    db: Database,
    verb: str,
    by: str,
    *,
    pos: str | None = None,
    bins: int = MOST_GROUPS,
    where: str | None = None,
) -> Result:
    """Each sense's count and share in each group, with a 95% interval, and whether it differs."""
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
    names, groups, ordered = binned([row[0] for row in known], counts.sum(axis=1), bins)
    rows = []
    for sense, own in zip(entry.senses, counts.T, strict=True):
        hits, totals = np.bincount(groups, own), np.bincount(groups, counts.sum(axis=1))
        effect = design_effect(own, counts.sum(axis=1), groups)
        verdict = _verdict(hits / effect, totals / effect, ordered, len(ids))
        for name, hit, total, *interval in zip(
            names, hits, totals, *wilson(hits / effect, totals / effect), strict=True
        ):
            rows.append(
                (
                    sense.name,
                    name,
                    int(hit),
                    int(total),
                    float(hit / total),
                    *map(float, interval),
                    verdict,
                    *entry.headword,
                    sense.id,
                )
            )
    missing = sum(len(row[1]) for row in found if row[0] is None)
    columns = [
        "sense",
        "group",
        "count",
        "total",
        "share",
        "low",
        "high",
        "trend",
        "word",
        "pos",
        "sense_id",
    ]
    return Result(columns, rows).described(
        f"Senses of {word} by {field}",
        f"{counted(missing, 'use')} with no {field} left out." if missing else "",
    )


def binned(values: Sequence[Any], sizes: Ints, most: int) -> tuple[list[str], Ints, bool]:
    """The groups' names, each value's group, and whether the groups have an order."""
    ordered = isinstance(values[0], int | float | datetime.date) and not isinstance(values[0], bool)
    if not ordered:
        names, groups = np.unique(list(map(str, values)), return_inverse=True)
        if len(names) <= 2 * most:
            return names.tolist(), groups, False
        kept = np.sort(np.argsort(-np.bincount(groups, sizes), kind="stable")[: 2 * most - 1])
        regrouped = np.where(np.isin(groups, kept), np.searchsorted(kept, groups), len(kept))
        return [*names[kept].tolist(), "(all others)"], regrouped, False
    if isinstance(values[0], datetime.date):
        for spelling in "%Y-%m-%d", "%Y-%m":
            names, groups = np.unique(
                [date.strftime(spelling) for date in values], return_inverse=True
            )
            if len(names) <= most or (
                spelling == "%Y-%m" and len({date.year for date in values}) < 3
            ):
                return names.tolist(), groups, True
        values = [date.year for date in values]
    numbers = np.array(values)
    distinct, groups = np.unique(numbers, return_inverse=True)
    if len(distinct) <= most:
        return (
            [
                f"{value:g}" if isinstance(value, float) else str(value)
                for value in distinct.tolist()
            ],
            groups,
            True,
        )
    power = 10.0 ** np.floor(np.log10(np.ptp(numbers) / most))
    is_whole = numbers.dtype.kind == "i"
    widths = (step * power for step in (1, 2, 2.5, 5, 10, 20, 50))
    width = next(
        w for w in widths if np.ptp(numbers // w) < most and (w.is_integer() or not is_whole)
    )
    starts, groups = np.unique(np.floor((numbers / width).round(9)) * width, return_inverse=True)
    return [f"{start:.12g}–{start + width - is_whole:.12g}" for start in starts], groups, True


def design_effect(hits: Ints, totals: Ints, groups: Ints) -> float:
    """How many uses count as one, since the uses in a document tend to agree (Rao and Scott)."""
    shares = (np.bincount(groups, hits) / np.bincount(groups, totals))[groups]
    weights = totals / np.bincount(groups, totals)[groups]
    expected = (totals * shares * (1 - shares) * (1 - weights)).sum()
    return (
        max(float(np.square(hits - totals * shares).sum() / expected), 1) if expected > 1e-9 else 1
    )


def wilson(hits: Floats, totals: Floats) -> tuple[Floats, Floats]:
    centre = (hits + _Z**2 / 2) / (totals + _Z**2)
    margin = _Z / (totals + _Z**2) * np.sqrt((hits * (1 - hits / totals)).clip(0) + _Z**2 / 4)
    shares = hits / totals
    return np.clip(centre - margin, 0, shares), np.clip(centre + margin, shares, 1)


def _verdict(hits: Floats, totals: Floats, ordered: bool, tests: int) -> str | None:
    """Chi-squared at 1% over all the word's senses; `rises` or `falls` if a line explains most."""
    from scipy.special import chdtrc

    share = hits.sum() / totals.sum()
    if len(hits) < 2 or not 0 < share < 1:
        return None
    excess, variance = hits - totals * share, share * (1 - share)
    spread = (excess**2 / totals).sum() / variance
    steps = np.arange(len(hits)) - np.average(np.arange(len(hits)), weights=totals)
    slope = excess @ steps / np.sqrt(variance * totals @ steps**2)
    if chdtrc(len(hits) - 1, spread) >= SIGNIFICANCE / tests:
        return None
    if ordered and slope**2 >= spread / 2:
        return "rises" if slope > 0 else "falls"
    return "differs"
