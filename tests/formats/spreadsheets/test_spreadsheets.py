"""Both layouts, in every kind of spreadsheet file."""

import csv
import io
from datetime import datetime
from functools import partial
from xml.etree import ElementTree

import openpyxl
import pytest

from analyzer.formats import read_bytes
from analyzer.formats.spreadsheets.blank import blank_sheet
from analyzer.formats.spreadsheets.delimited import separator_of
from analyzer.game.actions import ScoreSheet
from analyzer.game.identity import game_id
from benchmarks.sample_files import (
    FRIDAY_ID,
    GRID,
    HEAD,
    TWO_COLUMNS,
    delimited,
    exported,
    ids,
    ods,
    refusal,
    saved,
    unzipped,
    xlsx,
)
from tests.support import FRIDAY, play, read

SAVERS = {
    "csv": delimited,
    "semicolons": partial(delimited, separator=";"),
    "tsv": partial(delimited, separator="\t"),
    "all quoted": partial(delimited, quoting=csv.QUOTE_ALL),
    "unicode text": lambda rows: delimited(rows, "\t").decode().encode("utf-16"),
    "sep hint": lambda rows: b"sep=;\r\n" + delimited(rows, ";"),
    "xlsx": xlsx,
    "ods": ods,
}


def typed(rows):
    """With the spreadsheet's own dates and numbers."""
    day = datetime(2026, 11, 6)
    return [
        [day if "2026" in one else float(one) if one.isdigit() else one for one in row]
        for row in rows
    ]


def in_cells(rows):
    """One action, name or score in each cell."""
    turns = ("Ola", "Marek", "Zosia")
    return [[key, *value.split("; " if key in turns else ", ")] for key, value in rows]


LAYOUTS = {
    "grid": GRID,
    "two columns": TWO_COLUMNS,
    "typed grid": typed(GRID),
    "shifted grid": [[], ["", "Our games"], [], *[["", "", *row] for row in GRID]],
    "grid under a heading": [*GRID[:6], ["The turns"], *GRID[6:]],
    "grid with a gap": [[*row[:2], "", *row[2:]] for row in GRID],
    "grid with no players row": [row for row in GRID if row[0] != "players"],
    "grid in another order": [*GRID[:6], *[[row[0], row[3], row[1], row[2]] for row in GRID[6:]]],
    "grid with remarks": [*GRID[:6], [*GRID[6][:4], "Notes"], [*GRID[7][:4], "go on"], *GRID[8:]],
    "lines in a cell": [[cell.replace("; ", "\n") for cell in row] for row in GRID],
    "day count": [[cell.replace("2026-11-06", "46332") for cell in row] for row in GRID],
    "one value a cell": in_cells(TWO_COLUMNS),
    "keys with colons": [["Key", "Value"], *[[f"{key}:", value] for key, value in TWO_COLUMNS]],
    "numbered rows": [[at, *row] for at, row in enumerate(TWO_COLUMNS, 1)],
    "pasted text": [[line] for line in FRIDAY.splitlines()],
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_file_is_friday_night(layout, saver):
    (reading,) = read_bytes(SAVERS[saver](LAYOUTS[layout]))
    assert (reading.problems, reading.log and game_id(reading.log)) == ([], FRIDAY_ID)


def test_a_stray_tab_after_the_first_key_is_not_the_separator():
    assert ids(delimited(GRID, ";").replace(b"players;", b"players\t;")) == [FRIDAY_ID]


def test_a_csv_typed_with_no_quotes():
    assert ids(FRIDAY.replace(": ", ", ")) == [FRIDAY_ID]


@pytest.mark.parametrize("saver", ["csv", "xlsx", "ods"])
def test_a_problem_names_its_row(saver):
    rows = [[cell.replace("; ", "\n").replace("Smuggler", "") for cell in row] for row in GRID]
    problem = refusal(SAVERS[saver](rows))
    assert (problem.line, problem.code) == (11, "bad-action")


@pytest.mark.parametrize(
    ("row", "code"),
    [(["", "scout"], "no-round"), (["2", "pass", "pass", "pass", "scout"], "no-column")],
)
def test_a_turn_out_of_place_is_not_dropped(row, code):
    problem = refusal(delimited([*GRID[:8], row, *GRID[9:]]))
    assert (problem.line, problem.code) == (9, code)


def test_an_empty_cell_is_an_unnoted_turn_and_not_a_longer_one():
    rows = [["sectors", "Z"], ["round", "A", "B"], [1, "scout", ""], [2, "pass", "pass"], [3]]
    (reading,) = read_bytes(delimited(rows))
    assert [turn.actions[0].verb for turn in reading.log.turns[1:]] == [
        "scout",
        "unnoted",
        "pass",
        "pass",
    ]


def test_scores_holders_and_the_winner_stand_under_their_names():
    rows = [
        ["players", "Jan, Jr", "Note", "C"],
        ["end", "", "13,5", 2],
        ["holds", "Z, T1", "", "M"],
    ]
    (reading,) = read_bytes(delimited([*rows, ["winner", "", "x"]]))
    assert (reading.log.header.players, reading.log.header.winners) == (
        ("Jan, Jr", "Note", "C"),
        (1,),
    )
    holds = (("Mines", 2), ("T1", 0), ("Wreck Bay", 0))
    assert next(reading.log.actions()).sheet == ScoreSheet(((1, 13.5), (2, 2)), holds)


def test_a_grid_with_only_its_sheets_filled_in_is_a_result():
    rows = [["round", "A", "B"], [3], [4], ["score", 3, 4], ["holds", "Z"], [5], ["end", 15, 9]]
    assert ids(delimited(rows)) == ids(
        "players: A, B\nafter round 4\nscore: A 3, B 4\nholds: A Z\nend: A 15, B 9"
    )


def test_a_csv_cut_inside_a_cell_is_refused():
    data = delimited(GRID)
    assert refusal(data[: data.index(b"Tortuga, T3")]).code == "open-quote"


def test_every_sheet_is_read_and_one_with_no_game_is_named():
    first, second = read_bytes(xlsx(GRID, [["Shopping"], ["crisps", 2]], TWO_COLUMNS), "a.xlsx")
    assert (game_id(first.log), game_id(second.log), second.file) == (
        FRIDAY_ID,
        FRIDAY_ID,
        "a.xlsx [Part 3]",
    )
    assert '"Part 2"' in second.problems[0].message


def test_a_workbook_that_counts_days_from_1904():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(typed(GRID))))
    book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    assert ids(saved(book)) == [FRIDAY_ID]


