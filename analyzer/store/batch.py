"""Games made ready to store. It needs no store, so that workers can do it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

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

    def __reduce__(self) -> tuple[Any, ...]:
        """A pipe copies every byte several times, which costs more than to compress them."""
        derived = {name: _packed(table) for name, table in self.facts.items()}
        return _received, (self.ids, _packed(self.logs), _packed(self.actions), derived, self.packs)


def _received(
    ids: list[str], logs: bytes, actions: bytes, derived: dict[str, bytes], packs: dict[str, Pack]
) -> Batch:
    tables = {name: _unpacked(data) for name, data in derived.items()}
    return Batch(ids, _unpacked(logs), _unpacked(actions), tables, packs)


def _packed(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return sink.getvalue().to_pybytes()


def _unpacked(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data, options=pa.ipc.IpcReadOptions(use_threads=False)).read_all()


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
