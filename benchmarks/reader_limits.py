"""How the readers meet their limits. Run it as `python -m benchmarks.reader_limits`.

Each file past a limit is read in a process of its own under a 2 GB cap on memory. Then each format
is read at two sizes, one ten times the other. All times are CPU times.
"""

import io
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from analyzer.formats import read_bytes
from analyzer.formats.registry import EXPORTS
from analyzer.limits import MB
from benchmarks import sample_files
from benchmarks.sample_files import HEAD
from benchmarks.sample_games import FRIDAY, read

UPLOAD = 63 * MB
READ = """import sys, pathlib, analyzer.formats as formats
readings = list(formats.read_bytes(pathlib.Path(sys.argv[1]).read_bytes()))
print(*{problem.code for one in readings for problem in one.problems} or ["ACCEPTED"])"""


def filled(start, unit, end=""):
    return (start + unit * (UPLOAD // len(unit)) + end).encode()


def huge_zip():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.txt", "w") as member,
    ):
        for _ in range(513):
            member.write(bytes(MB))
    return out.getvalue()


def repeated_row(rows, columns):
    cell = f'<table-cell number-columns-repeated="{columns}"><p>a</p></table-cell>'
    return sample_files.ods_of(f'<table-row number-rows-repeated="{rows}">{cell}</table-row>')


PAST_A_LIMIT = {
    "text, one line": lambda: filled(HEAD, "x"),
    "text, actions": lambda: filled(HEAD, "Ola: pass\n"),
    "text, blank lines": lambda: filled(HEAD, "\n"),
    "text, a name": lambda: (HEAD + "Ola: buy " + "x" * 9_000).encode(),
    "csv, one cell": lambda: filled('players,A,B\nnote,"', "x\n", '"'),
    "csv, actions": lambda: filled("players,A,B\nsectors,Z\n", "A,pass\n"),
    "csv, wide rows": lambda: filled("players,A,B\nsectors,Z\n", "A" + ",pass" * 150 + "\n"),
    "score table, rows": lambda: filled("Date,Iga,Radek\n", "2026-03-06,15,11\n"),
    "json, nesting": lambda: filled("", "["),
    "json, actions": lambda: filled('{"players":["A","B"],"setup":[', '{"verb":"done"},', "{}]}"),
    "xml, nesting": lambda: filled("", "<plays>"),
    "xml, one tag": lambda: filled('<plays a="', "x"),
    "zip, unpacked": huge_zip,
    "zip, files": lambda: sample_files.zipped({str(at): "" for at in range(20_001)}),
    "ods, repeated rows": lambda: repeated_row(1_000_000, 1),
    "ods, repeated cells": lambda: repeated_row(19_000, 16_000),
}


def cpu_seconds():
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2048 * MB, 2048 * MB))


def refusals():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, make in PAST_A_LIMIT.items():
            path.write_bytes(make())
            started = cpu_seconds()
            command = [sys.executable, "-c", READ, path]
            done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
            answer = done.stdout.strip() or f"CRASHED {done.stderr[-200:]}"
            print(f"{name:22} {cpu_seconds() - started:5.1f} s  {answer}", flush=True)


def growth(games=50):
    log = read(FRIDAY)
    for name in EXPORTS:
        seconds = []
        for count in (1, games, 10 * games):  # the first only warms up
            data, started = sample_files.exported([log] * count, name), cpu_seconds()
            assert sum(one.log is not None for one in read_bytes(data)) == count
            seconds.append(cpu_seconds() - started)
        rate = 10 * games * log.action_count / seconds[2]
        print(
            f"{name:8} x{seconds[2] / seconds[1]:4.1f}  {rate:9,.0f} actions a second", flush=True
        )


def table_growth(games=500):
    layouts = {
        "a row a game": ("Game,Iga,Radek\n", "{0},15,11\n"),
        "a row a player": ("Game,Player,Score\n", "{0},Iga,15\n{0},Radek,11\n"),
        "score pads": ("", ",Iga,Radek\nHunts,5,4\nSectors,10,7\nTotal,15,11\n\n"),
        "a line a game": ("", "2026-03-06: Iga 15, Radek 11\n"),
    }
    for name, (headings, game) in layouts.items():
        seconds = []
        for count in (3, games, 10 * games):
            data = (headings + "".join(map(game.format, range(1, count + 1)))).encode()
            started = cpu_seconds()
            assert sum(one.log is not None for one in read_bytes(data)) == count
            seconds.append(cpu_seconds() - started)
        rate = 10 * games / seconds[2]
        print(f"{name:15} x{seconds[2] / seconds[1]:4.1f}  {rate:7,.0f} games a second", flush=True)


if __name__ == "__main__":
    growth()
    table_growth()
    refusals()
