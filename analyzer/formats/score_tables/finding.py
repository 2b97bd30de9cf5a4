"""Finds the score tables among a file's rows, and tells them from a game's own log."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Final, NamedTuple

from analyzer.formats.file_dates import DATE, is_date
from analyzer.formats.notation.quoting import NOT_TEXT, tidy
from analyzer.formats.notation.vocabulary import KEYS, PLAYERS_KEY, opens_with_verb
from analyzer.formats.score_tables.headings import read_heading, summary_of
from analyzer.formats.score_tables.values import (
    LEAP_YEAR,
    is_empty,
    mentions,
    mostly,
    shape_of,
    with_year,
)
from analyzer.formats.spreadsheets.cells import Row
from analyzer.game.names import fold

LOOKED_AT: Final = 60  # rows, to know a table by
WHOLE_LINES: Final = "\x1f"  # as a separator: each line is one cell

_PLAYERS_LINE: Final = re.compile(rf"(?im)^[^\na-z]{{0,40}}+{PLAYERS_KEY}[^\n\w:,;|\t]{{0,9}}+:")
_TURN: Final = re.compile(r"(?:[^:]{0,38}: |[^\d,;|\t:]{1,38}? [-–—] )(.*)")
_SEPARATOR_HINT: Final = re.compile(r'(?i)"?sep=([,;\t|])"?\n')
_RULE: Final = re.compile(r"[-=:_ ]{3,}")
_NOT_WORDS: Final = ("number", "numbers", "date", "clock")
_GAME_LABEL: Final = re.compile(r"(?i)(?:game|gra|partia|match|mecz|g|#) ?#?[0-9]+")
_SCORES: Final = r"(?P<ours>[0-9]{1,3}) ?[-–:] ?(?P<theirs>[0-9]{1,3})"
_DUELS: Final = (
    re.compile(rf"(?P<one>[^\d,]+) {_SCORES} (?P<other>[^\d,]+)"),
    re.compile(rf"(?P<one>[^\d,]+) (?:beat|vs?\.?|[-–]) (?P<other>[^\d,:]+):? {_SCORES}"),
)
# A day with no year, where it cannot be a score beside Jan, Maja or May.
_DAY: Final = r"[0-9]{1,2}(?:[./][0-9]{1,2}\.?|(?:st|nd|rd|th)? (?:of )?[^\W\d_]{3,12})"
_DAYS: Final = (
    re.compile(rf"^[-•( ]*({_DAY})(?=\W*$|\W+[^\W\d_])"),
    re.compile(r"^[-•( ]*([^\W\d_]{3,9} [0-9]{1,2}(?:st|nd|rd|th)?)(?=$|: *[^\W\d_])"),
    re.compile(rf"(?:, |\()({_DAY})\W*$"),
)
_LINE_TITLE: Final = re.compile(r"((?:[^\d:,]|2199){1,60}): +(?=[^\W\d_])")
_LOG_KEYS: Final = ("end", "winner", "sectors", "holds")
_LINE_HEADINGS: Final = ["Date", "Players", "Notes", "Title"]


class Found(NamedTuple):
    """A table. It has no `headings` if its first row is a game already."""

    titles: list[Row]  # the rows above it
    row: int
    headings: list[str]
    rows: list[Row]
    turned: bool = False


def table_separator(head: str) -> str | None:
    """The separator of the score table whose start this is. A text log has none."""
    if _PLAYERS_LINE.search("\n".join(head[:200_000].splitlines())):
        return None
    if hint := _SEPARATOR_HINT.match(head):
        return hint[1]
    lines = [line[:2_000] for line in head[:100_000].split("\n") if line.strip()][:LOOKED_AT]
    if any(opens_with_verb(turn[1]) for turn in map(_TURN.match, lines) if turn):
        return None
    if _is_line_a_game(lines) and not _has_headings(lines):
        return WHOLE_LINES
    best = max("\t;|,", key=lambda separator: _evenness(lines, separator))
    return best if _evenness(lines, best) > (0, 0.5, 0) else None


def _has_headings(lines: list[str]) -> bool:
    return any(_evenness(lines, separator)[0] for separator in "\t;|,")


def _evenness(lines: list[str], separator: str) -> tuple[int, float, int]:
    """How many headings of ours a separator brings out, what share of lines it parts, and into
    how many cells. With no such heading, only numbers tell a table from prose."""
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator) if len(row) > 1]
    except csv.Error:
        return 0, 0, 0
    known = max(map(_known, rows[:10]), default=0)
    if known < 2 and (len(rows) < 2 or all(map(_is_words, rows))):
        return 0, 0, 0
    return known if known > 1 else 0, len(rows) / len(lines), max(map(len, rows))


def _known(cells: Sequence[str]) -> int:
    short = (cell for cell in cells[:200] if len(cell) < 50 and cell.strip())
    return sum(bool(read_heading(cell).topic) for cell in short if shape_of(cell) not in _NOT_WORDS)


def _is_words(cells: Sequence[str]) -> bool:
    """Beside other headings, `1st` is one too."""
    others = [cell for cell in map(str.strip, cells) if cell and shape_of(cell) in _NOT_WORDS]
    return not others or (
        all(cell[-1].isalpha() and read_heading(cell).ordinal for cell in others)
        and _known(cells) > 0
    )


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _line_cells(line: str) -> list[str]:
    """`2026-03-13 : Tola 15 *, Radek 15  # close` as cells under `_LINE_HEADINGS`."""
    text, _, note = line.partition("#")
    if day := _day_in(text[:500].rstrip()):
        before, _, after = text.partition(day)
        text = after if len(after) > len(before) else before
    text = re.sub(
        r"^(?:[0-9]+[.)] |(?i:game|gra|partia) ?[0-9]+:)", "", text.strip(" :;,|-–—•()\t")
    )
    if title := _LINE_TITLE.match(text := text.strip()):
        text = text[title.end() :]
    for duel in _DUELS:
        if found := duel.fullmatch(text.strip()[:200]):
            text = found.expand(r"\g<one> \g<ours>, \g<other> \g<theirs>")
    return [day, text.strip(), note.strip(), title[1].strip() if title else ""]


def _day_in(line: str) -> str:
    if (whole := DATE.search(line)) and is_date(whole[0]):
        return whole[0]
    days = (found[1] for pattern in _DAYS if (found := pattern.search(line)))
    return next((day for day in days if with_year(day, LEAP_YEAR)), "")


def _is_line_a_game(lines: Sequence[str]) -> bool:
    if any(KEYS.get(fold(line[:40].partition(":")[0])) in _LOG_KEYS for line in lines):
        return False
    texts = [_line_cells(line)[1][:500] for line in lines]
    lists = [
        mentions(text, several=True, scored=True) for text in texts if re.search("[0-9]", text)
    ]
    are_games = [all(one.score is not None for one in named) for named in lists if len(named) > 1]
    return mostly(are_games) and 3 * sum(are_games) >= len(lists)


def tidied(rows: Iterable[Row]) -> Iterator[Row]:
    """Without empty rows, and with one line in a cell but for a list's."""
    for number, cells in rows:
        clean = [cell and "\n".join(map(tidy, cell.strip().split("\n"))) for cell in cells]
        while clean and not clean[-1]:
            clean.pop()
        if not all(_RULE.fullmatch(cell) for cell in clean if cell):
            yield number, [NOT_TEXT.sub("\ufffd", cell) for cell in clean]


