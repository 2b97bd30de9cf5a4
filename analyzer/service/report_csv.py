"""A statistics report as CSV: one row for each figure, each with the label of its games."""

import csv
import io
from collections.abc import Iterator
from typing import Final

from analyzer.formats.spreadsheets.cells import guard
from analyzer.stats.reports.parts import MISSING, Report
from analyzer.stats.topics import AnyAnswer

COLUMNS: Final = ("section", "row", "figure", "value", "low", "high", "games", "origin", "label")


def figures_csv(answer: AnyAnswer) -> bytes:
    """Rates and effects are fractions. The BOM makes a spreadsheet read names as UTF-8."""
    scope = answer.result.scope
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in [("Answer", answer.report.title, "", answer.report.answer), *_rows(answer.report)]:
        cells = [*row, *[None] * (7 - len(row)), scope.origin, scope.label]
        writer.writerow([_written(cell) for cell in cells])
    return text.getvalue().encode("utf-8-sig")


def _rows(report: Report) -> Iterator[tuple[object, ...]]:
    for section in report.sections:
        for first, *cells in section.rows:
            for column, cell in zip(section.columns[1:], cells, strict=True):
                value = cell.text if cell.value is None else cell.value
                if value != MISSING:
                    yield section.title, first.text, column, value, cell.low, cell.high, cell.games


def _written(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").removesuffix(".")
    return guard(cell) if isinstance(cell, str) else cell
