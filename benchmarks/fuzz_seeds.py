"""The invented files that each reader's fuzzing starts from."""

import csv
from dataclasses import replace

from analyzer.formats.packs.pack_files import pack_as_csv, pack_as_toml
from analyzer.game.log import Log
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from benchmarks import sample_files
from benchmarks.sample_games import CASES, read

TABLE = """Night one
date: 6 Nov 2026
players: Ola, "Jan, Jr", ?1
sectors: Wreck Bay at T1-T2, Lab, System Shell, Mines
ring: T1 trade, T2, T4 turret, T5
pack: stand-in
tags: club, "a;b"
setup: draw 2x Extract, Maneuver for Ola; find 5 at T1
round 1
1. Ola: move T1, Z; conquer; sabotage "Jan, Jr" with Cutter!; fortify T1 2  # a remark
"Jan, Jr": hunt Kraken +2; unleash Ola won losing X; herd T1 to T2; push ?1 to T4
score: Ola 3, ?1 0
Ola: (late) buy A, B; receive C from ?1; scrap A +1; attack ?1 tied; spend mineral 2
?1: ?; leave
end: Ola 15, "Jan, Jr" 9
holds: Ola Wreck Bay, T1; nobody Mines
winner: Ola
"""
RESULT = """players: Ola, Marek
order: unknown
after round 4
holds: Ola Wreck Bay; Marek Mines
score: Ola 3, Marek -1.5
end: Ola 15, Marek 9
note: close
"""
# Unlike TABLE, it has no error of play, so that what it turns into reaches the fact tables.
PLAYED = """game: A short one
players: Ola, Marek
sectors: Wreck Bay, Laboratory, System Shell, Mines
Ola: conquer Wreck Bay; sabotage Marek; buy 2x Cutter; take mineral
Marek: conquer System Shell; buy Drifting Mines; lay mine; survey T1
Ola: attack Marek won; hunt Kraken; scrap Kraken +4; gain 9
end: Ola 15, Marek 2
"""
SCORE_TABLES = [
    "League 2026\nGame,Date,Player,Score,Place,Seat,Wreck Bay,Time,Variant\n"
    "1,6.03,Iga,15,1,2,yes,19:30,great hunt\n1,,Radek,9+2,2,1,no\n",
    "Player,2026-03-06,2026-03-13,Total\nIga,15,9,24\nRadek,11,16,27\n",
    "Date,Iga,,Radek,\n,Score,Place,Score,Place\n3/13/2026,15,1,11,2\n",
    "Winner;Loser;Score;Sectors;Ships\nIga;Radek;15-11;Bay, Lab;A, B\n",
    "| Date | Results |\n|---|---|\n| 2026-03-06 | 1st Iga 15, 2nd Radek 11 |\n",
    "Liga 2026\nTortuga, 6th March\nIga 15, Radek 11\n13.03 Tortuga: Iga 9 - 16 Radek # close\n",
]


def seeds():
    logs = [read(TABLE), read(RESULT), read(PLAYED)]
    grid = sample_files.GRID[:9] + sample_files.GRID[11:12] + sample_files.GRID[-1:]
    grid += [["holds", "Bay, T1", "none", "Lab", "nobody T2"], ["nobody holds", "Mines"]]
    rows = sample_files.TWO_COLUMNS[:8] + sample_files.TWO_COLUMNS[-1:]
    scored = sample_files.bgstats_play(
        (1, "8+7", True), (3, None, False), (3, "4.5", False), bggId=7
    )
    posted = sample_files.bgg_play('name="Ola" score="15" win="1"', 'name="" startposition="2"')
    small = Pack("small", stand_in().figures, stand_in().cards[:6])
    packed = Log(replace(logs[2].header, pack=small.ref), logs[2].turns)
    inner = sample_files.zipped({"b.csv": sample_files.delimited(grid)})
    tables = sorted((CASES / "score-tables").iterdir())
    sheet = pack_as_csv(small, "small")
    cells = [row for row in csv.reader(sheet.decode("utf-8-sig").splitlines()) if row[0] != "help"]
    return {
        "text": [
            *(text.encode() for text in (TABLE, RESULT * 2, PLAYED)),
            TABLE.encode("utf-16"),
            (CASES / "as-typed" / "notepad-polish.txt").read_bytes(),
            sample_files.exported([packed], "text", small),
        ],
        "full": [sample_files.exported([full_log()], "text")],
        "csv": [
            sample_files.exported(logs, "csv"),
            sample_files.exported(logs[1:], "tsv"),
            sample_files.delimited(grid, ";"),
            sample_files.delimited(rows),
            sample_files.delimited([[line] for line in PLAYED.splitlines()]),
        ],
        "tables": [
            *(path.read_bytes() for path in tables if "no-header" not in path.name),
            *(table.encode() for table in SCORE_TABLES),
            sample_files.xlsx([line.split(",") for line in SCORE_TABLES[0].splitlines()]),
        ],
        "json": [
            sample_files.exported(logs, "json"),
            sample_files.exported(logs, "jsonl"),
            sample_files.exported([packed], "json", small),
            sample_files.exported(logs, "json").replace(b'"verb"', b'"outcome":null,"verb"'),
        ],
        "xlsx": [sample_files.exported(logs, "xlsx"), sample_files.xlsx(grid, rows)],
        "ods": [sample_files.ods(grid), sample_files.ods(rows)],
        "parquet": [sample_files.exported(logs, "parquet")],
        "zip": [sample_files.zipped({"a.txt": PLAYED, "in.zip": inner, "c/d.txt": RESULT})],
        "bgstats": [sample_files.bgstats(scored, sample_files.bgstats_play(gameRefId=3))],
        "bgg": [sample_files.bgg(posted) * 2],
        "pack": [pack_as_toml(small, "small"), sheet, sample_files.xlsx(cells[:12])],
    }


def full_log():
    header = Lineup(players=2).header(1, 0)
    return play_game(header, stand_in(), header.bots, 1).log
