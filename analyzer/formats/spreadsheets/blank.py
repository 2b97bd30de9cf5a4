"""An empty grid to fill in with a spreadsheet program."""

import csv
import io
from collections.abc import Callable
from typing import Final

from analyzer.formats.crib import ACTIONS, GUIDE_SHEET, LABELS
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.problems import NotFound
from analyzer.words import say, say_as, term

_HEADER: Final = ("game", "date", "players", "sectors", "variant")
_ROUNDS: Final = 20
_HOLDERS_ROUND: Final = 4  # where the statistics measure a sector's effect
_GUIDE: Final = (
    (LABELS["date"], say("Year first, like 2026-11-06.")),
    (LABELS["players"], say("One name in each cell, in turn order.")),
    (LABELS["sectors"], say("One special sector in each cell, clockwise round the board.")),
    (LABELS["variant"], say("great hunt, or nothing.")),
    (
        "1, 2, 3, …",
        say("One row a round, with each turn under its player: move T1; conquer; buy Cutter"),
    ),
    ("", say("Write ? for a turn that nobody noted. Leave the rounds that were not played empty.")),
    (LABELS["score"], say("If you wish: each player's influence at that point.")),
    (LABELS["final score"], say("Each player's final influence.")),
    (
        LABELS["holds"],
        say("If you wish: the sectors that each player controls, after round 4 and at the end."),
    ),
    (
        LABELS["nobody holds"],
        say("The special sectors that are free. One in neither row counts as not noted."),
    ),
    ("", ""),
    *ACTIONS,
)


def blank_sheet(kind: str, said: Callable[[str], str] = str) -> bytes:
    """`kind` is `xlsx` or `csv`, and `said` puts a message into the reader's language."""
    keys: list[str | int] = [*_HEADER, "", "round"]
    for number in range(1, _ROUNDS + 1):
        keys += [number, "score"] if number % 4 == 0 and number < _ROUNDS else [number]
        keys += ["holds", "nobody holds"] if number == _HOLDERS_ROUND else []
    keys += ["final score", "holds", "nobody holds"]
    if kind == "xlsx":
        return _workbook(keys, said)
    if kind != "csv":
        raise NotFound("no-such-format", say("The blank sheet comes as xlsx or csv."))
    text = io.StringIO()
    csv.writer(text).writerows([_label(key, said), *[""] * len(SPECIAL_SECTORS)] for key in keys)
    return text.getvalue().encode("utf-8-sig")


def _label(key: str | int, said: Callable[[str], str]) -> str | int:
    return said(LABELS[key]) if isinstance(key, str) and key else key


def _workbook(keys: list[str | int], said: Callable[[str], str]) -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        label = book.add_format({"bold": True, "bg_color": "#E8EDF2", "align": "left", "border": 4})
        # As text, so that the program makes no date or formula of what is typed.
        cell = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top", "border": 4})
        sheet = book.add_worksheet(said(say_as("a workbook's sheet", "Game")))
        sheet.set_column(0, 0, 15)
        sheet.set_column(1, len(SPECIAL_SECTORS), 32)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        players, sectors = keys.index("players"), keys.index("sectors")
        widths: dict[str | int, int] = {"game": 1, "date": 1, "variant": 1, "sectors": 6}
        for row, key in enumerate(keys):
            if not key:
                continue
            sheet.write(row, 0, _label(key, said), label)
            for column in range(1, widths.get(key, MAX_PLAYERS) + 1):
                if key == "round":
                    name = f"{'ABCDEF'[column]}{players + 1}"
                    sheet.write_formula(row, column, f'=IF({name}="","",{name})', label, "")
                else:
                    sheet.write_blank(row, column, None, cell)
        names = [said(term(sector)) for sector in SPECIAL_SECTORS]
        choices = {"validate": "list", "source": names, "show_error": False}
        sheet.data_validation(sectors, 1, sectors, len(SPECIAL_SECTORS), choices)
        guide = book.add_worksheet(said(GUIDE_SHEET))
        guide.set_column(0, 0, 15)
        guide.set_column(1, 1, 90)
        for row, line in enumerate(_GUIDE):
            guide.write_row(row, 0, map(said, line))
    return out.getvalue()
