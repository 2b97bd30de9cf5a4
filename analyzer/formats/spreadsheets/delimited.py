"""CSV and TSV: telling them from a text log, and reading their rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Final

from analyzer.formats.notation.lines import read_line
from analyzer.formats.notation.vocabulary import PLAYERS_KEY
from analyzer.formats.reading import past_limit
from analyzer.formats.spreadsheets.cells import Row, unguard
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.words import say

_HINT: Final = re.compile(r'(?i)"?sep=([,;\t|])"?\n')
_LEAD: Final = r'(?im)^(?:"?[0-9]*+"?[,;\t|] *+){0,50}+ *+'
_KEY: Final = rf"{PLAYERS_KEY}[ \xa0]*+"
_PLAYERS_ROW: Final = re.compile(
    rf'{_LEAD}(?:" *+{_KEY}:? *+"|{_KEY}:?) *+(?:\t++(?=[,;]))?([,;\t|])'
)
_GRID_ROW: Final = re.compile(rf'{_LEAD}"?(?:round|runda):?"? *+([,;\t|]) *+"?[^\W0-9]')
_MISPLACED_PLAYERS: Final = re.compile(
    rf'(?im)^[\s,;|]{{0,50}}+[^\n#:]{{1,500}}?([,;\t|]) ?"?{_KEY}:?"?(?:\1|$)'
)
# After the colon of a typed line comes a name, or tabs that only line it up.
_TYPED_PLAYERS: Final = re.compile(
    rf'(?im)^[^\n"#a-z]{{0,40}}+{_KEY}: *+(?:[^,;\t|]|\t++[^\t\n]*+\t*+$)'
)
# A text log that was pasted into one column, whose lines were quoted when it was saved.
_QUOTED_LINE: Final = re.compile(r'(?m)^"[^":\n]{1,100}+: (?:[^"\n]|"")*+"([,;\t]?)[,;\t]*+$')
_SPACED_PLAYERS: Final = re.compile(rf"(?im)^{_KEY}: ")
_TYPED_LINE: Final = re.compile(r"(?im)^(?:sectors|sektory|end|koniec|winner): ++[^\n,;\t|]")
_CELLS_IN_A_ROW: Final = 100
_LOOKED_AT: Final = 256 * 1024


def separator_of(head: str) -> str | None:
    """The separator of the spreadsheet whose start this is. A text log has none."""
    head = head[:_LOOKED_AT]
    hint = _HINT.match(head)
    if hint:
        return hint.group(1)
    # Where a stray separator stands before the first player, another typed line settles it.
    typed = _TYPED_PLAYERS.search(head) or (
        _SPACED_PLAYERS.search(head) and _TYPED_LINE.search(head)
    )
    row = None if typed else _PLAYERS_ROW.search(head) or _GRID_ROW.search(head)
    if row:
        return row.group(1)
    quoted = _QUOTED_LINE.search(head) if '\n"' in head or head[:1] == '"' else None
    if quoted:
        return quoted.group(1) or ";"
    return None if typed else _separator_before_players(head)


def _separator_before_players(head: str) -> str | None:
    """For a sheet whose keys are not in front: the reader of spreadsheets says best what to do."""
    misplaced = _MISPLACED_PLAYERS.search(head)
    if not misplaced or any(read_line(one[:1_000]).kind == "players" for one in head.splitlines()):
        return None
    return misplaced.group(1)


def likeliest_separator(head: str) -> str:
    """For a table that is not a log: whichever separator most lines have."""
    hint, lines = _HINT.match(head), re.sub(r'"[^"]*"', "", head[:20_000]).split("\n")
    return hint.group(1) if hint else max("\t;,", key=lambda one: sum(one in it for it in lines))


def delimited_rows(blocks: Iterable[str], separator: str, limits: Limits) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet shows them, whatever line ends stand in their cells."""
    longest = _CELLS_IN_A_ROW * limits.line_characters
    csv.field_size_limit(max(csv.field_size_limit(), min(longest, 2**31 - 1)))
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        rest = ""
        for block in blocks:
            *complete, rest = (rest + block).split("\n")
            for line in complete:
                yield f"{line}\n"
            if len(rest) > longest:
                raise past_limit(say("Row {row}", row=number + 1), "line_characters", limits)
        if rest:
            yield rest
        ended = True

    number = 0
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=False):
            number += 1
            if ended:  # only an open quote makes the reader look past the last line
                raise _open_quote(number)
            if cells and not (number == 1 and cells[0].lower().startswith("sep=")):
                yield number, [unguard(cell) for cell in _requoted(cells, separator)]
    except csv.Error as error:
        raise past_limit(
            say("A cell in row {row}", row=number + 1), "line_characters", limits
        ) from error


def _requoted(cells: list[str], separator: str) -> list[str]:
    """Reads `a, "b, c"` as two cells, though a space stands before the quote."""
    if not any(cell.startswith(' "') for cell in cells):
        return cells
    line = separator.join(
        [cell if separator not in cell and "\n" not in cell else f'"{cell}"' for cell in cells]
    )
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _open_quote(number: int) -> Refusal:
    return Refusal(
        "open-quote",
        say(
            "A double quote opens in row {row} and never closes. If the file was cut "
            "short, save it again. If not, add the closing quote.",
            row=number,
        ),
    )
