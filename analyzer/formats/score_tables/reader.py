"""Reads the score tables of a sheet. Every row ends as a game, a refusal or a reason to skip it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from analyzer.formats.file_dates import (
    date_in,
    date_question,
    is_ambiguous,
    orders_shown,
    settled_order,
)
from analyzer.formats.notation.text import checked
from analyzer.formats.reading import Answered, Piece, Reading, past_limit
from analyzer.formats.score_tables.describing import columns_called, layout_of, questions
from analyzer.formats.score_tables.finding import LOOKED_AT, Found, tables_in
from analyzer.formats.score_tables.games import TableGame
from analyzer.formats.score_tables.grouping import Game, NoGame, cell_of, games_of
from analyzer.formats.score_tables.guessing import is_tortuga
from analyzer.formats.score_tables.headings import read_heading
from analyzer.formats.score_tables.layout import Column, Layout
from analyzer.formats.score_tables.people import BadCell, filled
from analyzer.formats.score_tables.values import with_year
from analyzer.formats.sources import Choices
from analyzer.formats.spreadsheets.cells import CELLS_IN_A_ROW, Row
from analyzer.game.names import fold
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal, Severity
from analyzer.words import joined, say

UNCLEAR_COLUMNS: Final = "unclear-columns"

# A game's rows may lie anywhere in a table, so all of it is held at once.
MOST_CELLS: Final = 2_000_000
_YEAR: Final = re.compile(r"\b20[0-9]{2}(?:[/–-][0-9]{2})?\b")
_ROW_CELLS: Final = 10  # what a row costs beside its cells
_GAMES_IN_A_PIECE: Final = 300


@dataclass
class TablePiece:
    file: str
    limits: Limits
    layout: Layout
    items: list[Game | NoGame]
    size: int

    def read(self) -> Iterator[Reading]:
        for item in self.items:
            reading = self._read(item) if isinstance(item, Game) else self._skip(item)
            reading.table = self.layout
            if self.layout.turned:  # its rows are the file's columns
                reading.problems = [replace(one, line=None) for one in reading.problems]
            yield reading

    def _skip(self, item: NoGame) -> Reading:
        return _about_rows(self.file, [item.row], "warning", item.code, item.reason)

    def _read(self, game: Game) -> Reading:
        first = game.rows[0]
        if any(not is_tortuga(one.text) for one in filled(game.rows, self.layout.of_kind("game"))):
            reason = say("These rows are of another game, not Tortuga 2199.")
            return self._skip(NoGame(first, "other-game", reason))
        for number, cells in game.rows:
            if max(map(len, cells)) > self.limits.line_characters:
                fault = past_limit(say("A cell in this row"), "line_characters", self.limits)
                return Reading(self.file, None, [fault.at(number)], rows=[number])
        reader = TableGame(self.layout, game)
        try:
            reading = checked(reader.read(), self.file, first[0], self.limits)
        except BadCell as fault:
            return self._refuse(game, fault)
        reading.problems += reader.warnings
        reading.rows = [first[0]] * (reading.source.count("\n") + 1)
        return reading

    def _refuse(self, game: Game, fault: BadCell) -> Reading:
        cell, message = fault.cell, fault.refusal.message
        if cell:
            place = self.layout.cell(cell.row, cell.column)
            if not self.layout.row:  # lines of plain text have no cells
                opening = ""
            elif cell.text:
                opening = say('Cell {cell} has "{text}".', cell=place, text=cell.text[:40])
            else:
                opening = say("Cell {cell} is empty.", cell=place)
            message = joined([opening, message])
        rows = [row for row in game.rows if not cell or row[0] == cell.row]
        return _about_rows(self.file, rows, "error", fault.refusal.code, message)


def table_pieces(rows: list[Row], file: str, limits: Limits, choices: Choices) -> Iterator[Piece]:
    tables = list(tables_in(rows))
    layouts = [layout_of(table, choices) if table.headings else None for table in tables]
    for table, layout in zip(tables, layouts, strict=True):
        _add_the_year(table, layout.of_kind("date") if layout else [])
    dates = [
        _dates(table, layout) if layout else []
        for table, layout in zip(tables, layouts, strict=True)
    ]
    shown = orders_shown(day for days in dates for _, day in days)
    for table, layout, days in zip(tables, layouts, dates, strict=True):
        if layout is None:
            message = say(
                "This table has no row of headings, so nothing says whose scores these are. Put a "
                "row of names above it, such as: Date, Iga, Radek."
            )
            yield Answered([_about_rows(file, table.rows[:1], "error", "no-headings", message)])
            continue
        doubtful = next(((row, day) for row, day in days if is_ambiguous(day)), None)
        layout.dates = settled_order(shown, choices.dates, layout.dates) if doubtful else ""
        layout.dates_asked = bool(doubtful) and len(shown) != 1
        if whole := _about_the_whole(table, layout, doubtful, file, choices):
            whole.table = layout
            yield Answered([whole])
            continue
        items = games_of(table, layout)
        for at in range(0, len(items), _GAMES_IN_A_PIECE):
            some = items[at : at + _GAMES_IN_A_PIECE]
            yield TablePiece(file, limits, layout, some, 300 * len(some))


def is_about_games(rows: list[Row], choices: Choices) -> bool:
    """Whether a workbook's sheet is more than sums or notes that stand beside the games."""
    cells = [cell for _, cells in rows[:LOOKED_AT] for cell in cells if 0 < len(cell) < 50]
    topics = {read_heading(cell).topic for cell in cells}
    told = any(set(one.keys) <= set(map(fold, cells)) for one in choices.tables)
    is_pad = "total" in topics and len(rows) > 2 and max(len(cells) for _, cells in rows) > 2
    is_list = topics & {"date", "winner"} or ("player" in topics and topics & {"game", "number"})
    return len(rows) > 1 and bool(told or is_pad or is_list or any(map(date_in, cells)))