@pytest.mark.parametrize("name", ["csv", "tsv", "xlsx", "ods"])
def test_no_exported_cell_is_a_formula(name):
    log = read(
        "game: =1+1\nplace: '@home\nnote: -2\nref: +x\nplayers: =A1, @B\nsectors: Z\n=A1: pass"
    )
    data = exported([log], name)
    if name == "xlsx":
        rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    elif name == "ods":
        content = ElementTree.fromstring(unzipped(data)["content.xml"])
        rows = [[paragraph.text for paragraph in content.findall(".//{*}p")]]
    else:
        rows = csv.reader(io.StringIO(data.decode()), delimiter="," if name == "csv" else "\t")
    cells = [cell for row in rows for cell in row if cell]
    assert "'=1+1" in cells and not [cell for cell in cells if cell[0] in "=+-@"]
    assert next(read_bytes(data)).log == log


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_the_blank_sheet_once_filled_in_is_a_game(kind):
    blank = blank_sheet(kind)
    assert refusal(blank).code == "player-count"
    filled = {row[0]: row[1:] for row in GRID if row[0] not in ("", "round", "score")}
    filled["final score"] = filled["end"]
    scores = [row[1:] for row in GRID if row[0] == "score"]

    def cells(key):
        return scores.pop(0) if key == "score" and scores else filled.get(key, [])

    if kind == "csv":
        data = delimited(
            [[key, *cells(key)] for key, *_ in csv.reader(io.StringIO(blank.decode()))]
        )
    else:
        book = openpyxl.load_workbook(io.BytesIO(blank))
        for key, *row in book.active.rows:
            for cell, value in zip(row, cells(str(key.value)), strict=False):
                cell.value = value
        data = saved(book)
    assert ids(data) == [FRIDAY_ID]


def test_a_sheet_with_no_final_score_has_no_end():
    rows = [line.split(": ") for line in HEAD.splitlines()] + [["Ola", "pass"], ["final score"]]
    (reading,) = read_bytes(delimited(rows))
    assert [one.verb for one in play(reading.source).log.actions()] == ["pass"]