def is_score_table(start: Sequence[Row]) -> bool:
    """Whether a sheet that starts with these tidied rows is a score table, and not a game's log."""
    rows = [_filled(cells)[:200] for _, cells in start]
    if not rows:
        return False
    if all(len(cells) == 1 for cells in rows):
        return _is_line_a_game([cells[0] for cells in rows])
    keyed = {KEYS.get(fold(cells[0][:40])) for cells in rows}
    if "end" not in keyed and any(summary_of(cells[0]) == "total" for cells in rows):
        return True  # a score pad's rows may be called `Players` or `Sectors`
    if {"round", "end"} <= keyed and not any(cells[1:] for cells in rows if cells[0].isdigit()):
        return False  # a grid whose turns were left empty
    for cells in rows:
        keys = [KEYS.get(fold(cell[:40].partition(":")[0])) for cell in cells]
        at = keys.index("players") if "players" in keys else -1
        if at >= 0 and _has_keys_below(start, cells[at], at == 0, cells[at + 1 :]):
            return False
        if at > 0 and (keyed & {"winner", "end"} - {keys[0]} or _has_turns(rows)):
            return False  # a log whose keys are astray
        if keyed & {"round", "sectors"} and any(map(_is_turn, cells[1:])):
            return False
    return True


def _has_turns(rows: list[list[str]]) -> bool:
    return any(sum(map(_is_turn, cells)) > 2 for cells in rows[:2])


def _is_turn(cell: str) -> bool:
    return opens_with_verb(cell[:100]) and not read_heading(cell).topic


def _has_keys_below(start: Sequence[Row], key: str, in_front: bool, after: list[str]) -> bool:
    """Whether `players` is the key of a log's row, and not the heading of a column."""
    column = next(cells.index(key) for _, cells in start if key in cells)
    others = [cells[column] for _, cells in start if len(cells) > column and cells[column] != key]
    if any(fold(cell[:40].partition(":")[0]) in KEYS for cell in others):
        return True
    are_names = not _known(after) and (in_front or (len(start) == 1 and len(after) > 1))
    return are_names or bool(key.partition(":")[2].strip())


