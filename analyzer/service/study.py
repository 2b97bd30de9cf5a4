"""Makes everything follow a pack: bots' games, win chances and the Wreck Bay experiments."""

from typing import Final

import msgspec

from analyzer.analysis.experiments import runs
from analyzer.analysis.win_chance.by_pack import fit_to_pack
from analyzer.game.pack import Pack
from analyzer.service import simulation
from analyzer.service.experiment_command import command
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.experiments.design import Design, checked
from analyzer.sim.experiments.kinds import Kind
from analyzer.sim.lineup import Lineup, PackName, seed_for
from analyzer.store import Store

GAMES: Final = 1500  # into the store, and for each arm
_EXPERIMENTS: Final[tuple[Kind, ...]] = ("take", "market")


class Study(msgspec.Struct, frozen=True):
    """What was made for a pack. If it was `stopped`, the parts that were finished are kept."""

    pack: PackName
    games: int
    experiments: list[str]  # their ids
    stopped: bool


class _Parts(Watcher):
    """Shows runs that follow one another as one. Each counts for so many games."""

    def __init__(self, whole: Watcher, sizes: list[int]) -> None:
        self._whole = whole
        self._sizes = sizes
        self._begun = 0

    def next(self) -> bool:
        """Begins the next part, unless the whole was stopped."""
        self._begun += 1
        return not self.stopped()

    def progress(self, done: int, total: int) -> None:
        *before, size = self._sizes[: self._begun]
        self._whole.progress(sum(before) + size * done // total, sum(self._sizes))

    def stopped(self) -> bool:
        return self._whole.stopped()


def study(
    store: Store, pack: Pack, workers: Workers, watcher: Watcher, by: str = "", games: int = GAMES
) -> Study:
    """The pack settles the seeds, so a second study of it stores nothing twice."""
    seed = seed_for("study", pack.hash) % 10**7
    designs = [checked(Design(kind, pack, games, seed + 1)) for kind in _EXPERIMENTS]
    parts = _Parts(watcher, [games, games // 4, *[games * len(one.arms()) for one in designs]])
    tally, kept = simulation.Tally(), []
    if parts.next():
        run = simulation.Run(games, Lineup().checked(pack), pack, seed)
        simulation.simulate(store, run, workers, parts, tally)
    if parts.next():
        fit_to_pack(store, pack, workers, parts)
    for design in designs:
        if parts.next():
            found = runs.run(design, workers, parts, command(design))
            if not found.stopped:
                kept.append(runs.keep(store, found, by).id)
    return Study(PackName(*pack.ref), tally.played, kept, len(kept) < len(designs))
