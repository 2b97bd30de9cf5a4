"""Score tables as groups keep them. All of the games are invented."""

import csv
import io
from datetime import date, datetime, time

import pytest

from analyzer.formats.score_tables.blank import blank_season
from analyzer.game.result import end_sheet
from benchmarks.sample_files import delimited, ods, xlsx
from tests.formats.score_tables.tables import games, readings, told
from tests.support import CASES

TABLES = CASES / "score-tables"
FIRST, SECOND = "2026-03-06 Iga 15*, Radek 11", "2026-03-13 Iga 9, Radek 16*, Tola 12"
RIGHT = {
    "row-per-game.csv": [FIRST, SECOND.replace("-13", "-06"), "2026-03-13 Radek 15, Tola 15*"],
    "row-per-game-pairs.csv": [FIRST, SECOND],
    "row-per-game-packed-cells.csv": [FIRST, *["2026-03-13 Iga 8, Radek 15*"] * 2],
    "row-per-game-players-first.csv": ["2026-03-06 Iga*, Radek", "2026-03-13 Iga, Tola*"],
    "row-per-player-winner-name.csv": [
        "2026-03-06 Iga 15* > Radek 11",
        "2026-03-06 Radek 16* > Tola 12 > Iga 9",
    ],
    "places-only.txt": ["2026-03-06 Iga*, Radek, Tola", "2026-03-13 Iga, Radek, Tola*"],
    "line-per-game.txt": [
        "2026-03-13 Iga 7, Radek 15, Tola 15*",
        SECOND.replace("-13", "-06"),
        FIRST,
    ],
    "score-pad.csv": ["Iga 15*, Radek 11, Tola 10"],
    "klub.csv": [
        "2025-01-10 Kasia 15*, Michał 14, Ola 12",
        "2025-02-07 Michał 10, Łukasz 15*, Żaneta 8",
        "2025-03-21 Ola 7, Paweł 16*",
    ],
    "row-per-game-no-header-us-dates.csv": ["no-headings"],
    "us-dates.txt": [
        f"2026-03-{day} Iga 15* > Radek {score}" for day, score in (("06", 3), (13, 4), (20, 5))
    ],
    "same-day-rematch.txt": [
        f"2026-08-03 {players}" for players in ("Iga* > Radek", "Iga > Radek*", "Iga* > Radek")
    ],
}


@pytest.mark.parametrize("path", sorted(TABLES.iterdir()), ids=lambda path: path.name)
def test_each_case_gives_its_games(path):
    assert games(path.read_bytes()) == RIGHT[path.name]


def test_holders_durations_notes_and_what_is_skipped():
    title, *played, means = readings((TABLES / "klub.csv").read_bytes())
    assert [(one.skipped, one.problems[0].line) for one in (title, means)] == [(True, 1), (True, 6)]
    holds = [end_sheet(one.log).holds for one in played]
    assert holds == [(("Wreck Bay", 0),), (("Wreck Bay", -1),), ()]
    assert [one.log.header.minutes for one in played] == [90, 75, 60]
    assert played[1].log.header.notes == ("zacięta końcówka",)


def test_places_without_scores():
    found = [one for one in readings((TABLES / "places-only.txt").read_bytes()) if one.log]
    assert [one.log.header.ranks for one in found] == [(1, 2, 3), (1, 2, 2)]


