"""Users' tables (CSV, TSV, JSON Lines, Parquet, workbooks) as rows of text, however saved."""

import csv
import glob
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from wsddb.errors import UserError
from wsddb.ingest.decoding import check_encoding, decoded, in_lines
from wsddb.ingest.sheets import sheets
from wsddb.ingest.sources import PathLike, Source, one_file
from wsddb.store.queries import Queries

SQL = Queries(__name__)

FORMATS = {
    ".csv": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl",
    ".parquet": "parquet", ".xlsx": "xlsx", ".xlsm": "xlsx", ".ods": "ods",
}  # fmt: skip
_NO_DELIMITER = "\x1f"
_SPARE_COLUMNS = 8
# DuckDB silently drops whatever follows an unclosed quote, so we check that this row arrives.
_LAST_ROW = "\x1eend\x1e"

_ESCAPE = re.compile(rb"(?i)\\(?:\\|ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f]\w\w))")

Row = dict[str, str]


class MissingColumnError(UserError):
    pass


@lru_cache
def field_name(heading: str) -> str:
    """`Publication  Year ` is `publication_year`."""
    return "_".join(heading.lower().split())


def read_table(
    path: PathLike, needed: Sequence[str], encoding: str = "utf-8", headerless: bool = False
) -> list[Row]:
    """With `headerless`, a file that starts with a row of data has just the needed columns."""
    with ExitStack() as cleanup:
        source = one_file(path, cleanup)
        table_format, encoding = FORMATS.get(source.suffix, "csv"), check_encoding(encoding)
        first = (
            next(decoded(source, encoding), b"").partition(b"\n")[0]
            if headerless and table_format in ("csv", "tsv")
            else b""
        )
        if data := re.fullmatch(rb"[^\t,;]+([\t,;])[^\t,;]+\1-?[\d.,]+", first.strip()):
            content = (
                data[1].join(name.encode() for name in needed)
                + b"\n"
                + b"".join(decoded(source, encoding))
            )
            source, encoding = (
                Source(source.name, "", len(content), True, lambda: io.BytesIO(content)),
                "utf-8",
            )
        return list(rows(source, table_format, needed, encoding))


def rows(source: Source, table_format: str, needed: Sequence[str], encoding: str) -> Iterator[Row]:
    """Each row that is not empty, by `field_name`. An empty cell is ''."""
    if table_format in ("xlsx", "ods"):
        yield from _workbook(source, needed)
        return
    reader = {"parquet": _parquet, "jsonl": _json}.get(table_format, _delimited)
    with TemporaryDirectory() as folder, duckdb.connect() as connection:
        copy = Path(folder) / "table"
        try:
            for row in reader(connection, source, copy, needed, encoding):
                if any(cell and not cell.isspace() for cell in row.values()):
                    yield row
        except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.IOException) as e:
            lines = str(e).replace(str(copy), source.name).splitlines()
            causes = [line for line in lines[:12] if re.search("quote|Expected|Maximum", line)]
            cause = " ".join([lines[0].partition("Error: ")[2], *causes[-1:]])[:300]
            raise UserError(f"Could not read the table {source.name}. {cause}") from e


def _fetch(cursor: duckdb.DuckDBPyConnection) -> Iterator[tuple[str, ...]]:
    return chain.from_iterable(iter(lambda: cursor.fetchmany(256), []))


def _write(copy: Path, chunks: Iterator[bytes]) -> str:
    with copy.open("wb") as file:
        file.writelines(chunks)
    return glob.escape(str(copy))


def _require(source: Source, names: Sequence[str], needed: Sequence[str]) -> None:
    if missing := [name for name in needed if name not in names]:
        found = ", ".join(name[:30] for name in names[:12] if name) or "none"
        raise MissingColumnError(
            f"{source.name} has no column `{missing[0]}`. Its columns are: {found}."
        )
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise UserError(f"{source.name} has two columns named `{twice[0]}`. Rename one.")


def _parquet(
    connection: duckdb.DuckDBPyConnection, source: Source, copy: Path, needed: Sequence[str], _: str
) -> Iterator[Row]:
    path = _write(copy, source.chunks()) if source.packed else glob.escape(source.path)
    connection.execute(SQL.read_parquet.text, {"path": path})
    names = [field_name(column[0]) for column in connection.description]
    _require(source, names, needed)
    for number, cells in enumerate(_fetch(connection), 1):
        row = dict(zip(names, cells, strict=True))
        if "\0" in cells and any(row[name] == "\0" for name in needed):
            raise UserError(f"{source.name}, row {number}: its text is bytes that are not UTF-8.")
        yield {name: cell for name, cell in row.items() if cell != "\0"}


