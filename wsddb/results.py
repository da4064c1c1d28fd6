"""What every API function returns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation


@dataclass(frozen=True)
class Result:
    """Rows with named columns. Iterating gives each row as a dictionary.

    `details` holds supporting tables by name, and `notes` what a reader should know of the rows.
    `total` is how many rows there are in all, where these are one page of them.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    title: str = ""
    notes: Sequence[str] = ()
    details: Mapping[str, "Result"] = field(default_factory=dict)
    total: int | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[index], strict=True))

    def column(self, name: str) -> list[Any]:
        place = self.columns.index(name)
        return [row[place] for row in self.rows]

    def select(self, *names: str) -> "Result":
        places = [self.columns.index(name) for name in names]
        return replace(self, columns=names, rows=[[row[i] for i in places] for row in self.rows])

    def without(self, *names: str) -> "Result":
        return self.select(*(name for name in self.columns if name not in names))

    def described(self, title: str, *notes: str, **details: "Result") -> "Result":
        return replace(self, title=title, notes=[note for note in notes if note], details=details)

    def relation(self) -> "DuckDBPyRelation":
        """The rows as a DuckDB relation; its `df`, `pl` and `arrow` methods convert further."""
        import duckdb
        import pyarrow

        columns = [pyarrow.array([row[i] for row in self.rows]) for i in range(len(self.columns))]
        return duckdb.from_arrow(pyarrow.table(columns, names=list(self.columns)))


def counted(number: int, noun: str) -> str:
    """`1 verb`, `1,200 verbs`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def percent(share: float) -> str:
    """Whole, but `0%` is none at all and `100%` is all."""
    rounded = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < share < 1 - 1e-9 else rounded