def test_a_stray_comma_before_the_first_name_does_not_make_a_text_a_spreadsheet():
    typed = "players: , Ola; Marek, Zosia\nend: Ola 15, Marek 9, Zosia 3\n"
    cells = "players: ,Ola,Marek,Zosia\nend: ,15,9,3\n"
    assert read(typed) == read(cells)
    assert read(typed).header.players == ("Ola", "Marek", "Zosia")


def test_escaped_characters_in_a_workbook_are_always_text():
    rows = [["players", "A_xD83D__xDE00_", "B_xD800_"], ["end", 15, 9]]
    assert next(read_bytes(xlsx(rows))).log.header.players == ("A😀", "B\ufffd")


@pytest.mark.parametrize("saver", ["semicolons", "xlsx", "ods"])
@pytest.mark.parametrize("shown", ["#REF!", "#NAME?", "#N/A", "#DZIEL/0!", "########", "Err:502"])
@pytest.mark.parametrize("row", [3, 9, 20], ids=["date", "turn", "final score"])
def test_a_cell_that_shows_an_error_is_not_taken_for_a_comment(row, shown, saver):
    rows = [list(one) for one in GRID]
    rows[row - 1][1] = shown
    (problems,) = ids(SAVERS[saver](rows))
    (problem,) = [one for one in problems if one.code == "cell-without-value"]
    assert (problem.severity, problem.line, shown in problem.message) == ("error", row, True)


def test_a_formula_saved_without_its_result_is_not_taken_for_an_empty_cell():
    problem = refusal(xlsx([*GRID[:-1], ["end", "=7+9", 9, 12]]))
    assert (problem.line, "without its result" in problem.message) == (20, True)


def test_an_error_beside_the_games_refuses_none():
    noted = [*GRID[:6], [*GRID[6][:4], "Notes"], [*GRID[7][:4], "#N/A"], *GRID[8:]]
    assert ids(xlsx(noted, [["Average", "#DIV/0!", "=1+1"]])) == [FRIDAY_ID]


@pytest.mark.parametrize("ref", ["007", "1e5", "3-4", "1" * 20, "TRUE", "Mar-1", "6-Nov"])
def test_an_exported_ref_is_nothing_that_a_spreadsheet_converts(ref):
    log = read(f"ref: {ref}\nplayers: A, B\nwinner: A")
    data = exported([log], "csv")
    assert ["ref", f'"{ref}"'] in csv.reader(io.StringIO(data.decode()))
    assert next(read_bytes(data)).log == log


def test_sheets_under_empty_rounds_stay_at_their_rounds():
    rows = [
        ["sectors", "Z", "R", "P", "M"],
        ["round", "A", "B"],
        [1, "scout", "pass"],
        [2],
        [3],
        [4],
    ]
    rows += [["score", 3, 4], ["holds", "Z", "R"], [5], [6], ["score", 8, 6], [7], ["score"], [8]]
    (reading,) = read_bytes(delimited([*rows, ["final score", 15, 9], ["holds", "M"]]))
    assert ids(reading.source) == ids(
        "players: A, B\nsectors: Z, R, P, M\nA: scout\nB: pass\n"
        "after round 4\nscore: A 3, B 4\nholds: A Z; B R\n"
        "after round 6\nscore: A 8, B 6\nend: A 15, B 9\nholds: A M"
    )
    assert reading.log.turn_count == 12
    assert [(one.line, one.code) for one in reading.problems] == [
        (7, "empty-rounds"),
        (11, "empty-rounds"),
    ]


def test_the_blank_sheet_takes_the_holders_after_round_4_and_at_the_end():
    filled = {"players": [["A", "B"]], "holds": [["Z"], ["", "Z"]], "final score": [[15, 9]]}
    keys = [row[0] for row in csv.reader(io.StringIO(blank_sheet("csv").decode("utf-8-sig")))]
    (reading,) = read_bytes(delimited([[key, *(filled.get(key) or [[]]).pop(0)] for key in keys]))
    assert reading.problems == [] and "score:\n" not in reading.source
    assert ids(reading.source) == ids(
        "players: A, B\nafter round 4\nholds: A Z\nend: A 15, B 9\nholds: B Z"
    )


def result_grid(*rows):
    names = ["Ola", "Marek", "Zosia"]
    return delimited([["players", *names], ["round", *names], ["end", 15, 3, 2], *rows])


