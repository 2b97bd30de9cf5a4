"""The store at two sizes, as ratios: python -m benchmarks.store_scale [--small N] [--large N]

The games are copies of a few hundred simulated ones (see store_build). `--keep DIR` leaves the
two stores there, for timing pages on them.
"""

import argparse
import pickle
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import duckdb

from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.store import Store
from benchmarks.store_build import ORIGINALS, Copier, build, simulated

QUERIES = {
    "games": "SELECT player_count, ended_by, count(*) FROM {} GROUP BY ALL",
    "sectors": "SELECT sector, count(*), avg(decided::INT) FROM {} GROUP BY ALL",
    "cards": "SELECT card_key, count(*), avg(first_round) FROM {} GROUP BY ALL",
    "actions": "SELECT verb, count(*) FROM {} GROUP BY ALL",
}


def cpu_ms(jobs, repeats):
    """The median CPU time of each job. They take turns, so that all meet the same noise."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(1000 * (time.process_time() - start))
    return [statistics.median(taken) for taken in times]


def fetching(store, fresh):
    dice = random.Random(1)
    ids = store.query("SELECT game_id FROM games USING SAMPLE 200")["game_id"].to_pylist()
    return lambda: (Store(store.path) if fresh else store).game(dice.choice(ids))


def adding(store, copier):
    """Compaction that an upload sets off is counted in, though the uploader does not wait."""
    marks = count(time.time_ns())
    return lambda: (store.add(copier.copy(next(marks))), store.wait())


def against_bare(store, table, sql):
    files = [
        f"{store.folder.segments}/{one.name}/{table}.parquet"
        for one in store.folder.current().segments
    ]
    with duckdb.connect() as bare:
        plain = sql.format(f"read_parquet({files})")
        jobs = [lambda: bare.sql(plain).to_arrow_table(), lambda: store.query(sql.format(table))]
        return cpu_ms(jobs, 7)


def peak_mb(job, path, games, logs):
    command = [sys.executable, "-m", __spec__.name, "--job", job, str(path), str(games), str(logs)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)


def do_job(job, path, games, logs):
    if job == "add":
        logs = pickle.loads(Path(logs).read_bytes())
        store = build(path, int(games), Copier(replay(log, stand_in()) for log in logs))
        assert store.size().games >= int(games)
    else:
        assert sum(1 for _ in Store(path).stored_games()) >= int(games)
    # getrusage would report the parent's peak, which a child inherits.
    status = Path("/proc/self/status").read_text().split()
    print(int(status[status.index("VmHWM:") + 1]) / 1024)


def measure(folder, small, large):
    """Each figure's name, with its two values and the most that their ratio may be."""
    games = simulated(min(ORIGINALS, small))
    logs = folder / "originals.pickle"
    logs.write_bytes(pickle.dumps([game.log for game in games]))
    sizes = {folder / str(size): size for size in (small, large)}

    def peaks(job):
        return [peak_mb(job, path, size, logs) for path, size in sizes.items()]

    yield "peak MB, adding and compacting", *peaks("add"), 1.5
    stores = [Store(path) for path in sizes]
    files = [one.files for one in stores[1].folder.current().segments]
    on_disk = sum(one[name][0] for one in files for name in ("actions.parquet", "logs.parquet"))
    actions = stores[1].query("SELECT count(*) FROM actions")[0][0].as_py()
    yield "actions, and their bytes on disk with the headers", actions, on_disk, 6
    for table, sql in QUERIES.items():
        yield f"ms, group-by on {table}: bare, store", *against_bare(stores[1], table, sql), 3
    yield "ms, fetching a game", *cpu_ms([fetching(one, False) for one in stores], 100), 1.5
    yield "ms, the same in a new Store", *cpu_ms([fetching(one, True) for one in stores], 100), 1.5
    single = Copier(games[:1])
    yield "ms, adding a game", *cpu_ms([adding(one, single) for one in stores], 40), 1.5
    yield "peak MB, streaming every game", *peaks("stream"), 1.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="DIR")
    parser.add_argument("--job", nargs=4, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.job:
        return do_job(*arguments.job)
    met = True
    print(f"Unless a row says otherwise: at {arguments.small:,} games, and at {arguments.large:,}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, first, second, most in measure(folder, arguments.small, arguments.large):
            met &= second / first <= most
            print(
                f"{name:52}{first:14,.1f}{second:15,.1f}{second / first:7.2f} (at most {most})",
                flush=True,
            )
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
