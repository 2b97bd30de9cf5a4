"""An empty score table for a whole season."""

import csv
import io
from typing import Final

from analyzer.formats.spreadsheets.reader import GUIDE_SHEET
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SPECIAL_SECTORS

# Each heading, with its width and what to write under it.
_COLUMNS: Final = (
    ("Date", 12, "Year first, like 2026-11-06. Each row is one game."),
    *(
        column
        for seat in range(1, MAX_PLAYERS + 1)
        for column in (
            (
                f"Seat {seat}",
                12,
                "The players, in turn order: whoever starts has seat 1." * (seat == 1),
            ),
            (f"Score {seat}", 8, "That player's influence at the end." * (seat == 1)),
        )
    ),
    ("Winner", 12, "Needed only if it is not the highest score, or if no score was noted."),
    ("Who held Wreck Bay after round 4", 18, "A name, or nobody. Leave it empty if not noted."),
    ("Who held Wreck Bay", 14, "The same, at the end of the game."),
    ("Sectors", 30, f"If you wish: those in play, out of {', '.join(SPECIAL_SECTORS)}."),
    ("Minutes", 9, "If you wish: how long it took."),
    ("Notes", 30, "Anything else."),
)


def blank_season(kind: str) -> bytes:
    """`kind` is `xlsx` or `csv`."""
    if kind == "csv":
        csv.writer(text := io.StringIO()).writerow(heading for heading, _, _ in _COLUMNS)
        return text.getvalue().encode("utf-8-sig")
    import xlsxwriter

    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        label = book.add_format({"bold": True, "bg_color": "#E8EDF2", "text_wrap": True})
        dated = book.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
        sheet = book.add_worksheet("Games")
        sheet.freeze_panes(1, 1)
        sheet.set_row(0, 32)
        for at, (heading, width, _) in enumerate(_COLUMNS):
            sheet.set_column(at, at, width, None if at else dated)
            sheet.write(0, at, heading, label)
        guide = book.add_worksheet(GUIDE_SHEET)
        guide.set_column(0, 0, 32)
        guide.set_column(1, 1, 100)
        for row, (heading, _, advice) in enumerate(one for one in _COLUMNS if one[2]):
            guide.write_row(row, 0, (heading, advice))
    return out.getvalue()
