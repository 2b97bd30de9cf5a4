"""Which of a table's rows make a game, and which are no game at all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from analyzer.formats.file_dates import date_in
from analyzer.formats.score_tables.finding import Found
from analyzer.formats.score_tables.guessing import is_tortuga
from analyzer.formats.score_tables.headings import read_heading, summary_of
from analyzer.formats.score_tables.layout import SEATING, Column, Layout
from analyzer.formats.score_tables.values import is_empty, number_of, shape_of
from analyzer.formats.spreadsheets.cells import Row
from analyzer.game.names import fold
from analyzer.words import say


@dataclass
class Game:
    rows: list[Row] = field(default_factory=list)
    dated_by: tuple[int, str] = (0, "")  # the row above it that has a date, and that date


class NoGame(NamedTuple):
    row: Row
    code: str
    reason: str


def cell_of(row: Row, column: Column) -> str:
    cells = row[1]
    return cells[column.index] if column.index < len(cells) else ""


def games_of(table: Found, layout: Layout) -> list[Game | NoGame]:
    """In the order of their first rows."""
    sorted_out = list(_sort_out(table, layout))
    rest = [one for one in sorted_out if isinstance(one, NoGame)]
    games = [one for one in sorted_out if isinstance(one, Game)]
    if layout.of_kind("part"):
        label = layout.of_kind("part")[0]
        games = _pads(games, label)
        if games[1:] and all(summary_of(cell_of(row, label)) for row in games[-1].rows):
            rest += [_summary(row) for row in games.pop().rows]  # of all the pads above it
    elif layout.row_a_player:
        games = _joined(games, layout)
    # A row that is only the date of the games below it is read, not skipped.
    used = {game.dated_by for game in games if not _key(game.rows[0], layout, "date")}
    rest = [one for one in rest if (one.row[0], "".join(one.row[1])) not in used]
    return sorted([*games, *rest], key=lambda it: it.rows[0] if isinstance(it, Game) else it.row)


def _sort_out(table: Found, layout: Layout) -> Iterator[Game | NoGame]:
    """Each row as a game of its own, or as the reason why it is none."""
    dated_by, judge = (0, ""), _Judge(layout)
    names_the_game = is_other = False
    for at, row in enumerate([*table.titles, *table.rows]):
        if at < len(table.titles) or judge.is_title(row):
            text = " ".join(filter(None, row[1]))
            if day := date_in(text):
                dated_by, names_the_game = (row[0], day), names_the_game or is_tortuga(text)
                has_words = any(map(str.isalpha, text.replace(day, "")))
                is_other = names_the_game and has_words and not is_tortuga(text)
            if not text.isdigit():  # as in a row that was numbered ahead, and is still empty
                yield NoGame(row, "title-row", say("This row is a title or a remark, not a game."))
        elif is_other and not layout.row:
            reason = say(
                "An earlier title names Tortuga, and the one above this game does not. If it is a "
                "game of Tortuga 2199, say so in its title."
            )
            yield NoGame(row, "other-game", reason)
        else:
            yield judge.no_game(row) or Game([row], dated_by)


class _Judge:
    """Takes a table's rows in order."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._people, self._scores = layout.seating + layout.named, layout.of_kind("score")
        self._labels = layout.of_kind("date", "number", "game", "winner", *SEATING)
        self._results = self._people + layout.of_kind("score", "winner", "part")
        self._sums = [0.0] * len(self._scores)
        self._games = 0

    def is_title(self, row: Row) -> bool:
        if not self._layout.row:  # a line of plain text with a slip in it is still a game's
            return len(re.findall(r"[^\W\d_]\W{0,3}[0-9]{1,3}\b|,", row[1][1])) < 2
        cells = list(filter(None, row[1]))
        if len(cells) > 1:
            return False
        if not any(cell_of(row, one) for one in self._people):
            return True
        shape = shape_of(cells[0])
        is_name = self._layout.row_a_player and shape == "text" and len(cells[0].split()) < 3
        return not (is_name or shape in ("scored", "number"))

    def no_game(self, row: Row) -> NoGame | None:
        layout = self._layout
        if layout.of_kind("part"):
            return None
        scores = [number_of(cell_of(row, one)) or 0.0 for one in self._scores]
        labels = [next(filter(None, row[1])), *(cell_of(row, one) for one in self._labels)]
        if any(map(summary_of, labels)) or self._sums_up(row, scores):
            return _summary(row)
        if (game := _key(row, layout, "game")) and not is_tortuga(game) and not layout.row_a_player:
            return NoGame(row, "other-game", say("This row is of another game, not Tortuga 2199."))
        if all(is_empty(cell_of(row, one)) for one in self._results):
            return NoGame(row, "empty-row", say("This row has no player and no score."))
        self._sums = [one + other for one, other in zip(self._sums, scores, strict=True)]
        self._games += 1
        return None

    def _sums_up(self, row: Row, scores: list[float]) -> bool:
        """A row of sums or averages may have no label at all."""
        unlabelled = not any(cell_of(row, one) for one in self._labels)
        are_means = bool(self._labels) and any(score % 1 for score in scores)
        return (
            unlabelled and self._games > 1 and any(scores) and (scores == self._sums or are_means)
        )


