"""How often an experiment between equal arms, on independent seeds, covers 0.

    python -m benchmarks.experiment_coverage [EXPERIMENTS] [GAMES]

Real games, cut short by a pack in which 4 influence wins, so that many experiments are affordable.
"""

import sys

from analyzer.analysis.experiments import runs as experiments
from analyzer.game.pack import Figure, Pack
from analyzer.packs import stand_in
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.experiments.design import Design, checked
from analyzer.stats.estimators.intervals import wilson


def pack_with(name, **figures):
    changed = {key: Figure(value, "assumed") for key, value in figures.items()}
    return Pack(name, stand_in().figures | changed, stand_in().cards)


def covered(seeds, games):
    """For each seed, whether its experiment's interval holds 0."""
    pack = pack_with("sprint", winning_influence=4)
    for seed in seeds:
        design = Design("bots", pack, games, seed, 2, rivals=("conqueror",) * 2, paired=False)
        result = experiments.run(checked(design), Workers(), Watcher())
        yield not result.measures[0].differences["second"].clear


def main(count=400, games=50):
    hits = sum(covered(range(count), games))
    low, high = wilson(hits, count)
    print(f"{hits} of {count} experiments of {games} games an arm cover 0: {hits / count:.1%}")
    print(f"(95% interval {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
