"""Feeds mutated files to each reader. Run it as `python -m benchmarks.fuzz_readers`.

A reader may only accept or refuse, and soon. A game that it accepts must replay and be made ready
to store without a crash, and must read back as the same game from our text and from its own.
"""

import argparse
import json
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from analyzer.formats import read_bytes, read_text, write_text
from analyzer.formats.packs.pack_files import pack_as_toml, read_pack
from analyzer.formats.parquet import child as parquet_child
from analyzer.formats.parquet import reader as parquet
from analyzer.game.identity import game_id
from analyzer.limits import Limits
from analyzer.problems import has_error
from analyzer.service.checking import PackFinder, examine
from analyzer.store import prepare
from benchmarks import sample_files
from benchmarks.fuzz_mutations import mutated
from benchmarks.fuzz_seeds import seeds

PATIENCE = 20  # seconds for one file
LARGEST_SEED = 60_000
SOUND = set()  # the texts that passed: most mutations leave a file's other games as they were


def try_file(reader, data):
    """Says whether anything was accepted, and gives the problems."""
    return try_pack(data) if reader == "pack" else try_games(data)


def try_games(data):
    readings, problems = list(read_bytes(data, "fuzz")), []
    assert readings, "the file was dropped in silence"
    for reading in readings:
        if reading.log and hash(reading.source) in SOUND:
            continue
        entry, game = examine(reading, PackFinder(None))
        f"{entry.source}{entry.file}{''.join(one.message for one in entry.problems)}".encode()
        problems += entry.problems
        if game is None:
            assert reading.skipped or has_error(entry.problems), "refused with no reason"
        else:
            prepare([(game, reading.source)])
        for text in (write_text(reading.log), reading.source) if reading.log else ():
            (again,) = read_text(text)
            assert again.log and game_id(again.log) == game_id(reading.log), again.problems
        if reading.log:
            SOUND.add(hash(reading.source))
    return any(reading.log for reading in readings), problems


def try_pack(data):
    pack = read_pack(data, Limits())
    if isinstance(pack, list):
        assert has_error(pack), "refused with no reason"
        "".join(one.message for one in pack).encode()
        return False, pack
    again = read_pack(pack_as_toml(pack, pack.name), Limits())
    assert not isinstance(again, list) and again.hash == pack.hash, again
    return True, []


def fuzz(reader, options):
    """A file with a new kind of problem, and now and then an accepted one, is mutated further."""
    chance, first = random.Random(f"{reader} {options.seed}"), seeds()[reader]
    files, kinds, places = list(first), set(), set()
    tally, started = {"files": 0, "accepted": 0, "failed": 0}, cpu_seconds()
    signal.signal(signal.SIGALRM, out_of_patience)
    while cpu_seconds() - started < options.seconds:
        data = mutated(chance.choice(chance.choice((first, files))), chance)
        tally["files"] += 1
        signal.alarm(PATIENCE)
        try:
            accepted, problems = try_file(reader, data)
        except Exception as error:
            tally["failed"] += 1
            (kept := options.keep / f"{reader}-{options.seed}-{tally['files']}").write_bytes(data)
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (where := f"{place.filename}:{place.lineno}") not in places:
                places.add(where)
                print(f"{kept}: {where}: {error!r:.300}", flush=True)
            continue
        finally:
            signal.alarm(0)
        tally["accepted"] += accepted
        found = {(one.code, re.sub(r'".*"|`.*`|\d', "", one.message)[-25:]) for one in problems}
        promising = found - kinds or (accepted and chance.random() < 0.05)
        if promising and 0 < len(data) < LARGEST_SEED and is_whole(data):
            files.append(data)
        kinds |= found
    figures = ", ".join(f"{count:,} {label}" for label, count in tally.items())
    print(f"{reader:8} {cpu_seconds() - started:,.0f} s, {figures}", flush=True)
    return tally["failed"]


def is_whole(data):
    """Whether it is safe to unpack in this process, for the next mutation."""
    if data.startswith(b"PK"):
        try:
            return bool(sample_files.unzipped(data))
        except Exception:
            return False
    return not data.startswith(b"PAR1")


def out_of_patience(*_):
    raise RuntimeError(f"no answer in {PATIENCE} seconds")


def cpu_seconds():
    """With that of child processes, since Parquet is read in one."""
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


@contextmanager
def forked_reader(file, limits, most):
    """The Parquet reader's child, without the second that Python and Arrow take to start."""
    reading, writing = os.pipe()

    def work():
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        sys.stdin, sys.stdout = SimpleNamespace(buffer=file), os.fdopen(writing, "w")
        parquet_child.main(json.dumps(asdict(limits)), str(most))

    child = get_context("fork").Process(target=work)
    child.start()
    os.close(writing)
    with os.fdopen(reading, "rb") as out:
        try:
            yield SimpleNamespace(
                stdout=out, kill=child.kill, wait=lambda: child.join() or child.exitcode
            )
        finally:
            child.join()


def fuzz_quickly(options, reader):
    with patch.object(parquet, "_start", forked_reader):
        return fuzz(reader, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="by default, all")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU, for each reader")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="the folder for every file that fails")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    known = list(seeds())
    if unknown := set(options.readers) - set(known):
        parser.error(f"{', '.join(unknown)}: the readers are {', '.join(known)}")
    options.keep = options.keep or Path(tempfile.mkdtemp(prefix="fuzz-"))
    options.keep.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        return sum(pool.map(partial(fuzz_quickly, options), options.readers or known)) > 0


if __name__ == "__main__":
    sys.exit(main())