def _workbook(source: Source, needed: Sequence[str]) -> Iterator[Row]:
    """Every sheet that has the needed columns; if none is needed, the first."""
    tables, misfits = [], []
    for sheet, cells in sheets(source):
        top = list(islice(cells, 20))
        ranks = [_rank(row, number, needed) for number, row in enumerate(top, 1)]
        header = -max(ranks)[2]
        names = [field_name(cell) for cell in top[header - 1]]
        if set(needed) <= set(names):
            _require(source, names, needed)
            tables.append((sheet, names, chain(top[header:], cells)))
        misfits.append(names)
    if misfits and not tables:
        _require(source, misfits[0], needed)
    for sheet, names, rest in tables if needed else tables[:1]:
        shared = {"sheet": sheet} if needed and len(tables) > 1 else {}
        for row in rest:
            if "".join(row).strip():
                yield shared | {name: cell for name, cell in zip(names, row, strict=True) if name}


def _json(
    connection: duckdb.DuckDBPyConnection,
    source: Source,
    copy: Path,
    needed: Sequence[str],
    encoding: str,
) -> Iterator[Row]:
    path = _write(copy, map(_whole_characters, in_lines(decoded(source, encoding))))
    layout = "auto" if source.suffix == ".json" else "newline_delimited"
    connection.execute(SQL.read_json.text, {"path": path, "layout": layout})
    known: dict[str, str] = {}
    for keys, cells in _fetch(connection):
        names = [known.get(key) or known.setdefault(key, field_name(key)) for key in keys or ()]
        yield dict.fromkeys(needed, "") | dict(zip(names, cells or (), strict=True))
    if known:
        _require(source, list(set(known.values())), needed)


def _whole_characters(lines: bytes) -> bytes:
    """A text that was cut short may end in half an emoji, which DuckDB would refuse."""
    return _ESCAPE.sub(lambda escape: b"" if escape[1] else escape[0], lines)


def _delimited(
    connection: duckdb.DuckDBPyConnection,
    source: Source,
    copy: Path,
    needed: Sequence[str],
    encoding: str,
) -> Iterator[Row]:
    chunks = decoded(source, encoding)
    head = next(chunks, b"")
    if head.startswith(b"PK\x03\x04"):
        raise UserError(
            f"{source.name} is a workbook or an archive. Give it its suffix, such as .xlsx."
        )
    if not head.strip():
        return
    delimiter, headings, lines = _header(head[:65536].decode(errors="ignore"), needed)
    names = [field_name(heading) for heading in headings]
    _require(source, names, needed)
    # Blank lines stand in for the header, so that DuckDB's line numbers are the file's.
    body = b"\n" * lines + b"".join(head.split(b"\n", lines)[lines:])
    options = {
        "path": _write(copy, chain([body], chunks, [f"\n{_LAST_ROW}\n".encode()])),
        "delimiter": delimiter,
        "quote": "" if delimiter == "\t" and _has_bare_quotes(body) else '"',
        "columns": {f"c{i}": "VARCHAR" for i in range(len(names) + _SPARE_COLUMNS)},
    }
    for cells in _fetch(connection.execute(SQL.read_csv.text, options)):
        if cells[0] == _LAST_ROW:
            return
        if extra := "".join(cells[len(names) :]).strip():
            raise UserError(
                f"{source.name} has a row with more cells than its header, ending `{extra[:40]}`. "
                f"Put quotation marks around cells that contain `{delimiter}`."
            )
        yield {name: cell for name, cell in zip(names, cells, strict=False) if name}
    raise UserError(f"{source.name} has a cell whose quotation marks are never closed.")


def _has_bare_quotes(body: bytes) -> bool:
    """Spreadsheets quote cells in TSV; most programs do not, so a cell may start with a quote."""
    unquoted = re.sub(rb'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])', b"", body[:500_000])
    return b'"' in unquoted[: len(unquoted) if len(body) < 500_000 else len(unquoted) // 2]


def _rank(cells: list[str], line: int, needed: Sequence[str]) -> tuple[int, int, int, int]:
    """How likely a row is to be the header."""
    names = {field_name(cell) for cell in cells} - {""}
    return len(names.intersection(needed)), min(len(names), 2), -line, len(names)


def _header(head: str, needed: Sequence[str]) -> tuple[str, list[str], int]:
    """The delimiter, the headings, and the number of lines up to the first row of data.

    A title may stand above the header, so that is the first row with the needed columns.
    """
    candidates = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
        for cells in islice(reader, 20):
            rank = _rank(cells, reader.line_num, needed)
            candidates.append((rank, delimiter if len(cells) > 1 else _NO_DELIMITER, cells))
    rank, delimiter, cells = max(candidates, key=lambda candidate: candidate[0])
    return delimiter, cells, -rank[2]