@pytest.mark.parametrize(
    "table",
    [
        "Kiedy;Iga pkt;Radek pkt;Tola pkt;Rundy\n6.3.2026;15;11;-;7\n13.3.2026;9;16;12;8",
        "Date,Name,Score,Name,Score,Name,Score\n2026-03-06,Iga,15,Radek,11\n"
        "2026-03-13,Iga,9,Radek,16,Tola,12",
        "Date,1st,1st score,2nd,2nd score,3rd,3rd score\n2026-03-06,Iga,15,Radek,11\n"
        "2026-03-13,Radek,16,Tola,12,Iga,9",
        'Date,Players,Scores\n2026-03-06,Iga & Radek,15-11\n2026-03-13,"Iga, Radek, Tola",9/16/12',
        'Date,Result\n2026-03-06,"Iga (15), Radek (11)"\n2026-03-13,"Iga: 9, Radek: 16, Tola: 12"',
        "Data,Gracz,Punkty\n2026-03-06,Iga,15\n,Radek,11\n\n2026-03-13,Iga,9\n,Radek,16\n,Tola,12",
        "Player,Hunts,Total\n6 March 2026\nIga,4,15\nRadek,0,11\n13 March 2026\nIga,1,9\n"
        "Radek,2,16\nTola,3,12",
        "Game,Date,Player,Score,Won\n1,2026-03-06,Iga,15,yes\n2,2026-03-13,Iga,9,no\n"
        "1,2026-03-06,Radek,11,no\n2,2026-03-13,Radek,16,yes\n2,2026-03-13,Tola,12,no",
        "Player,2026-03-06,2026-03-13,Total\nIga,15,9,24\nRadek,11,16,27\nTola,,12,12",
        "Date,Iga,,Radek,,Tola,\n,Score,Place,Score,Place,Score,Place\n2026-03-06,15,1,11,2\n"
        "2026-03-13,9,3,16,1,12,2",
        "| Date | Iga | Radek | Tola |\n|---|---|---|---|\n| 2026-03-06 | 15* | 11 | |\n"
        "| 2026-03-13 | 9 | 16 | 12 |",
        "Night of 2026-03-06\n,Iga,Radek\nHunts,5,4\nSectors,10,7\nTotal,15,11\n\n"
        "Night of 2026-03-13\n,Tola,Iga,Radek\nHunts,2,4,6\nSectors,10,5,10\nTotal,12,9,16",
        "Date,Iga,Radek\n2026-03-06,15,11\n\nDate,Tola,Radek,Iga\n2026-03-13,12,16,9",
        "Date,Iga,Radek,Tola\n2026-03-06,9+6,11,\n2026-03-13,9,16,12\n,24,27,12",
        "Our league\n6 Mar 2026 - Iga 15 Radek 11\n13 Mar 2026 - Iga 9, Radek 16, Tola 12 # close",
        "Date\tIga\tRadek\tTola\n3/6/2026\t15\t11\t\n3/13/2026\t9\t16\t12",
        "Liga 2026\nData;Iga;Radek;Tola\n6.03;15;11\n13 marca;9;16;12",
        "2026\nUnnamed: 0,Iga,Radek,Tola\n03/06,15.0,11.0,\n03/13,9.0,16.0,12.0",
        "| **Date** | **Players** | **Results** |\n| :---: | :---: | :--- |\n"
        "| 2026-03-06 | 2 | 1st Iga 15 , 2nd Radek 11 |\n"
        "| 2026-03-13 | 3 | 1st Radek 16 , 2nd Tola 12 , 3rd Iga 9 |",
        "Date,Iga,Radek,Tola,,Player,Wins\n2026-03-06,15,11,,,Tola,0\n2026-03-13,9,16,12,,Iga,1\n"
        ",,,,,Radek,1",
        "Date,Iga,Radek,Tola,Hunts,Notes\n2026-03-06,15,11,,7,Wins again\n2026-03-13,9,16,12,8,sum",
        "Liga 2026\n6.03 Iga 15, Radek 11\n13 marca: Iga 9, Radek 16, Tola 12",
        "2026\nMarch 6: Iga 15, Radek 11\nIga 9, Radek 16, Tola 12 (13.03)",
        "2026 in numbers\nTortuga 2199, 6th March\nIga 15, Radek 11\nChess, 7th March\n"
        "Iga 1, Radek 0\nTortuga 2199, 13th March\nRadek 16, Tola 12, Iga 9",
        "6.03.2026 Tortuga: Iga 15, Radek 11\n6.03.2026 Catan: Iga 10, Radek 8\n"
        "13.03.2026 Tortuga 2199: Iga 9, Radek 16, Tola 12",
        "Liga 2026\nAt home, 6 March\nIga 15, Radek 11\n13 March\nIga 9, Radek 16, Tola 12",
        "Data;Iga;Radek;Tola\n6.03.2026;15;11;nb\n13.03.2026;9;16;12",
        "date,p1_nickname,p1_total_point,p2_nickname,p2_total_point,p3_nickname,p3_total_point\n"
        "2026-03-06,Iga,15,Radek,11\n2026-03-13,Iga,9,Radek,16,Tola,12",
    ],
    ids=range(28),
)
def test_the_same_two_games_in_other_layouts(table):
    assert games(table) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("table", "game"),
    [
        ("Winner,Loser,Score\nIga,Radek,15-11", "Iga 15*, Radek 11"),
        ("Winner,Winner score,Loser,Loser score\nIga,15,Radek,11", "Iga 15*, Radek 11"),
        ('Players,Winner,Winning score\n"Iga, Radek",Iga,15', "Iga 15*, Radek"),
        ("Player 1,Player 2,Winner\nIga,Radek,Player 2", "Iga, Radek*"),
        ("Player 1,Player 2,Winner\nIga,Radek,1", "Iga*, Radek"),
        ("Player 1,Player 2,Winner\nIga,Radek,draw", "Iga*, Radek*"),
        ("Date,Iga,Radek\n2026-03-06,L,W", "2026-03-06 Iga, Radek*"),
        ("Date,Iga,Radek\n2026-03-06,2nd,1st", "2026-03-06 Iga, Radek*"),
        ("Iga,Radek,Who started\n15,11,Radek", "Radek 11 > Iga 15*"),
        ("Seat 2,Score 2,Seat 1,Score 1\nIga,15,Radek,11", "Radek 11 > Iga 15*"),
        ("First player,Second player,Winner\nIga,Radek,Radek", "Iga > Radek*"),
        ('Player,Score\n"Sowa, Iga",15\n"Wilk, Radek",11', "Sowa, Iga 15*, Wilk, Radek 11"),
        (",Iga,Radek\nSectors,9,7\nHunts,3,5\nTotal,12,12\nWinner,,x", "Iga 12, Radek 12*"),
        ('Winner,Opponents\nIga,"Radek, Tola"', "Iga*, Radek, Tola"),
        ('Date,Result\n2026-03-06,"1. Radek, 2. Iga"', "2026-03-06 Iga, Radek*"),
        ("2026-03-06: Iga 15 - 11 Radek", FIRST),
        ("2026-03-06 Iga beat Radek 15:11", FIRST),
        ("Radek,Iga,\n7,9,Sectors\n4,6,Hunts\n11,15,Total", "Iga 15*, Radek 11"),
        (",Iga,Radek\nSectors,9,7\nHunts,6,4\nTotal,15,11\nSum,30,22", "Iga 15*, Radek 11"),
        ("Jan 15, Maja 11", "Jan 15*, Maja 11"),
        ("Iga 15 - 11 Jan", "Iga 15*, Jan 11"),
        ("Rematch: Iga 15, Radek 11", "Iga 15*, Radek 11"),
        ("6.03 Iga 15, Radek 11", "no-year"),
        ("end: Iga 15, Radek 15\nwinner: Radek", "no-players"),
        ("Winner,Score,Runners-up\nIga,15–11,Radek", "Iga 15*, Radek 11"),
    ],
    ids=range(25),
)
def test_ways_to_say_who_won_and_who_started(table, game):
    assert games(table) == [game]


