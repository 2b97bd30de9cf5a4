"""The positions of a store's games, to fit a model to."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from analyzer.analysis.win_chance.dataset import Dataset, joined, of_game
from analyzer.game.replay import replay_stored
from analyzer.sim.runner import Runner
from analyzer.store import Filters, Store

_BATCH: Final = 500


def stored_positions(store: Store, ids: list[str], runner: Runner) -> Dataset:
    """Of finished games, each numbered by its place in `ids`."""
    parts: list[Dataset] = []
    for part in runner.run(partial(_read, store, ids), len(ids), _BATCH):
        parts.append(part)
        runner.watcher.progress(sum(one.games for one in parts), len(ids))
    return joined(parts)


def _read(store: Store, ids: list[str], numbers: Iterable[int]) -> Dataset:
    wanted = {ids[number]: number for number in numbers}
    games = store.stored_games(Filters(ids=tuple(wanted))) if wanted else ()
    # The model sees only what the table saw, which is also much quicker to replay.
    return joined(
        [of_game(replay_stored(one.log.as_table(), one.pack), wanted[one.id]) for one in games]
    )
