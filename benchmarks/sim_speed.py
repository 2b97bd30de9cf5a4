"""The CPU time of simulating into a store under the stand-in pack, here against another checkout.

    python -m benchmarks.sim_speed OTHER [--games 200] [--rounds 5]

Both must be compiled, or neither. They take turns, so a busy machine slows both alike. Random bots
play the same games in both, so they show the engine and the store without any change of strategy.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

PLAY = """
import sys, tempfile, time
from analyzer.packs import stand_in
from analyzer.service.simulation import Run, simulate
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.lineup import Lineup
from analyzer.store import Store

seed, games = map(int, sys.argv[1:3])
lineup = Lineup(bots=tuple(sys.argv[3:]))
with tempfile.TemporaryDirectory() as folder:
    store = Store(folder)
    for run in (Run(1, lineup, stand_in(), seed), Run(games, lineup, stand_in(), seed)):
        start = time.process_time()  # the first run only loads the libraries
        simulate(store, run, Workers(), Watcher())
        store.wait()
    print(time.process_time() - start, *store.query("SELECT count(*) FROM actions")[0].to_pylist())
"""
BOTS = {"default": (), "random": ("random",)}


def played(checkout, seed, games, bots):
    """CPU seconds and actions."""
    command = [sys.executable, "-c", PLAY, str(seed), str(games), *bots]
    printed = subprocess.check_output(command, cwd=checkout, env=os.environ | {"PYTHONPATH": "."})
    return [float(word) for word in printed.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    checkouts = Path(__file__).parents[1], options.other
    for name, bots in BOTS.items():
        runs = np.array(
            [
                [played(one, seed, options.games, bots) for one in checkouts]
                for seed in range(options.rounds)
            ]
        )
        seconds, actions = runs[:, 0].sum(axis=0) / runs[:, 1].sum(axis=0)
        each = runs[:, 0, 0] / runs[:, 1, 0]
        print(
            f"{name} bots: a game takes {seconds:.2f} times as long ({each.min():.2f} to "
            f"{each.max():.2f} by round), and has {actions:.2f} times as many actions"
        )


if __name__ == "__main__":
    main()
