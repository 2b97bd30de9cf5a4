"""Reads the games in a spreadsheet's rows. Problems name the row."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from analyzer.formats.notation.lines import read_line
from analyzer.formats.notation.splitting import split_games
from analyzer.formats.notation.text import gathered
from analyzer.formats.notation.text_game import LINES_PER_ACTION
from analyzer.formats.notation.unread import Unread
from analyzer.formats.notation.vocabulary import opens_with_verb
from analyzer.formats.reading import Answered, Piece, Reading, past_limit
from analyzer.formats.score_tables.finding import LOOKED_AT, is_score_table, tidied
from analyzer.formats.score_tables.reader import held_rows, is_about_games, table_pieces
from analyzer.formats.sources import Choices
from analyzer.formats.spreadsheets.cells import CELLS_IN_A_ROW, Row, Table
from analyzer.formats.spreadsheets.game_rows import NO_PLAYERS, NO_VALUE, RowReader
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal
from analyzer.words import say

_GUIDE_SHEETS = ("How to fill it in", "Jak wypełnić")  # of our blank workbooks
_BLOCK = 20_000  # characters of notation that go to the splitter at a time
_NAMED = 20  # sheets that were not read


def spreadsheet_pieces(
    tables: Iterable[Table], file: str, limits: Limits, choices: Choices
) -> Iterator[Piece]:
    book = _Book(file, limits, choices)
    yield from gathered(book.logs(tables), file, limits, choices.dates)
    yield from book.score_tables


class _Book:
    """A sheet of notes or charts beside the games is only a warning."""

    def __init__(self, file: str, limits: Limits, choices: Choices) -> None:
        self._file, self._limits, self._choices = file, limits, choices
        self.score_tables: list[Piece] = []  # known once `logs` has ended
        # For each sheet with no game, what to say should there be none in any other.
        self._gameless: list[tuple[str, Unread | list[Piece]]] = []
        self._hidden: list[str] = []
        self._cells = 0

    def logs(self, tables: Iterable[Table]) -> Iterator[Unread]:
        last: Unread | None = None
        for index, (name, rows, hidden) in enumerate(tables):
            if hidden:
                self._hidden += [name] if len(self._hidden) < _NAMED else []
            for unread in () if hidden or name in _GUIDE_SHEETS else self._sheet(name, rows, index):
                if last is not None:
                    yield last
                last = unread
        if last is None and not self.score_tables:
            last = self._best_refusal()
        notes = [
            Problem(
                "warning",
                None,
                "sheet-hidden",
                say('The sheet "{name}" is hidden, so it was not read.', name=name),
            )
            for name in self._hidden
        ]
        for name, _ in self._gameless[:_NAMED]:
            message = say(
                'The sheet "{name}" has no `players` row and no table of games, '
                "so it was not read.",
                name=name,
            )
            notes.append(Problem("warning", None, "sheet-not-read", message))
        if last is not None:
            yield last._replace(problems=[*last.problems, *notes])
        elif notes:
            self.score_tables.append(Answered([Reading(self._file, None, notes, skipped=True)]))

    def _sheet(self, name: str, rows: Iterator[Row], index: int) -> Iterator[Unread]:
        start = list(islice((row for row in rows if any(row[1])), LOOKED_AT))
        rows = chain(start, rows)
        if is_score_table(list(tidied((number, cells[:1_000]) for number, cells in start))):
            file = f"{self._file} [{name}]" if index else self._file
            held, self._cells = held_rows(tidied(rows), self._cells)
            pieces = list(table_pieces(held, file, self._limits, self._choices))
            if is_about_games(held, self._choices):
                self.score_tables += pieces
            elif pieces:
                self._gameless.append((name, pieces))
            return
        for found in _games(rows, self._limits):
            unread = found._replace(sheet=name) if index else found
            # An error among a sheet's sums does not make it a game.
            faulty = any(problem.code != NO_VALUE for problem in unread.problems)
            if faulty or _may_be_a_game(unread.game.text):
                yield unread
            elif unread.game.text.strip() and len(self._gameless) < _NAMED:
                self._gameless.append((name, unread))

    def _best_refusal(self) -> Unread | None:
        """With no clear game anywhere, the tables are read, or else the sheet nearest to a log."""
        if not self._gameless:
            message = say("This spreadsheet is empty. Fill it in, or choose another.")
            if self._hidden:
                message = say(
                    'The visible sheets are empty. If the games are in "{name}", show that sheet '
                    "and save the file again.",
                    name=self._hidden[0],
                )
            raise Refusal("empty-file", message)
        logs = [(name, one) for name, one in self._gameless if isinstance(one, Unread)]
        for _, one in self._gameless:
            self.score_tables += [] if isinstance(one, Unread) else one
        self._gameless = list(logs) if self.score_tables else []
        if self.score_tables:
            return None
        return max((one for _, one in logs), key=lambda one: bool(one.no_players))


def _may_be_a_game(text: str) -> bool:
    lines = (read_line(line[:1_000]) for line in text.split("\n", 10_000))
    return any(
        line.kind in ("players", "sectors", "end") or (line.key and opens_with_verb(line.value))
        for line in lines
    )


def _games(rows: Iterator[Row], limits: Limits) -> Iterator[Unread]:
    waiting: deque[tuple[int, Problem | None]] = deque()  # for each line not yet in a game
    next_line = 1
    for game in split_games(_blocks(rows, waiting, limits), limits):
        count = game.text.count("\n") + (not game.whole)
        skipped = min(game.first_line - next_line, len(waiting))
        taken = [waiting.popleft() for _ in range(min(skipped + count, len(waiting)))][skipped:]
        next_line += skipped + len(taken)
        numbers = [number for number, _ in taken] or [1]
        faults = [fault for _, fault in dict.fromkeys(taken) if fault is not None]
        misplaced = next((fault for fault in faults if fault.code == NO_PLAYERS), None)
        faults = [fault for fault in faults if fault.code != NO_PLAYERS]
        padding = [numbers[-1]] * (count + 1 - len(numbers))
        yield Unread(game, list(chain(numbers, padding)), faults[:100], no_players=misplaced)


def _blocks(
    rows: Iterator[Row], waiting: deque[tuple[int, Problem | None]], limits: Limits
) -> Iterator[str]:
    reader, block, size, previous = RowReader(), [], 0, 0
    work = 0  # the cells read since a game last ended
    for number, cells in rows:
        filled = len(cells) - cells.count("")
        if not filled:
            continue
        if number > previous + 1:
            block.append("\n")
            waiting.append((number - 1, None))
        previous, fault = number, None
        try:
            if max(map(len, cells)) > limits.line_characters:
                raise past_limit(say("A cell in this row"), "line_characters", limits)
            if filled > CELLS_IN_A_ROW:
                message = say(
                    "This row has over {most} filled cells. Use more rows.", most=CELLS_IN_A_ROW
                )
                raise Refusal("row-too-wide", message)
            work += filled
            lost = reader.lost_value(cells)
            lines = reader.lines(cells)
            if lost:
                lines, fault = lines or ["#"], lost.at(number)
            elif reader.doubt:
                fault = Problem("warning", number, "empty-rounds", reader.doubt)
            elif misplaced := reader.misplaced_players(cells):
                fault = misplaced.at(number)
        except Refusal as refusal:
            lines, fault = ["#"], refusal.at(number)
        for line in lines:
            block.append(f"{line}\n")
            waiting.append((number, fault))
            size += len(line) + 1 + filled
        if max(work, len(waiting)) > 2 * LINES_PER_ACTION * limits.game_actions + _BLOCK:
            raise past_limit(
                say("The game that reaches row {row}", row=number), "game_actions", limits
            )
        if size > _BLOCK:
            before = len(waiting)
            yield "".join(block)
            block, size, work = [], 0, work if len(waiting) == before else 0
    yield "".join(block)
