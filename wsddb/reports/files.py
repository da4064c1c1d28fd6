"""Write files whole or not at all, and never over something by surprise."""

import csv
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.spreadsheets import guarded
from wsddb.store.opening import is_database

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(output: PathLike, overwrite: bool) -> Iterator[Path]:
    """A temporary file, which takes the output's name if all goes well."""
    target = Path(output).expanduser()
    if is_database(target.with_suffix("") if target.suffix == ".wal" else target):
        raise UserError(
            f"{target} is a database's name, and is never written over. Choose another."
        )
    if target.is_dir() or not target.parent.is_dir():
        raise UserError(f"Cannot write {target}. Name a file in a folder that exists.")
    if target.exists() and not overwrite:
        raise UserError(f"{target} exists already. Choose another name, or add --overwrite.")
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def written(output: PathLike, **counts: int) -> Result:
    return Result(["file", *counts], [(os.fspath(output), *counts.values())], "Written")


def write_csv(result: Result, output: PathLike, *, overwrite: bool = False) -> Result:
    """Save any result for a spreadsheet: with the mark that tells it UTF-8, and no formulas."""
    with (
        replacing(output, overwrite) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        rows = [result.columns, *result.rows]
        csv.writer(file).writerows(
            [guarded(c) if isinstance(c, str) else c for c in row] for row in rows
        )
    return written(output, rows=len(result))
