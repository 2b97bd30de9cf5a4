"""Makes the shipped model again, to the same numbers, when it is run with `python -m`."""

from collections.abc import Iterable
from functools import partial
from typing import Final

import msgspec

from analyzer.analysis.win_chance.dataset import Dataset, joined, of_game
from analyzer.analysis.win_chance.fitting import COMMON_SENSE, fit, fit_influence_only
from analyzer.analysis.win_chance.model import SHIPPED_FILE, Model
from analyzer.analysis.win_chance.scores import evaluate
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.sim.batches import Watcher, Workers, cores, run_batches
from analyzer.sim.bots import PLANNING
from analyzer.sim.fingerprint import BOTS_VERSION
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game

GAMES: Final = 12_000
HELD_OUT: Final = 6_000
# Far from the seeds that people type, so that the games they simulate are new to the model.
SEED: Final = 2199_000_001
HELD_OUT_SEED: Final = 2199_000_002
_GREAT_HUNT_EVERY: Final = 5


def simulated(games: int, seed: int, workers: Workers) -> Dataset:
    """The positions of bots' games, over every player count and both variants."""
    return joined(list(run_batches(partial(_play, seed), games, 200, workers, Watcher())))


def train(seen: Dataset, unseen: Dataset, pack: Pack, start: Model | None = None) -> Model:
    """A model of bots' games under a pack, with its scores on the unseen ones."""
    model = fit(seen, start, COMMON_SENSE)
    return msgspec.structs.replace(
        model,
        trained_on="simulated",
        pack=pack.name,
        pack_hash=pack.hash,
        bots=tuple(PLANNING),
        bots_version=BOTS_VERSION,
        evaluation=evaluate(
            unseen, model.predict(unseen), fit_influence_only(seen).predict(unseen)
        ),
    )


def _play(seed: int, numbers: Iterable[int]) -> Dataset:
    parts = []
    for number in numbers:
        lineup = Lineup(variant="standard" if number % _GREAT_HUNT_EVERY else "great hunt")
        header = lineup.header(seed, number)
        played = play_game(header, stand_in(), header.bots, header.seed or 0)
        if played.replay and not played.cut_off:
            parts.append(of_game(played.replay, number))
    return joined(parts)


def main() -> None:
    workers = Workers(cores())
    seen, unseen = simulated(GAMES, SEED, workers), simulated(HELD_OUT, HELD_OUT_SEED, workers)
    model = train(seen, unseen, stand_in())
    SHIPPED_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n")
    print(f"Wrote {SHIPPED_FILE}")


if __name__ == "__main__":
    main()