def tables_in(rows: list[Row]) -> Iterator[Found]:
    """A sheet may hold several, one below the other."""
    if all(len(_filled(cells)) == 1 for _, cells in rows):
        lines = [(number, _line_cells(cells[-1])) for number, cells in rows]
        yield Found([], 0, _LINE_HEADINGS, lines)
        return
    if turned := _turned(rows):
        yield turned
        return
    start = 0
    while start < len(rows):
        at = _heading_row(rows, start)
        if at is None:
            yield Found([], rows[start][0], [], rows[start:])
            return
        top, headings = _with_upper_row(rows, start, at)
        end = at + 1
        while end < len(rows) and not _heads_another(rows[end][1], headings, rows[at + 1][1]):
            end += 1
        while at + 1 < end < len(rows) and len(_filled(rows[end - 1][1])) == 1:
            end -= 1  # the next table's title
        yield Found(rows[start:top], rows[at][0], headings, rows[at + 1 : end])
        start = end


def _heading_row(rows: list[Row], start: int) -> int | None:
    """The row of words above the games that has most of our headings, and then most cells."""
    near = [cells for _, cells in rows[start : start + 30]]
    width = sorted(len(_filled(cells)) for cells in near)[len(near) // 2]
    scored = []
    for at, cells in enumerate(near):
        filled = _filled(cells)
        is_names = not mostly([shape_of(cell) == "scored" for cell in filled]) or _known(filled)
        if (_is_words(filled) or _known(filled) > 2) and len(filled) > 1 and is_names:
            scored.append((_known(filled) > 1, len(filled) >= width - 1, _known(filled), -at))
        elif len(filled) > 1 and (len(filled) >= width or (scored and max(scored)[1])):
            break
        elif scored and scored[-1][-1] == 1 - at and 2 < len(filled) <= len(near[at - 1]):
            break  # the first row of a narrow table, above wider ones
    return start - max(scored)[-1] if scored else None


def _with_upper_row(rows: list[Row], start: int, at: int) -> tuple[int, list[str]]:
    """Headings in two rows, as with a name above each `Score` and `Place`."""
    lower = rows[at][1]
    upper = rows[at - 1][1] if at > start and rows[at - 1][0] == rows[at][0] - 1 else []
    if len(_filled(upper)) < 2 or not _is_words(upper):
        return at, lower
    headings, above = [], ""
    for one, other in zip_longest(upper, lower, fillvalue=""):
        above = one or above
        headings.append(f"{above} {other}" if other and lower.count(other) > 1 else other or one)
    return at - 1, headings


def _heads_another(cells: list[str], headings: list[str], first: list[str]) -> bool:
    """A row of words alone that repeats a heading, or has names where the first row has scores."""
    filled = [cell for cell in cells if not is_empty(cell)]
    if len(filled) < 2 or not _is_words(filled):
        return False
    same = [one for one, other in zip(cells, headings, strict=False) if one and one == other]
    if _known(same) or (_known(filled) > 1 and mostly([_known([cell]) for cell in filled])):
        return True
    numeric = [
        shape_of(cell) == "text"
        for cell, above, heading in zip(cells, first, headings, strict=False)
        if cell and above and shape_of(above) == "number" and not read_heading(heading).topic
    ]
    return len(numeric) > 1 and all(numeric)


def _turned(rows: list[Row]) -> Found | None:
    """A table with a row a player and a column a game, as one with a row a game."""
    at = next(at for at, (_, cells) in enumerate(rows) if len(_filled(cells)) > 1)
    number, top = rows[at]
    first = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in rows[at : at + 30])
    labels = _filled(top[first + 1 :])
    are_games = [is_date(one[:60]) or _GAME_LABEL.fullmatch(one) for one in labels]
    names = [cells[first] if len(cells) > first else "" for _, cells in rows[at + 1 :]]
    corner = read_heading(top[first]).topic if top[first] else "player"
    if not (mostly(are_games) and corner in ("player", "date", "game")):
        return None
    if not 1 < len(names) == len(set(names)) or rows[-1][0] > 200 or not _is_words(names):
        return None
    by_number = dict(rows[at:])
    grid = zip_longest(*(by_number.get(row, []) for row in range(1, rows[-1][0] + 1)), fillvalue="")
    headings, *games = map(list, islice(grid, first, None))
    headings[number - 1] = ""
    games_by_column = [
        (column, cells) for column, cells in enumerate(games, first + 2) if any(cells)
    ]
    return Found(rows[:at], number, headings, games_by_column, turned=True)
