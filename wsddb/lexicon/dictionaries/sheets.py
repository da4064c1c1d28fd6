"""A dictionary as a table: a row for each sense, or several rows to give it several examples."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wsddb.errors import UserError, import_extra
from wsddb.ingest.records import Records, records_of
from wsddb.lexicon.dictionaries.meanings import Example, Meaning, spelling, tidy, word_class

_DESCRIPTIONS = "definition", "name", "parent", "grammar", "register"
_COLUMNS = {  # and their widths
    "word": 14, "pos": 7, "sense": 14, "parent": 14, "name": 22, "definition": 50, "grammar": 12,
    "register": 12, "frequency": 10, "share": 8, "collocations": 40, "example": 70, "title": 24,
    "author": 18, "date": 10,
}  # fmt: skip


def read(table: Records, encoding: str) -> Iterator[Meaning]:
    name = os.fspath(table) if isinstance(table, str | os.PathLike) else "the table"
    found: dict[tuple[str, str, str], Meaning] = {}
    sizes: dict[tuple[str, str], int] = {}
    for number, record in enumerate(records_of(table, ["word", "definition"], encoding), 1):
        row = {key: tidy(str(cell)) for key, cell in record.items() if cell is not None}
        if not row.get("word"):
            raise UserError(f"Row {number} of {name} has no `word`. Fill it in on every row.")
        word, pos = spelling(row["word"] or ""), word_class(row.get("pos"))
        sizes[word, pos] = sizes.get((word, pos), 0) + 1
        for column in "sense", "parent":  # A spreadsheet may have made 1 into 1.0.
            row[column] = re.sub(r"^(\d+)\.0$", r"\1", row.get(column) or "") or None
        id = row["sense"] or str(sizes[word, pos])
        described = {part: cell for part in _DESCRIPTIONS if (cell := row.get(part))}
        earlier = found.get((word, pos, id), Meaning(word, pos, id, None))
        if earlier.definition not in (None, described.get("definition", earlier.definition)):
            raise UserError(f"Row {number} of {name}: `{word}` has two senses called `{id}`.")
        examples = [*earlier.examples, *(Example(text) for text in [row.get("example")] if text)]
        found[word, pos, id] = earlier._replace(examples=examples, **described)  # type: ignore[arg-type]
    return iter(found.values())


def write(meanings: Sequence[Meaning], language: str, file: Path) -> None:
    options = {"strings_to_formulas": False, "strings_to_urls": False}  # Text stays text.
    with import_extra("xlsxwriter", "documents").Workbook(file, options) as book:
        sheet, number = book.add_worksheet("Entries"), 0
        wrapped = {"text_wrap": True, "valign": "top"}
        for column, (name, width) in enumerate(_COLUMNS.items()):
            shown = {"share": "0.0%", "frequency": "#,##0"}.get(name, "@")
            sheet.set_column(
                column, column, width, book.add_format(wrapped | {"num_format": shown})
            )
        sheet.write_row(0, 0, _COLUMNS, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for own in meanings:
            described = [own.parent, own.name, own.definition, own.grammar, own.register]
            described += [own.frequency, own.share, own.collocations_line]  # type: ignore[list-item]
            for example in own.examples or [Example("")]:
                cells = [own.word, own.pos, own.id, *described, example.text, *example[2:]]
                number += 1
                for column, cell in enumerate(cells):
                    if cell is not None and cell != "":
                        put = sheet.write_string if isinstance(cell, str) else sheet.write_number
                        put(number, column, cell)
                described = [None] * len(described)
