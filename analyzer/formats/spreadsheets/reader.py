"""Reads the games in a spreadsheet's rows. Problems name the row."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from analyzer.formats.notation.lines import read_line
from analyzer.formats.notation.splitting import split_games
from analyzer.formats.notation.text import TextPiece, Unread, gathered
from analyzer.formats.notation.text_game import LINES_PER_ACTION
from analyzer.formats.notation.vocabulary import opens_with_verb
from analyzer.formats.reading import past_limit
from analyzer.formats.spreadsheets.cells import Row, Table
from analyzer.formats.spreadsheets.game_rows import NO_PLAYERS, NO_VALUE, RowReader
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal
from analyzer.words import say

GUIDE_SHEET = "How to fill it in"
_BLOCK = 20_000  # characters of notation that go to the splitter at a time
_CELLS_IN_A_ROW = 200


def spreadsheet_pieces(tables: Iterable[Table], file: str, limits: Limits) -> Iterator[TextPiece]:
    return gathered(_games_of_sheets(tables, limits), file, limits)


def _games_of_sheets(tables: Iterable[Table], limits: Limits) -> Iterator[Unread]:
    """A sheet of notes or charts beside the games is only a warning, on the last game."""
    last: Unread | None = None
    gameless: list[tuple[str, Unread]] = []
    hidden: list[str] = []
    for index, (name, rows, is_hidden) in enumerate(tables):
        if is_hidden:
            hidden += [name] if len(hidden) < 20 else []
            continue
        for found in _games(rows, limits) if name != GUIDE_SHEET else ():
            unread = found._replace(sheet=name) if index else found
            # An error among a sheet's sums does not make it a game.
            faulty = any(problem.code != NO_VALUE for problem in unread.problems)
            if faulty or _may_be_a_game(unread.game.text):
                if last is not None:
                    yield last
                last = unread
            elif unread.game.text.strip() and len(gameless) < 20:
                gameless.append((name, unread))
    unread_sheets = [
        Problem(
            "warning",
            None,
            "sheet-hidden",
            say('The sheet "{name}" is hidden, so it was not read.', name=name),
        )
        for name in hidden
    ]
    if last is not None:
        for name, _ in gameless:
            message = say('The sheet "{name}" has no `players` row, so it was not read.', name=name)
            unread_sheets.append(Problem("warning", None, "sheet-not-read", message))
    elif gameless:
        last = next((one for _, one in gameless if one.no_players), gameless[0][1])
    elif hidden:
        message = say(
            'The visible sheets are empty. If the games are in "{name}", show that sheet '
            "and save the file again.",
            name=hidden[0],
        )
        raise Refusal("empty-file", message)
    else:
        raise Refusal(
            "empty-file", say("This spreadsheet is empty. Fill it in, or choose another.")
        )
    yield last._replace(problems=[*last.problems, *unread_sheets])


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
                raise past_limit("A cell in this row", "line_characters", limits)
            if filled > _CELLS_IN_A_ROW:
                message = f"This row has over {_CELLS_IN_A_ROW} filled cells. Use more rows."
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
            raise past_limit(f"The game that reaches row {number}", "game_actions", limits)
        if size > _BLOCK:
            before = len(waiting)
            yield "".join(block)
            block, size, work = [], 0, work if len(waiting) == before else 0
    yield "".join(block)