def test_a_holder_by_a_mark_in_the_players_row():
    table = "Player,Score,Wreck Bay after round 4,Wreck Bay\nIga,15,no,no\nRadek,11,yes,no"
    early, end = readings(table)[0].log.actions()
    assert (early.amount, early.sheet.holds) == (4, (("Wreck Bay", 1),))
    assert end.sheet.holds == (("Wreck Bay", -1),)


def test_a_mark_in_every_players_row_may_be_for_the_expansion():
    table = "Game,Player,Score,Wreck Bay\n1,Iga,15,1\n1,Radek,11,1\n2,Iga,15,0\n2,Radek,9,0"
    assert games(table) == ["unclear-columns"]
    logs = [one.log for one in readings(table, columns=["D=expansion"])]
    assert [(bool(one.header.tags), end_sheet(one).holds) for one in logs] == [
        (True, ()),
        (False, ()),
    ]


def test_a_player_who_is_mostly_away_is_asked_about():
    table = "Iga,Radek,Tola\n15,11,ill\n15,9,abroad\n9,16,12"
    assert games(table) == ["unclear-columns"]
    assert games(table, columns=["C=score:Tola"])[-1] == "Iga 9, Radek 16*, Tola 12"


@pytest.mark.parametrize("save", [xlsx, ods, delimited])
def test_a_workbooks_own_dates(save):
    rows = [["Date", "Iga", "Radek"], [date(2026, 3, 6), 15, 11]]
    assert games(save(rows)) == [FIRST]


