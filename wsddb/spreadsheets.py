"""Keep text from becoming a formula in a spreadsheet, with an apostrophe that can be taken off."""

import re

# A sign before a plain number, or alone, is harmless. DuckDB reads this pattern too.
FORMULA = r"'*([=@\t\r]|[+-][\d.,]*[^\d.,])"
_FORMULA = re.compile(FORMULA)


def guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
