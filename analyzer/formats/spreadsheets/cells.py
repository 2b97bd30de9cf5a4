"""Cells that a spreadsheet must not run, and the rows that all spreadsheet readers give."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

Row = tuple[int, list[str]]  # its number, from 1, and its cells


class Table(NamedTuple):
    name: str  # of a workbook's sheet
    rows: Iterator[Row]  # to be read before the next sheet
    hidden: bool = False


# Apostrophes count as well, so that a text that starts with a guard of its own keeps it.
_FORMULA: Final = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
# What a spreadsheet shows in place of a value, in English and Polish. It would read as a comment.
_NO_VALUE: Final = re.compile(
    r"#(?:[A-ZĄĆĘŁŃÓŚŹŻ/_.0]{3,15}[!?]|N/[AD])|#{5,}|(?:Err|Błąd): ?[0-9]{3}"
)
CELLS_IN_A_ROW: Final = 200
UNCALCULATED: Final = "#UNCALCULATED!"  # stands for a formula that was saved without its result


def lacks_value(cell: str) -> bool:
    return _NO_VALUE.fullmatch(cell) is not None


def guard(text: str) -> str:
    """The text as a cell that no spreadsheet takes for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