def held_rows(rows: Iterable[Row], size: int) -> tuple[list[Row], int]:
    """`size` is how many cells the file's earlier sheets came to, and is given back with these."""
    held = []
    for number, cells in rows:
        size += _ROW_CELLS + len(cells) + sum(map(len, cells)) // 50
        if size > MOST_CELLS:
            message = say(
                "This table is too large: it passes the limit in row {row:,}. Split it.", row=number
            )
            raise Refusal("table-too-large", message)
        if len(cells) > CELLS_IN_A_ROW:
            message = say(
                "Row {row} reaches past column {most}. Move its cells to the left, or delete them.",
                row=number,
                most=CELLS_IN_A_ROW,
            )
            raise Refusal("row-too-wide", message)
        held.append((number, cells))
    return held, size


def _add_the_year(table: Found, columns: list[Column]) -> None:
    """Titles that name one year give it to dates that have none. `2025/26` names two."""
    titles = " ".join(cell[:200] for _, cells in table.titles for cell in cells)
    if not table.row:  # among lines of plain text, titles stand anywhere
        titles = " ".join(cells[1][:200] for _, cells in table.rows)
    years = set(_YEAR.findall(titles))
    if len(years) != 1 or not (year := years.pop()).isdigit():
        return
    for row in table.rows:
        for column in columns:
            if whole := with_year(cell_of(row, column), year):
                row[1][column.index] = whole


def _dates(table: Found, layout: Layout) -> list[tuple[int, str]]:
    """Each cell that may give a game its date, with its row."""
    labels = layout.of_kind("part")
    found = [(cell.row, cell.text) for cell in filled(table.rows, layout.of_kind("date"))]
    loose = [
        row
        for row in table.rows
        if sum(map(bool, row[1])) == 1
        or any(read_heading(cell_of(row, one)).topic == "date" for one in labels)
    ]
    if not found or len(found) < len(table.rows) / 2 or layout.row == 0:
        found += [
            (number, day)
            for number, cells in table.titles + loose
            if (day := date_in(" ".join(cells)))
        ]
    return found


def _about_the_whole(
    table: Found, layout: Layout, doubtful: tuple[int, str] | None, file: str, choices: Choices
) -> Reading | None:
    """Why none of a table's rows can be read yet."""
    top = [(table.row or table.rows[0][0], table.headings)]
    topics = {read_heading(one.heading).topic for one in layout.columns}
    if all("".join(cells).isdigit() and sum(map(bool, cells)) == 1 for _, cells in table.rows):
        message = say("This table has headings and no game yet. Fill in a row for each game.")
        return _about_rows(file, top, "error", "empty-file", message)
    if "standing" in topics and layout.row_a_player and not layout.of_kind("date", "number"):
        message = say("This table sums up each player's games, so it holds no game itself.")
        return _about_rows(file, top, "warning", "summary-row", message)
    if asked := list(questions(layout)):
        message = joined([*asked, say("Say what the columns mean, or change their headings.")])
        return _about_rows(file, top, "error", UNCLEAR_COLUMNS, message)
    if strays := [name for name, _ in choices.columns if not columns_called(name, layout)]:
        message = say('This table has no column "{name}".', name=strays[0][:40])
        return _about_rows(file, top, "error", UNCLEAR_COLUMNS, message)
    if doubtful and not layout.dates:
        question = date_question(doubtful[1])
        row = [one for one in table.titles + table.rows if one[0] == doubtful[0]]
        return _about_rows(file, row, "error", question.code, question.message)
    return None


def _about_rows(file: str, rows: list[Row], severity: Severity, code: str, message: str) -> Reading:
    """A refusal, or with a warning a skip, whose source shows the rows."""
    lines = [
        " · ".join(" ".join(cell.split())[:100] for cell in cells if cell) for _, cells in rows[:6]
    ]
    return Reading(
        file,
        None,
        [Problem(severity, rows[0][0], code, message)],
        "\n".join(lines),
        skipped=severity == "warning",
        rows=[number for number, _ in rows[:6]],
    )