def _summary(row: Row) -> NoGame:
    return NoGame(row, "summary-row", say("This row is a total or an average, not a game."))


def _key(row: Row, layout: Layout, *kinds: str) -> str:
    cells = (cell_of(row, column) for column in layout.of_kind(*kinds))
    return "\n".join(fold(cell).removesuffix(".0") for cell in cells if not is_empty(cell))


def _pads(rows: list[Game], label: Column) -> list[Game]:
    """A pad ends with its total, and with what says who won."""
    pads, closed = list[Game](), True
    for one in rows:
        text = cell_of(one.rows[0], label)
        trails = (
            read_heading(text).topic in ("winner", "place", "note") or summary_of(text) == "other"
        )
        if not pads or (closed and not trails):
            pads.append(Game([], one.dated_by))
            closed = False
        pads[-1].rows += one.rows
        closed = closed or summary_of(text) == "total"
    return pads


def _joined(players: list[Game], layout: Layout) -> list[Game]:
    """Rows of one player each, joined by their game's number, or by dates and empty rows."""
    rows = [one.rows[0] for one in players]
    numbering = [one for one in layout.of_kind("number") if not _counts_rows(rows, one)]
    marks = [[_key(row, layout, kind) for kind in ("date", "time", "game")] for row in rows]
    steps = [below[0] - above[0] for above, below in pairwise(rows)]
    usual_step = min(steps, default=1)
    # With a date in every row and no empty row, the rows may have been sorted in any way.
    by_marks = all(one[0] for one in marks) and max(steps, default=1) == usual_step
    nightly = bool(numbering) and _numbers_restart(rows, numbering, layout)
    games: dict[object, Game] = {}
    key: object = None
    night = ""
    for at, (row, player) in enumerate(zip(rows, players, strict=True)):
        number = tuple(fold(cell_of(row, one)).removesuffix(".0") for one in numbering)
        night = marks[at][0] or night
        # A cell that is filled once a game starts a game, even if the last one had the same.
        moved_on = any(
            new and new != old for new, old in zip(marks[at], marks[at - 1], strict=True)
        )
        if any(number):
            key = (night, player.dated_by) if nightly else (), number
        elif not at or moved_on or steps[at - 1] > usual_step:
            key = tuple(marks[at]) if by_marks else at
        # Where the numbers start again each night, its date may be filled only for the first game.
        dated_by = (row[0], night) if nightly and night else player.dated_by
        games.setdefault(key, Game([], dated_by)).rows.append(row)
    if numbering:
        return list(games.values())
    return [part for game in games.values() for part in _rematches(game, layout)]


def _counts_rows(rows: list[Row], column: Column) -> bool:
    cells = [cell_of(row, column) for row in rows]
    return all(cells) and len(set(cells)) == len(cells)


def _numbers_restart(rows: list[Row], numbering: list[Column], layout: Layout) -> bool:
    """Whether each night has its own game 1."""
    seen, number = set[tuple[object, str]](), tuple[str, ...]()
    for row in rows:
        cells = tuple(cell_of(row, one) for one in numbering)
        number = cells if any(cells) else number
        seat = number, _key(row, layout, *SEATING)
        if seat in seen:
            return True
        seen.add(seat)
    return False


def _rematches(game: Game, layout: Layout) -> list[Game]:
    """Games that follow with no empty row between can be told apart if the same people play."""
    names = [_key(row, layout, *SEATING) for row in game.rows]
    size = len(set(names))
    starts = range(0, len(names), size)
    if size < 2 or any(len(set(names[at : at + size])) < size for at in starts):
        return [game]
    if any(below[0] - above[0] > 2 for above, below in pairwise(game.rows)):
        return [game]  # they were sorted, so nothing says which row is of which game
    return [Game(game.rows[at : at + size], game.dated_by) for at in starts]
