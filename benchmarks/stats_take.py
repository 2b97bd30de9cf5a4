"""The adjusted effects beside the shipped `take` experiments: python -m benchmarks.stats_take DIR

DIR is made by `tortuga simulate --games 8000 --players 4 --seed 14 --store DIR`. The table is that
of docs/methods.md. The exit status is 1 if a sector misses.
"""

import sys

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.service.sector_stats import about_sector
from analyzer.store import Filters, Store

TOLERANCE = 0.05


def written(figure):
    return f"{100 * figure.estimate:+.1f} ± {50 * (figure.high - figure.low):.1f}".replace("-", "−")


def main(folder):
    store, misses = Store(folder), []
    for name in SPECIAL_SECTORS:
        result = about_sector(store, Filters(origin="simulated", players=4), name, 4).result
        effect, tried = result.effect, result.experiment
        apart = abs(effect.adjusted.estimate - tried.over_paid.estimate)
        figures = map(written, (effect.raw, effect.adjusted, tried.over_paid))
        print(f"| {name} | {effect.games:,} | {' | '.join(figures)} | {100 * apart:.1f} |")
        misses += [name] * (apart > TOLERANCE)
    sys.exit(f"Further apart than {TOLERANCE}: {', '.join(misses)}." if misses else 0)


if __name__ == "__main__":
    main(sys.argv[1])
