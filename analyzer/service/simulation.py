"""Bots play games into a store."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import msgspec

from analyzer.game.pack import Pack
from analyzer.game.replay import Replay
from analyzer.sim.batches import Watcher, Workers, run_batches
from analyzer.sim.lineup import Lineup, PackName, games_a_batch
from analyzer.sim.play import play_game
from analyzer.store import Batch, Store, prepare

CUT_OFF_NAMED = 20


class Tally(msgspec.Struct):
    """What a run has put on disk so far. It is filled as it goes, so a failure leaves it true."""

    stored: int = 0
    duplicates: int = 0
    cut_off: int = 0
    cut_off_ids: list[str] = msgspec.field(default_factory=list)  # the first few

    @property
    def played(self) -> int:
        return self.stored + self.duplicates


@dataclass(frozen=True)
class Run:
    """Game n depends on these and on n, and on nothing else. The line-up is a `checked` one."""

    games: int
    lineup: Lineup
    pack: Pack
    seed: int


class Summary(Tally, kw_only=True):
    """A run that is over: `games` were played, fewer than asked if it was `stopped`."""

    games: int
    seed: int
    pack: PackName
    origin: Literal["simulated"] = "simulated"
    stopped: bool


def summary(run: Run, tally: Tally) -> Summary:
    return Summary(
        **msgspec.structs.asdict(tally),
        games=tally.played,
        seed=run.seed,
        pack=PackName(*run.pack.ref),
        stopped=tally.played < run.games,
    )


def simulate(
    store: Store, run: Run, workers: Workers, watcher: Watcher, tally: Tally | None = None
) -> Tally:
    """A game that is cut off is stored too, as one that ended early."""
    tally = tally or Tally()
    most = games_a_batch(run.lineup.bots)
    for batch, cut_off in run_batches(partial(_play, run), run.games, most, workers, watcher):
        statuses = store.add(batch)
        tally.stored += statuses.count("stored")
        tally.duplicates += statuses.count("duplicate")
        tally.cut_off += len(cut_off)
        tally.cut_off_ids += cut_off[: CUT_OFF_NAMED - len(tally.cut_off_ids)]
        watcher.progress(tally.played, run.games)
    return tally


def _play(run: Run, numbers: Iterable[int]) -> tuple[Batch, list[str]]:
    """The games ready to store, and the ids of those that were cut off."""
    early: list[bool] = []

    def games() -> Iterable[tuple[Replay, str]]:
        for number in numbers:
            header = run.lineup.header(run.seed, number, run.pack)
            played = play_game(header, run.pack, header.bots, header.seed or 0)
            assert played.replay is not None
            early.append(played.cut_off)
            yield played.replay, ""

    batch = prepare(games())
    return batch, [one for one, cut_off in zip(batch.ids, early, strict=True) if cut_off]
