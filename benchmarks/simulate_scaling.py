"""`tortuga simulate` as a whole process: two workers against one, and memory against games.

    python -m benchmarks.simulate_scaling [FEW MANY]

The clock's ratio means something only while two cores are idle.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the command itself, without its workers
    peak_mb: float  # of its largest process


def simulate(games, workers):
    with tempfile.TemporaryDirectory() as store:
        options = ["--games", games, "--workers", workers, "--seed", 1, "--store", store]
        command = [sys.executable, "-m", "analyzer.cli", "simulate", *map(str, options)]
        start, peak, cpu = time.perf_counter(), 0, 0.0
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, *(one.memory_info().rss for one in family))
                cpu = sum(process.cpu_times()[:2])
            time.sleep(0.1)
        assert process.returncode == 0
        return Cost(time.perf_counter() - start, cpu, peak / 2**20)


def main(few=10_000, many=100_000):
    one, two = simulate(few, 1), simulate(few, 2)
    print(f"{few:,} games, one worker: {one}\n{few:,} games, two workers: {two}")
    print(
        f"Two workers are {one.seconds / two.seconds:.2f} times as fast by the clock.", flush=True
    )
    large = simulate(many, 2)
    print(
        f"{many:,} games take {large.peak_mb:.0f} MB, {large.peak_mb / two.peak_mb:.2f} times that."
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
