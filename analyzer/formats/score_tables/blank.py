"""An empty score table for a whole season."""

import csv
import io
from collections.abc import Callable
from typing import Final

from analyzer.formats.crib import GUIDE_SHEET
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.words import listed, say, say_as, term

# Each heading, with its width and what to write under it.
_COLUMNS: Final = (
    (say_as("notation", "Date"), 12, say("Year first, like 2026-11-06. Each row is one game.")),
    *(
        column
        for seat in range(1, MAX_PLAYERS + 1)
        for column in (
            (
                say_as("notation", "Seat {seat}", seat=seat),
                12,
                say("The players, in turn order: whoever starts has seat 1.") if seat == 1 else "",
            ),
            (
                say_as("notation", "Score {seat}", seat=seat),
                8,
                say("That player's influence at the end.") if seat == 1 else "",
            ),
        )
    ),
    (
        say_as("notation", "Winner"),
        12,
        say("Needed only if it is not the highest score, or if no score was noted."),
    ),
    (
        say_as("notation", "Who held Wreck Bay after round 4"),
        18,
        say("A name, or nobody. Leave it empty if not noted."),
    ),
    (say_as("notation", "Who held Wreck Bay"), 14, say("The same, at the end of the game.")),
    (
        say_as("notation", "Sectors"),
        30,
        say(
            "If you wish: those in play, out of {sectors}.",
            sectors=listed(map(term, SPECIAL_SECTORS)),
        ),
    ),
    (say_as("notation", "Minutes"), 9, say("If you wish: how long it took.")),
    (say_as("notation", "Notes"), 30, say("Anything else.")),
)


def blank_season(kind: str, said: Callable[[str], str] = str) -> bytes:
    """`kind` is `xlsx` or `csv`, and `said` puts a message into the reader's language."""
    if kind == "csv":
        csv.writer(text := io.StringIO()).writerow(said(heading) for heading, _, _ in _COLUMNS)
        return text.getvalue().encode("utf-8-sig")
    import xlsxwriter

    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        label = book.add_format({"bold": True, "bg_color": "#E8EDF2", "text_wrap": True})
        dated = book.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
        sheet = book.add_worksheet(said(say("Games")))
        sheet.freeze_panes(1, 1)
        sheet.set_row(0, 32)
        for at, (heading, width, _) in enumerate(_COLUMNS):
            sheet.set_column(at, at, width, None if at else dated)
            sheet.write(0, at, said(heading), label)
        guide = book.add_worksheet(said(GUIDE_SHEET))
        guide.set_column(0, 0, 32)
        guide.set_column(1, 1, 100)
        for row, (heading, _, advice) in enumerate(one for one in _COLUMNS if one[2]):
            guide.write_row(row, 0, (said(heading), said(advice)))
    return out.getvalue()
