"""Keep text from becoming a formula in a spreadsheet, with an apostrophe that can be taken off."""

import re

_FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-](?![\d.,]*$))")


def guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
