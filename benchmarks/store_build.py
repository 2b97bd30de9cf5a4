"""Builds a big store cheaply: python -m benchmarks.store_build DIR GAMES [--examples]

It holds copies of a few hundred simulated games. Each copy has a `ref` and so an id of its own,
opens, replays and verifies. Use it for timing only: its statistics are those of the few hundred.
With `--examples` it copies the example games instead, which are a tenth as long.
"""

import argparse
import time
from dataclasses import replace
from itertools import cycle

import pyarrow as pa
import pyarrow.compute as pc

from analyzer.formats import read_text
from analyzer.game.identity import game_id
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.service.examples import example_files
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import Store, prepare

ORIGINALS = 500


def simulated(count, seed=1):
    """Replays of games with the default line-up."""
    games = []
    for number in range(count):
        header = Lineup().header(seed, number)
        header = replace(header, ref=f"original {number}")
        games.append(play_game(header, stand_in(), header.bots, header.seed).replay)
    return games


def examples(count):
    """Replays of the example games, over and over."""
    logs = [one.log for path in example_files() for one in read_text(path.read_text("utf-8"))]
    return [
        replay(replace(log, header=replace(log.header, ref=f"original {number}")), stand_in())
        for number, log in zip(range(count), cycle(logs))
    ]


class Copier:
    def __init__(self, games):
        self.logs = []
        self.batch = prepare(map(self._noting, games))
        ids = pa.array(self.batch.ids)
        tables = {"logs": self.batch.logs, "actions": self.batch.actions, **self.batch.facts}
        self.tables = {k: (t, pc.index_in(t["game_id"], ids)) for k, t in tables.items()}

    def _noting(self, game):
        self.logs.append(game.log)
        return game, ""

    def copy(self, mark):
        """The whole batch again, as other games."""
        word = f"copy {mark} of"
        refs = [log.header.ref.replace("original", word) for log in self.logs]
        ids = [
            game_id(replace(log, header=replace(log.header, ref=ref)))
            for log, ref in zip(self.logs, refs, strict=True)
        ]
        tables = {
            name: _with(table, "game_id", pa.array(ids).take(owner))
            for name, (table, owner) in self.tables.items()
        }
        search = pc.replace_substring(tables["games"]["search"], "original", word)
        tables["games"] = _with(tables["games"], "search", search)
        logs, actions = _with(tables.pop("logs"), "ref", pa.array(refs)), tables.pop("actions")
        return replace(self.batch, ids=ids, logs=logs, actions=actions, facts=tables)


def _with(table, name, column):
    return table.set_column(table.column_names.index(name), name, column)


def build(path, games, copier=None):
    """Adds batches, as a simulation would, until the store has at least so many games."""
    store = Store(path)
    copier = copier or Copier(simulated(min(ORIGINALS, games)))
    while (count := store.size().games) < games:
        store.add(copier.copy(count))
    store.wait()
    return store


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("games", type=int)
    parser.add_argument("--examples", action="store_true")
    arguments = parser.parse_args()
    copier = Copier(examples(min(10 * ORIGINALS, arguments.games))) if arguments.examples else None
    size = build(arguments.folder, arguments.games, copier).size()
    print(
        f"{size.games:,} games in {size.segments} segments, {size.bytes / 1e6:,.0f} MB, "
        f"{time.process_time():.0f} s of CPU"
    )
