"""The table of docs/performance.md, measured in one run beside the peers. Run it as `make bench`.

It wants two idle cores. Its exit status is 1 if a row misses its target.
"""

import argparse
import os
import platform
import statistics
import sys
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

from analyzer.game import board
from analyzer.store import Store
from benchmarks import log_speed, stats_speed
from benchmarks.log_speed import beside, play, rate
from benchmarks.page_times import seconds
from benchmarks.process_cost import tortuga
from dashboards import create_app

REPEATS = 5
FRIDAY = Path(__file__).parent.parent / "tests" / "cases" / "valid" / "friday-night.txt"


class Row(NamedTuple):
    measure: str
    ours: float
    against: float
    unit: str
    at_least: float = 0
    at_most: float = float("inf")

    @property
    def met(self):
        return self.at_least <= self.ours / self.against <= self.at_most

    def __str__(self):
        target = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        figures = " | ".join(f"{one:,.{int(one < 100)}f}" for one in (self.ours, self.against))
        ratio = f"{self.ours / self.against:.2f}{'' if self.met else ' (missed)'}"
        return f"| {self.measure} | {self.unit} | {figures} | {ratio} | {target} |"


def engine_rows(peers, folder):
    unit = "actions per CPU second"
    for name, ours, theirs, target in log_speed.measure(peers, folder, REPEATS):
        yield Row(name, ours, theirs, unit, at_least=target)
    rates = beside(peers, "catanatron", lambda: rate(play(150, "random")), REPEATS)
    yield Row("Simulation with random bots, against catanatron", *rates, unit, at_least=3)


def process_rows(folder, small, large):
    """Leaves a store of simulated games for each size."""

    def simulate(games, workers, name):
        options = ["--games", games, "--workers", workers, "--seed", 1]
        return tortuga("simulate", *options, "--store", folder / name)

    alone = simulate(small, 1, "alone")
    costs = {"simulate": [simulate(small, 2, str(small))]}
    rates = small / costs["simulate"][0].seconds, small / alone.seconds
    yield Row("Simulation on two workers, against one", *rates, "games a second", at_least=1.7)
    costs["simulate"].append(simulate(large, 2, str(large)))
    for size in (small, large):
        file, source = folder / f"{size}.txt", folder / str(size)
        options = ["--origin", "simulated", "--format", "text", "--detail", "table", "-o", file]
        costs.setdefault("export", []).append(tortuga("export", *options, "--store", source))
        target = folder / f"imported-{size}"
        costs.setdefault("import", []).append(tortuga("import", file, "--store", target))
        assert Store(target).size().games == size
    for command, (few, many) in costs.items():
        name, most = f"Peak memory of `{command}`, large against small", min(1.5, 500 / few.peak_mb)
        yield Row(name, many.peak_mb, few.peak_mb, "MB", at_most=round(most, 2))


def store_rows(folder, small, large):
    stores = [Store(folder / str(size)) for size in (large, small)]
    files = [one.files for one in stores[0].folder.current().segments]
    on_disk = sum(one[name][0] for one in files for name in ("actions.parquet", "logs.parquet"))
    actions = stores[0].query("SELECT count(*) FROM actions")[0][0].as_py()
    yield Row("Action log on disk", on_disk, actions, "bytes, and actions", at_most=6)
    for name, _, bare, whole in stats_speed.measure(stores[0]):
        name = f"The whole page for {name}, against a bare group-by"
        yield Row(name, whole * 1000, bare * 1000, "CPU ms", at_most=6)

    # One seed made both stores, so the games of the small one are in the large one too.
    ids = stores[1].query("SELECT game_id FROM games ORDER BY game_id LIMIT 40")["game_id"]
    clients, text = [create_app(store.path).test_client() for store in stores], FRIDAY.read_text()
    requests = {
        "A replay page": lambda client, key: client.get(f"/games/{key}"),
        "One upload": lambda client, key: client.post("/api/games", data=f"ref: {key}\n{text}"),
    }
    for name, request in requests.items():
        runs = [[seconds(partial(request, one, key)) for one in clients] for key in ids.to_pylist()]
        times = (1000 * statistics.median(one) for one in zip(*runs, strict=True))
        yield Row(f"{name}, large against small", *times, "ms", at_most=1.5)
    for name, wait, bare, _ in stats_speed.after_upload(stores[0]):
        name = f"The wait for {name} after one upload, against a bare group-by"
        yield Row(name, wait * 1000, bare * 1000, "ms", at_most=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, help="the Python that has the peers")
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the stores")
    parser.add_argument("--only", choices=("peers", "stores"), help="half of the table")
    arguments = parser.parse_args()
    build = "pure Python" if board.__file__.endswith(".py") else "compiled"
    sizes = arguments.small, arguments.large
    print(f"Python {platform.python_version()}, {build}, {os.cpu_count()} cores.", end=" ")
    print("Small is {:,} games, and large {:,}.\n".format(*sizes))
    print("| Measure | Unit | Ours | Against | Ratio | Target |\n|---|---|--:|--:|--:|---|")
    met = True
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        parts = {
            "peers": engine_rows(arguments.peers, folder),
            "stores": chain(process_rows(folder, *sizes), store_rows(folder, *sizes)),
        }
        for part in [arguments.only] if arguments.only else parts:
            for row in parts[part]:
                print(row, flush=True)
                met &= row.met
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
