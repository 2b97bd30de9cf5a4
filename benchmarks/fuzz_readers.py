"""Feeds mutated files to each reader. Run it as `python -m benchmarks.fuzz_readers`.

A reader may only accept or refuse. What it accepts must replay without a crash, and must read back
from its own text as the same game.
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

from analyzer.formats import read_bytes, read_text, write_text
from analyzer.formats.vocabulary import KEYS, VERBS
from analyzer.game.identity import game_id
from analyzer.game.problems import has_error
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from tests.formats import samples
from tests.support import read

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
MARKS = [
    '"',
    '""',
    "“",
    "”",
    ",",
    ";",
    ":",
    "#",
    "!",
    ".",
    "?",
    "\n",
    "\r",
    "\t",
    " ",
    "'",
    "=",
    "-",
]
MARKS += [
    "+2",
    "2x ",
    "0",
    "-1",
    "1e999",
    "9" * 30,
    "²",
    "٣",
    "İ",
    "\u0301",
    "\u2028",
    "\ufeff",
    "\0",
]
MARKS += [
    "(late)",
    " at ",
    " for ",
    " from ",
    " with ",
    " to ",
    "won",
    "nobody",
    "T6",
    "Ola",
    "_xD800_",
]
MARKS += [
    "null",
    "true",
    "[]",
    "{}",
    "[",
    "}",
    "\\ud800",
    "\\u0002",
    "<",
    "&#10;",
    "</row>",
    "XFD9",
]
WORDS = [word.encode() for word in (*MARKS * 4, *KEYS, *VERBS)]
TOKEN = re.compile(rb"[\w\x80-\xff]+|.", re.DOTALL)


def seeds():
    logs = [read(TABLE), read(RESULT)]
    grid = samples.GRID[:9] + samples.GRID[11:12] + samples.GRID[-1:]
    scored = samples.bgstats_play((1, "8+7", True), (3, None, False), (3, "4.5", False), bggId=7)
    posted = samples.bgg_play('name="Ola" score="15" win="1"', 'name="" startposition="2"')
    return {
        "text": [TABLE.encode(), RESULT.encode() * 2, TABLE.encode("utf-16")],
        "csv": [samples.exported(logs, "csv"), samples.delimited(grid, ";")],
        "json": [samples.exported(logs, "json"), samples.exported(logs, "jsonl")],
        "xlsx": [samples.exported(logs, "xlsx"), samples.xlsx(grid)],
        "ods": [samples.ods(grid)],
        "parquet": [samples.exported(logs, "parquet")],
        "zip": [samples.zipped({"a.txt": RESULT, "in.zip": samples.zipped({"b.txt": RESULT})})],
        "bgstats": [samples.bgstats(scored, samples.bgstats_play(gameRefId=3))],
        "bgg": [samples.bgg(posted) * 2],
    }


def mutated(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.6:  # past the checksums, to the content
        files = samples.unzipped(data)
        name = chance.choice([one for one in files if not one.startswith(("docProps", "xl/theme"))])
        if not files[name].startswith(b"PK"):
            return samples.zipped(files | {name: mutated(files[name], chance)})
    binary = data.startswith((b"PK", b"PAR1")) or chance.random() < 0.1
    parts = [data[at : at + 1] for at in range(len(data))] if binary else TOKEN.findall(data)
    for _ in range(chance.choice((1, 1, 1, 2, 3, 8))):
        at, other = chance.randrange(len(parts)), chance.randrange(len(parts))
        new = chance.randbytes(1) if binary else chance.choice(WORDS)
        kind = 0 if binary and chance.random() < 0.8 else chance.randrange(6)
        parts[at] = (
            new,
            parts[at] + new,
            b"",
            parts[other],
            parts[at] + b"".join(parts[other : other + chance.randrange(40)]),
            parts[at] + b" " + new + b" ",
        )[kind]
    return b"".join(parts[: chance.randrange(len(parts))] if chance.random() < 0.03 else parts)


def try_file(data):
    """Says whether any game was accepted."""
    readings = list(read_bytes(data, "fuzz"))
    assert readings, "the file was dropped in silence"
    for reading in readings:
        f"{reading.source}{reading.file}{[one.message for one in reading.problems]}".encode()
        if reading.log is None:
            assert reading.skipped or has_error(reading.problems), "refused with no reason"
            continue
        replay(reading.log, stand_in())
        for text in (write_text(reading.log), reading.source):
            (again,) = read_text(text)
            assert again.log and game_id(again.log) == game_id(reading.log), again.problems
    return any(reading.log for reading in readings)


def cpu_seconds():
    """With that of child processes, since Parquet is read in one."""
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="by default, all")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU, for each reader")
    parser.add_argument("--deadline", type=float, default=float("inf"), help="by the clock, in all")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance, stop = random.Random(options.seed), time.monotonic() + options.deadline
    files = {name: one for name, one in seeds().items() if name in (options.readers or [name])}
    figures = {name: {"cpu": 0.0, "files": 0, "accepted": 0, "failed": 0} for name in files}
    seen = set()
    while time.monotonic() < stop:
        name = min(figures, key=lambda one: figures[one]["cpu"])
        tally, started = figures[name], cpu_seconds()
        if tally["cpu"] >= options.seconds:
            break
        data = mutated(chance.choice(files[name]), chance)
        try:
            tally["accepted"] += try_file(data)
        except Exception as error:
            tally["failed"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (name, place.filename, place.lineno) not in seen:
                seen.add((name, place.filename, place.lineno))
                kept = Path(tempfile.mkdtemp(prefix="fuzz-"), name)
                kept.write_bytes(data)
                print(f"{kept}: {place.filename}:{place.lineno}: {error!r:.300}", flush=True)
        tally["files"] += 1
        tally["cpu"] += cpu_seconds() - started
    for name, tally in figures.items():
        print(f"{name:8}", ", ".join(f"{value:,.0f} {label}" for label, value in tally.items()))
    return any(tally["failed"] for tally in figures.values())


if __name__ == "__main__":
    sys.exit(main())