@pytest.mark.parametrize(
    "rows",
    [
        [["holds", "Bay", "-", "Mines, T1"], ["nobody holds", "Lab", "Vortex"]],
        [["holds", "Bay", "none", "Mines and T1"], ["Nobody holds:", "Lab; Vortex", "-"]],
        [["holds", "Bay", "0", "Mines i T1", "nobody Lab, Vortex"], ["nobody holds"]],
        [["holds", "Ola Bay", "Zosia Mines, T1; nobody Lab, Vortex"], ["nobody holds", "none"]],
    ],
    ids=range(4),
)
def test_a_grid_notes_the_sectors_that_nobody_holds(rows):
    typed = "holds: Ola Wreck Bay; Zosia Mines, T1; nobody Laboratory, Vortex"
    assert ids(result_grid(*rows)) == ids(f"players: Ola, Marek, Zosia\nend: 15, 3, 2\n{typed}")


def test_a_misspelt_sector_under_a_name_is_the_cell_that_is_blamed():
    problem = refusal(result_grid(["holds", "Wreck Bay", "Labratory"]))
    assert (problem.line, [fix.new for fix in problem.fixes]) == (4, ["Laboratory"])


@pytest.mark.parametrize("row", [["variant", "-"], ["variant", "no"], ["date", "–"]])
def test_a_header_cell_that_says_there_is_nothing_to_note(row):
    assert ids(delimited([row]) + result_grid()) == ids(result_grid())


def test_the_blank_workbook_with_all_the_players_in_one_cell():
    # Its formulas copy that cell into the `round` row.
    one_cell = {"players", "round"}
    rows = [[row[0], "Ola, Marek, Zosia"] if row and row[0] in one_cell else row for row in GRID]
    assert ids(xlsx(rows)) == [FRIDAY_ID]


@pytest.mark.parametrize("save", [delimited, xlsx, ods])
@pytest.mark.parametrize(
    ("rows", "row", "in_front"),
    [
        ([["g1", *row] for row in TWO_COLUMNS], 3, "g1"),
        ([row[::-1] for row in GRID], 4, "Zosia"),
        ([list(column) for column in zip(*TWO_COLUMNS, strict=True)], 1, "game"),
    ],
    ids=["a column in front", "right to left", "turned over"],
)
def test_players_outside_the_first_column_are_pointed_at(save, rows, row, in_front):
    problem = refusal(save(rows))
    assert (problem.code, problem.line) == ("no-players", row)
    assert f'stands after "{in_front}"' in problem.message


def test_the_word_players_in_a_title_or_a_sheet_of_totals_refuses_nothing():
    assert ids(delimited([["game", "Players"], *TWO_COLUMNS[1:]])) == [FRIDAY_ID]
    book = openpyxl.load_workbook(io.BytesIO(xlsx(GRID)))
    book.create_sheet("Totals").append(["Month", "Players"])
    book.save(out := io.BytesIO())
    (reading,) = read_bytes(out.getvalue())
    assert game_id(reading.log) == FRIDAY_ID
    assert [one.code for one in reading.problems] == ["sheet-not-read"]


@pytest.mark.parametrize("title", ["# Friday,players", "Friday;players", "tags: club,players,x"])
@pytest.mark.parametrize("key", ["players:", "**Players**:", "players\u200b:"])
@pytest.mark.parametrize("line_end", ["\n", "\u2028"])
def test_a_text_log_is_no_sheet_for_the_word_players_after_a_comma(title, key, line_end):
    text = line_end.join([title, f"{key} Ola, Marek", "winner: Ola"])
    assert separator_of(text) is None


def test_a_misspelt_key_keeps_its_repair_beside_a_column_called_players():
    problem = refusal(xlsx([["Key", "Players"], ["playres", "Ola", "Marek"], ["winner", "Ola"]]))
    assert (problem.line, [fix.new for fix in problem.fixes]) == (2, ["players"])


def test_misplaced_players_are_found_behind_a_sheet_of_notes():
    book = openpyxl.load_workbook(io.BytesIO(xlsx([["Our games"]])))
    book.create_sheet("Games").append(["g1", "players", "Ola", "Marek"])
    book.save(out := io.BytesIO())
    (reading,) = read_bytes(out.getvalue(), "book")
    assert (reading.file, 'after "g1"' in reading.problems[0].message) == ("book [Games]", True)
