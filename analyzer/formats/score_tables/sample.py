"""A table's first rows, column by column, for guessing what each column means."""

from collections import Counter
from itertools import chain
from typing import Final

from analyzer.formats.score_tables.finding import Found
from analyzer.formats.score_tables.headings import read_heading, summary_of
from analyzer.formats.score_tables.layout import (
    UNCLEAR,
    Column,
    Layout,
    Meaning,
    letter,
)
from analyzer.formats.score_tables.values import (
    is_empty,
    number_of,
    usual_shape,
)
from analyzer.game.names import fold

SAMPLE: Final = 500
WINNING_SCORE: Final = 15
HIGHEST_LIKELY: Final = 40


def _first(cells: list[str]) -> str:
    return next(filter(None, cells))


class Sample:
    """Its `layout` starts with no column read."""

    def __init__(self, table: Found) -> None:
        self.table = table
        rows = [cells for _, cells in table.rows if sum(map(bool, cells)) > (table.row > 0)]
        self.rows = [cells for cells in rows[:SAMPLE] if not summary_of(_first(cells))]
        self.has_total = any(summary_of(_first(cells)) == "total" for cells in rows[:SAMPLE])
        self._values: dict[int, list[str]] = {}
        # A player may join late, so each column's first cells are taken wherever they are.
        for cells in chain(self.rows or rows[:SAMPLE], rows[SAMPLE:]):
            for at, cell in enumerate(cells):
                if cell and not is_empty(cell) and len(self._values.setdefault(at, [])) < SAMPLE:
                    self._values[at].append(cell)
        self.layout = Layout(table.row, self._columns(), table.turned)
        self.headings = {one.index: read_heading(one.heading) for one in self.layout.columns}

    def _columns(self) -> list[Column]:
        headings, seen, columns = dict(enumerate(self.table.headings)), Counter[str](), []
        for at in sorted({*self._values, *(at for at in headings if headings[at])}):
            heading = " ".join(headings.get(at, "").split())[:100]
            label = str(at + 1) if self.table.turned else letter(at)
            seen[key := fold(heading) or f"({label})"] += 1
            key += f" ({seen[key]})" if seen[key] > 1 else ""
            examples = tuple(cell[:40] for cell in self._values.get(at, ())[:3])
            columns.append(Column(at, label, heading, key, examples))
        return columns

    def cells(self, column: Column) -> list[str]:
        return self._values.get(column.index, [])

    def shape(self, column: Column) -> str:
        return usual_shape(self.cells(column))

    def ask(self, column: Column, *options: str | Meaning) -> None:
        column.meaning = UNCLEAR
        column.options = tuple(Meaning(one) if isinstance(one, str) else one for one in options)

    def named(self, column: Column) -> Meaning:
        heading = self.headings[column.index]
        kind = {"place": "place", "winner": "won"}.get(heading.topic, "score")
        name = heading.of if heading.topic not in ("", "holder") else column.heading
        return Meaning("won" if self.shape(column) == "flag" else kind, name)

    def counts_rows(self, column: Column) -> bool:
        numbers = list(map(number_of, self.cells(column)))
        start = int(numbers[0] or 0) if numbers else 2
        return start < 2 and numbers == list(range(start, start + len(numbers)))
