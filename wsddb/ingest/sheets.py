"""Excel and OpenDocument workbooks, by calamine."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from wsddb.errors import UserError, import_extra
from wsddb.ingest.sources import CHUNK, Source, reading

MAX_WORKBOOK_BYTES = 512 << 20  # unpacked
MAX_CELLS = 20_000_000
_EXCEL_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^>/]*>')  # one that is not empty
_ODS_PLACE = re.compile(rb"<table:table(-row|-cell|)(?![\w-])([^<>]*)>")
_REPEATED = re.compile(rb"""-repeated=["'](\d+)""")


def sheets(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and the rows of each sheet that is not hidden."""
    calamine = import_extra("python_calamine", "documents")
    package = source.package(MAX_WORKBOOK_BYTES)
    with reading(source.name):
        if _largest_area(package) > MAX_CELLS:
            raise UserError(
                f"{source.name} has a sheet that spans more than the limit of {MAX_CELLS:,} "
                "cells. Delete any stray cell far from the table, or save the sheet as CSV."
            )
        package.seek(0)
        workbook = calamine.CalamineWorkbook.from_filelike(package)
        for about in workbook.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.height:
                    yield about.name, ([_text(cell) for cell in row] for row in sheet.iter_rows())


def _largest_area(package: IO[bytes]) -> int:
    """calamine keeps a sheet's whole rectangle in memory, however few of its cells are filled."""
    with zipfile.ZipFile(package) as archive:
        if "content.xml" in archive.namelist():
            return _open_document_area(_matches(archive, "content.xml", _ODS_PLACE))
        sheets = (n for n in archive.namelist() if "worksheets/" in n and n.endswith(".xml"))
        return max((_excel_area(_matches(archive, n, _EXCEL_CELL)) for n in sheets), default=0)


def _matches(archive: zipfile.ZipFile, name: str, tag: re.Pattern[bytes]) -> Iterator[Any]:
    with archive.open(name) as member:
        rest = b""
        for chunk in iter(partial(member.read, CHUNK), b""):
            whole, _, rest = (rest[-CHUNK:] + chunk).rpartition(b">")
            yield from tag.findall(whole + b">")


def _excel_area(cells: Iterator[tuple[bytes, bytes]]) -> int:
    height, last = 0, (0, b"")
    for column, row in cells:
        height, last = max(height, int(row)), max(last, (len(column), column))
    return height * sum((letter - 64) * 26**place for place, letter in enumerate(last[1][::-1]))


def _open_document_area(tags: Iterator[tuple[bytes, bytes]]) -> int:
    """A row or a cell may stand for any number of them."""
    largest = row = column = width = 0
    for kind, attributes in tags:
        repeated = _REPEATED.search(attributes)
        count = int(repeated[1]) if repeated else 1
        if kind == b"-cell":
            column += count
            if b"value-type" in attributes:
                width = max(width, column)
                largest = max(largest, row * width)
        else:
            row, column, width = (row + count, 0, width) if kind else (0, 0, 0)
    return largest


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell).lower() if isinstance(cell, bool) else str(cell)
