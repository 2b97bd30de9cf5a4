"""An empty grid to fill in with a spreadsheet program."""

import csv
import io
from typing import Final

from analyzer.formats.notation.action_parts import USAGE
from analyzer.formats.spreadsheets.game_rows import FINAL_SCORE, NOBODY_HOLDS
from analyzer.formats.spreadsheets.reader import GUIDE_SHEET
from analyzer.game.actions import TABLE_VERBS
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.problems import NotFound

_HEADER: Final = ("game", "date", "players", "sectors", "variant")
_ROUNDS: Final = 20
_HOLDERS_ROUND: Final = 4  # where the statistics measure a sector's effect
_GUIDE: Final = (
    ("date", "Year first, like 2026-11-06."),
    ("players", "One name in each cell, in turn order."),
    ("sectors", "One special sector in each cell, clockwise round the board."),
    ("variant", "great hunt, or nothing."),
    (
        "1, 2, 3, …",
        "One row a round, with each turn under its player: move T1; conquer; buy Cutter",
    ),
    ("", "Write ? for a turn that nobody noted. Leave the rounds that were not played empty."),
    ("score", "If you wish: each player's influence at that point."),
    (FINAL_SCORE, "Each player's final influence."),
    ("holds", "If you wish: the sectors that each player controls, after round 4 and at the end."),
    (NOBODY_HOLDS, "The special sectors that are free. One in neither row counts as not noted."),
    ("", ""),
    *[
        ("" if index else "actions", USAGE.get(verb, verb))
        for index, verb in enumerate(TABLE_VERBS)
        if verb != "unnoted"
    ],
)


def blank_sheet(kind: str) -> bytes:
    """`kind` is `xlsx` or `csv`."""
    keys: list[str | int] = [*_HEADER, "", "round"]
    for number in range(1, _ROUNDS + 1):
        keys += [number, "score"] if number % 4 == 0 and number < _ROUNDS else [number]
        keys += ["holds", NOBODY_HOLDS] if number == _HOLDERS_ROUND else []
    keys += [FINAL_SCORE, "holds", NOBODY_HOLDS]
    if kind == "xlsx":
        return _workbook(keys)
    if kind != "csv":
        raise NotFound("no-such-format", "The blank sheet comes as xlsx or csv.")
    text = io.StringIO()
    csv.writer(text).writerows([key, *[""] * len(SPECIAL_SECTORS)] for key in keys)
    return text.getvalue().encode("utf-8-sig")


def _workbook(keys: list[str | int]) -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        label = book.add_format({"bold": True, "bg_color": "#E8EDF2", "align": "left", "border": 4})
        # As text, so that the program makes no date or formula of what is typed.
        cell = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top", "border": 4})
        sheet = book.add_worksheet("Game")
        sheet.set_column(0, 0, 14)
        sheet.set_column(1, len(SPECIAL_SECTORS), 32)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        players, sectors = keys.index("players"), keys.index("sectors")
        widths: dict[str | int, int] = {"game": 1, "date": 1, "variant": 1, "sectors": 6}
        for row, key in enumerate(keys):
            if not key:
                continue
            sheet.write(row, 0, key, label)
            for column in range(1, widths.get(key, MAX_PLAYERS) + 1):
                if key == "round":
                    name = f"{'ABCDEF'[column]}{players + 1}"
                    sheet.write_formula(row, column, f'=IF({name}="","",{name})', label, "")
                else:
                    sheet.write_blank(row, column, None, cell)
        choices = {"validate": "list", "source": list(SPECIAL_SECTORS), "show_error": False}
        sheet.data_validation(sectors, 1, sectors, len(SPECIAL_SECTORS), choices)
        guide = book.add_worksheet(GUIDE_SHEET)
        guide.set_column(0, 0, 14)
        guide.set_column(1, 1, 90)
        for row, line in enumerate(_GUIDE):
            guide.write_row(row, 0, line)
    return out.getvalue()