def test_a_workbooks_own_times():
    rows = [["Date", "Iga", "Radek", "Time"], [datetime(2026, 3, 6, 19, 30), 15, 11, time(1, 20)]]
    header = readings(xlsx(rows))[0].log.header
    assert (header.time, header.minutes) == (time(19, 30), 80)


def test_standings_and_notes_beside_the_games_are_no_games():
    played = [["Date", "Iga", "Radek"], ["2026-03-06", 15, 11]]
    standings = [["Player", "Games", "Points"], ["Iga", 1, 15], ["Radek", 1, 11]]
    found = readings(xlsx([["Snacks", "Ola"], ["Drinks", "Jan"]], played, standings))
    assert [told(one.log) if one.log else one.skipped for one in found] == [FIRST, True]
    assert [one.code for one in found[1].problems] == ["sheet-not-read"] * 2


def test_with_no_dated_sheet_every_table_is_read():
    sheets = [[["Iga", "Radek"], [15, score]] for score in range(6, 31)]
    assert len(games(xlsx(*sheets))) == 25


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_blank_season_is_read_with_no_question(kind):
    assert games(blank_season(kind)) == ["empty-file"]
    (headings,) = csv.reader(io.StringIO(blank_season("csv").decode("utf-8-sig")))
    row = ["2026-03-06", "Radek", 11, "Iga", 15, *[""] * 7, "Radek", "Iga", "Bay, Lab", 90, "close"]
    (reading,) = readings((xlsx if kind == "xlsx" else delimited)([headings, row]))
    assert told(reading.log) == "2026-03-06 Radek 11 > Iga 15*"
    assert [one.sheet.holds[0][1] for one in reading.log.actions()] == [0, 1]
    assert (len(reading.log.header.sectors), reading.log.header.minutes) == (2, 90)


def test_a_pad_adds_up_hunts_and_cards_and_says_what_it_leaves_out():
    assert readings((TABLES / "score-pad.csv").read_bytes())[0].problems == []
    pad = "Category,Iga,Radek\nWreck Bay points,4,0\nHunts,5,4\nCards,6,7\nRounds,8,8"
    (reading,) = readings(pad, columns=["A=part"])
    assert told(reading.log) == "Iga 15*, Radek 11"
    assert [one.code for one in reading.problems] == ["part-not-added"]


def test_a_name_with_a_byte_that_is_no_text_makes_no_new_person():
    table = "Game,Player,Score\n1,Iga,15\n1,Radek\0,11\n2,Iga,15\n2,Radek,9"
    assert games(table) == ["bad-name", "Iga 15*, Radek 9"]
