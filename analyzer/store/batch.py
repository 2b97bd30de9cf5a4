"""Games made ready to store. It needs no store, so that workers can do it."""

from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa

from analyzer.game.identity import game_id
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay
from analyzer.store import facts
from analyzer.store.segments.rows import RowBuilder


@dataclass(frozen=True)
class Batch:
    """`ids` has one entry for each game given. The tables hold a repeated game only once."""

    ids: list[str]
    logs: pa.Table
    actions: pa.Table
    facts: dict[str, pa.Table]
    packs: dict[str, Pack]

    def __len__(self) -> int:
        return len(self.ids)


def prepare(games: Iterable[tuple[Replay, str]]) -> Batch:
    """Takes finished, accepted replays, each with its source text (empty if it has none)."""
    ids: list[str] = []
    seen: set[str] = set()
    packs: dict[str, Pack] = {}
    rows, derived = RowBuilder(), facts.FactBuilder()
    for game, source in games:
        if game.result is None:
            raise ValueError(f"Only a game with a result can be stored: {game.problems}")
        ids.append(one := game_id(game.log))
        if one not in seen:
            seen.add(one)
            packs[game.pack.hash] = game.pack
            rows.add(one, game.log, game.pack.hash, source)
            derived.add(one, game)
    return Batch(ids, *rows.tables(), derived.tables(), packs)
