"""Turns a spreadsheet's rows, in either layout, into the lines of the text notation."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Final

from analyzer.formats.notation.lines import BARE, NAMED, read_line
from analyzer.formats.notation.naming import Roster, find_sector, is_setup_key
from analyzer.formats.notation.quoting import (
    ANY_QUOTE,
    is_quoted,
    items,
    name_of,
    protect,
    quote,
    tidy,
)
from analyzer.formats.notation.vocabulary import (
    AND_WORDS,
    KEYS,
    NOBODY_WORDS,
    NOTHING_WORDS,
    opens_with_verb,
)
from analyzer.formats.spreadsheets.cells import UNCALCULATED, lacks_value
from analyzer.game.names import fold
from analyzer.problems import Refusal
from analyzer.words import say

Cells = dict[int, str]  # the cells that hold something, by column

NO_VALUE: Final = "cell-without-value"
NO_PLAYERS: Final = "no-players"

_NUMBER: Final = re.compile(r"[-+−–]?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?|\?")
_ROUND_CELL: Final = re.compile(r"(?i)(?:round|runda|r)? ?([0-9]{1,9})(?:[.,]0*)?:?")
_SERIAL_DATE: Final = re.compile(r"([3-7][0-9]{4})(?:[.,][0-9]+)?")
_FINAL_SCORE: Final = ("final score", "wynik koncowy")
_NOBODY_HOLDS: Final = ("nobody holds", "niczyje")
_DASH: Final = ("-", "–", "—")
_NO_SECTOR: Final = (*_DASH, *NOTHING_WORDS, "0", "?")
_BETWEEN_SECTORS: Final = re.compile(rf";| (?:{'|'.join(AND_WORDS)}|&|\+) ")
_TICKS: Final = ("x", "yes", "tak", "true", "1", "✓", "✔", "*")
_REMARKS: Final = ("note", "notes", "comment", "comments", "remarks", "uwagi", "notatki")
_KEY_LABELS: Final = ("key", "field", "klucz", "pole", "player", "gracz", "who", "kto")
_VALUE_LABELS: Final = ("value", "action", "actions", "turn", "wartosc", "akcja", "akcje")


class RowReader:
    """Takes a sheet's rows in order. It knows the columns of the game that it is in."""

    def __init__(self) -> None:
        self._roster = Roster(())
        self._listed: list[str] = []  # the players as typed, if one cell held them all
        self._columns: dict[int, str] = {}  # the name above each column, as the notation has it
        self._round_column: int | None = None  # in a grid
        self._remark_columns: set[int] = set()
        self._ended = True
        self._has_turns = False
        self._empty_round = ""  # the number of the last round in a grid, if it has no turn
        self.doubt = ""  # what there is to warn of in the last row read

    def lost_value(self, row: list[str]) -> Refusal | None:
        """The fault of a row in which the spreadsheet shows an error such as `#REF!`."""
        for at, cell in enumerate(row):
            if not lacks_value(cell) or at in self._remark_columns:
                continue
            if cell != UNCALCULATED:
                message = say(
                    'A cell in this row shows "{text}" and not its value. Type it in.',
                    text=cell[:20],
                )
                return Refusal(NO_VALUE, message)
            # The blank sheet copies the names into its `round` row, which can do without them.
            if KEYS.get(fold(next(filter(None, row)))) != "round":
                return Refusal(
                    NO_VALUE,
                    say(
                        "A formula in this row was saved without its result. Open the file in a "
                        "spreadsheet program and save it again, or type the value in."
                    ),
                )
        return None

    def misplaced_players(self, row: list[str]) -> Refusal | None:
        """Why a sheet has had no players so far, if this row has their key after another cell."""
        filled = [] if self._roster.players else list(filter(None, map(tidy, row)))
        for cell in filled[1:]:
            if KEYS.get(fold(cell.removesuffix(":"))) == "players":
                return Refusal(
                    NO_PLAYERS,
                    say(
                        '"{key}" must be the first filled cell of its row, and stands after '
                        '"{before}". Keys go down the first column, with their '
                        "values to the right. "
                        "Move or delete the columns in front, or fill in the blank sheet.",
                        key=cell,
                        before=filled[0][:40],
                    ),
                )
        return None

    def lines(self, row: list[str]) -> list[str]:
        """Raises `Refusal` for a row that cannot be read as lines."""
        self.doubt = ""
        cells = {at: one for at, one in enumerate(row) if one and one != UNCALCULATED and tidy(one)}
        remarks = [
            f"# {tidy(cells.pop(at)).removeprefix('#').strip()}"
            for at in list(cells)
            if self._is_remark(at, cells)
        ]
        if not cells:
            return remarks or [""]
        lines = list(self._lines(cells))
        if lines and remarks and "#" not in lines[-1] and not ANY_QUOTE.search(remarks[0]):
            lines[-1] += f"  {remarks.pop(0)}"
        return [*lines, *remarks]

    def _is_remark(self, column: int, cells: Cells) -> bool:
        cell = cells[column].lstrip()
        if cell.startswith("#"):
            in_list = read_line(f"{next(iter(cells.values()))}:").kind in ("players", "round")
            return self._roster.find(tidy(cell)) is None and not (in_list and cell[1:2] != " ")
        first = tidy(next(iter(cells.values())))
        return column in self._remark_columns and KEYS.get(fold(first)) in (None, "score", "end")

    def _lines(self, cells: Cells) -> Iterator[str]:
        column = next(iter(cells))
        in_grid = self._round_column is not None and column in self._columns
        if in_grid and opens_with_verb(tidy(cells[column])):
            message = say("This row has turns but no round. Put the round's number in front.")
            raise Refusal("no-round", message)
        first = cells.pop(column)
        key = tidy(first)
        is_player = self._roster.find(protect(key)) is not None
        is_player = is_player and not is_setup_key(key, self._listed)
        numbered = _ROUND_CELL.fullmatch(key)
        if numbered and self._round_column is not None:
            yield from self._round(numbered.group(1), cells)
            return
        if key.isdigit() and cells and not is_player:  # a column that counts the rows
            yield from self._lines(cells)
            return
        key = key if is_player else key.removesuffix(":").rstrip()
        if not is_player and fold(key) in _FINAL_SCORE and fold(key) not in KEYS:
            key = _FINAL_SCORE[0]
        line = read_line(key if ":" in protect(key) and not is_player else f"{key}:")
        if ":" in protect(key) and not is_player and not (cells and line.kind == BARE):
            yield from self._typed_lines(first, cells)
        elif is_player and (line.kind == NAMED or self._starts_with_verb(cells) or ":" in key):
            yield from self._turn(_as_name(key), cells)
        elif line.kind in KEYS:
            yield from self._keyed(line.kind, key, column, cells)
        elif fold(key) in _NOBODY_HOLDS:
            unheld = [cell for cell in cells.values() if fold(cell) not in _NO_SECTOR]
            sectors = _BETWEEN_SECTORS.sub(",", ", ".join(unheld))
            yield from self._keyed(
                "holds", "holds", column, {0: f"nobody {sectors}"} if unheld else {}
            )
        elif not cells:
            yield f"# {key}" if self._is_heading(key) else key
        elif fold(key) in _KEY_LABELS and fold(next(iter(cells.values()))) in _VALUE_LABELS:
            self._remark_columns = {at for at, cell in cells.items() if fold(cell) in _REMARKS}
        else:
            yield from self._turn(key, cells)

    def _is_heading(self, text: str) -> bool:
        """A row such as `The turns` under a game's header, which is kept as a comment."""
        if self._ended or self._round_column is not None or self._has_turns:
            return False
        word = text.partition(" ")[0]
        names = [name.partition(" ")[0] for name in self._roster.players]
        return not (opens_with_verb(text) or fold(word) in KEYS or fold(word) in map(fold, names))

    def _starts_with_verb(self, cells: Cells) -> bool:
        return opens_with_verb(tidy(next(iter(cells.values()), "")))

    def _typed_lines(self, first: str, cells: Cells) -> Iterator[str]:
        """A text log that was pasted into a column, perhaps split where it had a separator."""
        for cell in cells.values():
            first += f"{';' if opens_with_verb(tidy(cell)) else ','} {tidy(cell)}"
        for text in first.splitlines():
            line = read_line(text)
            if line.kind == "players":
                self._seat_players(items(line.value), {})
            yield text

    def _turn(self, key: str, cells: Cells) -> Iterator[str]:
        text, self._has_turns = "", True
        for cell in cells.values():
            # A space or a sector shows that the comma was the action's own, as in `move T5, T4`.
            listed = not opens_with_verb(tidy(cell)) and (cell[0] == " " or find_sector(cell))
            text += f"{',' if listed else ';'} {cell}" if text else cell
        for part in [tidy(part) for part in text.splitlines() if tidy(part)] or [""]:
            yield f"{key}: {part}"

    def _keyed(self, kind: str, key: str, column: int, cells: Cells) -> Iterator[str]:
        if kind == "pack data":
            yield f"pack data: {''.join(cells.values())}".replace("\n", "")
            return
        joint = (
            " "
            if kind in ("game", "place", "note") or (len(cells) > 1 and kind != "holds")
            else ", "
        )
        cells = {
            at: joint.join([tidy(part) for part in cell.splitlines() if tidy(part)])
            for at, cell in cells.items()
        }
        values = list(cells.values())
        if kind == "round" and not re.search("[0-9]", key) and not _is_round_number(values):
            yield from self._begin_grid(column, cells)
            return
        if kind in ("score", "holds", "date", "variant") and all(cell in _DASH for cell in values):
            return
        if kind in ("score", "holds"):
            yield from self._after_empty_rounds()
        self._empty_round = ""
        if fold(key) in _FINAL_SCORE and not cells:  # left empty on the blank sheet
            return
        if kind == "players":
            values = self._players(cells)
        elif kind in ("score", "end"):
            values = self._scores(cells)
            self._ended = self._ended or kind == "end"
        elif kind == "holds":
            values = self._holds(cells)
        elif kind == "winner":
            values = self._winners(cells)
        elif kind == "date":
            values = [_date(value) for value in values]
        elif kind == "setup":
            values = ["; ".join(values)]
        yield f"{key}: {', '.join(values)}"

    def _after_empty_rounds(self) -> Iterator[str]:
        """Keeps a row of scores or holders at its round, though no turn of that was noted."""
        if not self._empty_round or self._ended:
            return
        yield f"after round {self._empty_round}"
        if self._has_turns:
            self.doubt = say(
                "This row stands under round {round}, so the empty rounds up to there count "
                "as played and unnoted. If the game ended earlier, delete them.",
                round=self._empty_round,
            )

    def _players(self, cells: Cells) -> list[str]:
        if len(cells) == 1:
            self._seat_players(items(read_line(f"x: {next(iter(cells.values()))}").value), {})
            return list(cells.values())
        columns = {at: _as_name(cell) for at, cell in cells.items()}
        self._seat_players([protect(name) for name in columns.values()], columns)
        return list(columns.values())

    def _seat_players(self, names: list[str], columns: dict[int, str]) -> None:
        self._roster = Roster(tuple([name_of(name) for name in names[:10]]))
        self._listed = [] if columns else names[:10]
        if self._round_column is not None:
            self._remark_columns = set()
        self._columns, self._round_column = columns, None
        self._ended = self._has_turns = False

    def _begin_grid(self, column: int, cells: Cells) -> Iterator[str]:
        remarks = {
            at
            for at, cell in cells.items()
            if fold(cell) in _REMARKS and self._roster.find(protect(cell)) is None
        }
        named = {at: cell for at, cell in cells.items() if at not in remarks}
        lists = [items(protect(tidy(cell))) for cell in named.values()]
        if not self._ended and lists == [self._listed]:
            named = {}  # the blank sheet's copy of one cell that holds all the players
        if self._ended and named:  # the grid's own names stand in for a `players` row
            yield f"players: {', '.join(self._players(named))}"
        listed = {column + 1 + at: quote(name) for at, name in enumerate(self._roster.players)}
        self._columns = {at: _as_name(cell) for at, cell in named.items()} or listed
        self._round_column, self._remark_columns = column, remarks

    def _round(self, number: str, cells: Cells) -> Iterator[str]:
        turns = {at: cell for at, cell in cells.items() if tidy(cell) not in _DASH}
        strays = [tidy(turns.pop(at)) for at in list(turns) if at not in self._columns]
        if any(opens_with_verb(stray) for stray in strays):
            raise Refusal(
                "no-column",
                say(
                    "This row has a turn under nobody's name. Put all of a turn into one cell, "
                    "under its player. In a typed file, put double quotes round the cell."
                ),
            )
        self._empty_round = "" if turns else number
        if turns:
            yield f"round {number}"
        for at in sorted(turns, key=lambda at: self._roster.find(protect(self._columns[at])) or 0):
            yield from self._turn(self._columns[at], {at: turns[at]})
        yield from [f"# {stray}" for stray in strays]

    def _under_names(self, cells: Cells) -> bool:
        return all(at in self._columns for at in cells)

    def _scores(self, cells: Cells) -> list[str]:
        cells = {
            at: cell.replace(",", ".") if _NUMBER.fullmatch(cell) else cell
            for at, cell in cells.items()
            if cell not in _DASH
        }
        values = list(cells.values())
        numbers = [bool(_NUMBER.fullmatch(value)) for value in values]
        if all(numbers) and self._under_names(cells):
            return [f"{self._columns[at]} {cell}" for at, cell in cells.items()]
        if numbers == [False, True] * (len(values) // 2):
            pairs = zip(values[::2], values[1::2], strict=True)
            return [f"{_as_name(name)} {score}" for name, score in pairs]
        return values

    def _holds(self, cells: Cells) -> list[str]:
        cells = {at: cell for at, cell in cells.items() if cell not in _DASH}
        if (held := self._held_under_names(cells)) is not None:
            return ["; ".join(held)]
        text = ""
        for cell in cells.values():
            alone = fold(cell) == "nobody" or self._roster.find(protect(cell)) is not None
            text += f"{_as_name(cell)} " if alone else f"{cell}, "
        return [text.removesuffix(", ")]

    def _held_under_names(self, cells: Cells) -> list[str] | None:
        """Each holder with their sectors, unless the cells name the holders themselves."""
        in_grid = self._round_column is not None
        held = []
        for at, cell in cells.items():
            sectors, name = _BETWEEN_SECTORS.sub(",", cell), self._columns.get(at)
            if name and find_sector(sectors.partition(",")[0]):
                held.append(f"{name} {sectors}")
            elif not in_grid:
                return None
            elif not name and fold(cell.partition(" ")[0]) in NOBODY_WORDS:
                held.append(sectors)
            elif name and fold(cell) in _NO_SECTOR and self._roster.find(protect(cell)) is None:
                continue
            elif name and not self._opens_with_holder(cell):
                held.append(f"{name} {sectors}")  # a misspelt sector, to be refused as such
            else:
                return None
        return held

    def _opens_with_holder(self, cell: str) -> bool:
        words = protect(cell).replace(":", " ").split(None, 6)
        starts = [" ".join(words[:count]) for count in range(1, len(words) + 1)]
        return any(
            self._roster.find(one) is not None or fold(one) in NOBODY_WORDS for one in starts
        )

    def _winners(self, cells: Cells) -> list[str]:
        named = [self._roster.find(protect(cell)) is not None for cell in cells.values()]
        ticked = all(fold(cell) in _TICKS for cell in cells.values())
        if ticked and not any(named) and self._under_names(cells):
            return [self._columns[at] for at in cells]
        pairs = zip(cells.values(), named, strict=True)
        return [_as_name(cell) if is_name else cell for cell, is_name in pairs]


def _as_name(cell: str) -> str:
    """A cell holds one whole name, which needs no quotes there."""
    if is_quoted(protect(cell)):
        return cell
    return quote(name_of(cell)) if re.search('[:,;#"“„”«]', cell) or fold(cell) in KEYS else cell


def _is_round_number(values: list[str]) -> bool:
    return len(values) == 1 and bool(_ROUND_CELL.fullmatch(values[0]))


def _date(cell: str) -> str:
    """A date that lost its format shows as the spreadsheet's count of days."""
    serial = _SERIAL_DATE.fullmatch(cell)
    return str(date(1899, 12, 30) + timedelta(int(serial.group(1)))) if serial else cell
