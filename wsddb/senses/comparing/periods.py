"""Gather the values of a field into groups: round bins, or the user's own periods."""

import datetime
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from wsddb.arrays import Ints
from wsddb.errors import UserError

_END = r"(\d{4}-\d\d-\d\d|\d+(?:\.\d+)?)?"
_PERIOD = re.compile(rf"(?:([^=]+)=)?\s*{_END}\s*(?:(-|–|\.\.)\s*{_END})?")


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
    widths = (step * power for step in (1, 2, 2.5, 5, 10, 20, 25, 50, 100))
    width = next(
        w for w in widths if np.ptp(numbers // w) < most and (w.is_integer() or not is_whole)
    )
    starts, groups = np.unique(np.floor((numbers / width).round(9)) * width, return_inverse=True)
    bounds = np.stack([starts, starts + width - is_whole], axis=1)
    if is_whole:  # No period reaches past the data.
        bounds = bounds.clip(numbers.min(), numbers.max())
    return ["–".join(dict.fromkeys(f"{end:.12g}" for end in own)) for own in bounds], groups, True


def in_periods(values: Sequence[Any], periods: str | Sequence[str]) -> tuple[list[str], Ints]:
    """The periods' names in order of time, and each value's period, or -1.

    A period is like `1900-1945`, `1946-`, or `war=1914-07-28..1918-11-11`, and includes both ends.
    """
    if not isinstance(values[0], int | float | datetime.date):
        raise UserError("--periods needs a field of numbers or dates, such as year.")
    is_dated = isinstance(values[0], datetime.date)
    listed = periods.split(",") if isinstance(periods, str) else ",".join(periods).split(",")
    bounds = sorted(_bounds(period.strip(), is_dated) for period in listed)
    for (_, end, first), (start, _, second) in pairwise(bounds):
        if start <= end:
            raise UserError(
                f"The periods {first} and {second} overlap. Each includes both its ends."
            )
    numbers = np.array([int(f"{own:%Y%m%d}") if is_dated else own for own in values])
    starts, ends, names = zip(*bounds, strict=True)
    groups = np.searchsorted(starts, numbers, "right") - 1
    return list(names), np.where(numbers <= np.array(ends)[groups], groups, -1)


def _bounds(period: str, is_dated: bool) -> tuple[float, float, str]:
    """A date counts as the number that its digits make."""
    parts = _PERIOD.fullmatch(period)
    if not parts or not (parts[2] or parts[4]):
        raise UserError(f"A period is like 1900-1945, 1946- or war=1914-1918, not `{period}`.")
    name, first, last = parts[1], parts[2], parts[4] if parts[3] else parts[2]

    def number(end: str | None, open_end: float, day: int) -> float:
        if end and "-" in end and not is_dated:
            raise UserError(f"`{period}` has dates, but the field has only numbers.")
        if not end or "-" in end:
            return int(end.replace("-", "")) if end else open_end
        return float(end) * 10_000 + day if is_dated else float(end)

    start, end = number(first, -np.inf, 101), number(last, np.inf, 1231)
    if end < start:
        raise UserError(f"`{period}` ends before it starts. Write both years in full.")
    shown = f"{first or ''}–{last or ''}" if parts[3] else first
    return start, end, (name or shown).strip()
