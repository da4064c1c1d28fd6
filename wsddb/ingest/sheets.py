"""Excel and OpenDocument workbooks, by calamine."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from wsddb.errors import UserError, import_extra
from wsddb.ingest.sources import CHUNK, Source, reading

MAX_WORKBOOK_BYTES = 512 << 20  # unpacked
MAX_CELLS = 20_000_000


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
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.height:
                    yield about.name, ([_text(cell) for cell in row] for row in sheet.iter_rows())


def _largest_area(package: IO[bytes]) -> int:
    """calamine keeps a sheet's whole rectangle in memory, however few of its cells are filled."""
    largest = 0
    with zipfile.ZipFile(package) as archive:
        for name in archive.namelist():
            rows, columns = 0, {b"A"}
            if "worksheets/" in name and name.endswith(".xml"):
                with archive.open(name) as sheet:
                    for chunk in iter(partial(sheet.read, CHUNK), b""):
                        filled = re.findall(rb' r="([A-Z]{1,3})(\d+)"[^>/]*>', chunk)
                        columns.update(column for column, _ in filled)
                        rows = max(rows, int(filled[-1][1])) if filled else rows
            last = max(columns, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
            largest = max(largest, rows * width)
    return largest


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell).lower() if isinstance(cell, bool) else str(cell)
