"""How near the learned win chances come to the truth, on generated games whose odds are known.

    python -m benchmarks.win_chance

Each turn a player gains 0 to 2 influence, and 1 more for holding Wreck Bay, which now and then
changes hands. The games are stored as played ones, and the store fits its own model to them.
"""

import tempfile
from random import Random
from typing import NamedTuple

import numpy as np

from analyzer.analysis.win_chance import learning
from analyzer.analysis.win_chance.chances import win_chances
from analyzer.analysis.win_chance.model import shipped
from analyzer.formats import read_text
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.sim.batches import Watcher, Workers
from analyzer.store import Store, prepare

NAMES = ("Ada", "Bo", "Cy", "Di")
GOAL, WORTH, ROUND = 15, 2, 4
TAKEN_IF_FREE, TAKEN_IF_HELD = 0.15, 0.03


class World(NamedTuple):
    """With `rounds`, a game lasts just so long. Without, it is a race to 15."""

    bonus: int = 1
    rounds: int | None = None


class Game(NamedTuple):
    text: str
    tokens: list[int] | None  # after round 4, if the game went on
    holder: int


def generate(world, number, origin="played"):
    dice = Random(f"{world} {number}")
    names = NAMES[: dice.randint(2, 4)]
    lines = [
        f"players: {', '.join(names)}",
        "sectors: Wreck Bay, Vortex, Mines, Fortress",
        f"origin: {origin}",
        f"ref: {number}",
    ]
    tokens, holder, turn, noted = [0] * len(names), -1, 0, (None, -1)
    while True:
        if turn == ROUND * len(names):
            noted = tokens.copy(), holder
        seat = turn % len(names)
        gain = dice.randint(0, 2) + world.bonus * (holder == seat)
        takes = holder != seat and dice.random() < (TAKEN_IF_FREE if holder < 0 else TAKEN_IF_HELD)
        tokens[seat] += gain
        holder, turn = seat if takes else holder, turn + 1
        actions = [f"gain {gain}"] * bool(gain) + ["conquer Wreck Bay"] * takes
        lines.append(f"{names[seat]}: {'; '.join(actions) or 'pass'}")
        scores = [count + WORTH * (at == holder) for at, count in enumerate(tokens)]
        if turn == world.rounds * len(names) if world.rounds else max(scores) >= GOAL:
            break
    lines.append("end: " + ", ".join(f"{n} {s}" for n, s in zip(names, scores, strict=True)))
    if world.rounds:
        lines.append("ended: influence")
    return Game("\n".join(lines) + "\n", *noted)


def true_chances(world, game, times=4000):
    """Plays the generator's own rules on from the end of round 4."""
    dice, players = np.random.default_rng(0), len(game.tokens)
    tokens, holder = np.tile(game.tokens, (times, 1)), np.full(times, game.holder)
    going, turn = np.ones(times, bool), ROUND * players
    while going.any():
        seat, turn = turn % players, turn + 1
        tokens[:, seat] += going * (dice.integers(0, 3, times) + world.bonus * (holder == seat))
        takes = dice.random(times) < np.where(holder < 0, TAKEN_IF_FREE, TAKEN_IF_HELD)
        holder = np.where(going & takes, seat, holder)
        scores = tokens + WORTH * (holder[:, None] == np.arange(players))
        going &= turn < world.rounds * players if world.rounds else scores.max(axis=1) < GOAL
    won = scores == scores.max(axis=1, keepdims=True)
    return (won / won.sum(axis=1, keepdims=True)).mean(axis=0)


def replayed(game):
    (reading,) = read_text(game.text)
    return replay(reading.log, stand_in())


def fill(store, world, numbers, origin="played"):
    batch = prepare((replayed(generate(world, number, origin)), "") for number in numbers)
    store.add(batch)
    return batch.ids


def error(world, model, games=200):
    """The mean distance from the true chance after round 4, on games that no model has seen."""
    gaps = []
    for game in (generate(world, -number) for number in range(1, games + 1)):
        if game.tokens:
            given = win_chances(replayed(game), model)[ROUND * len(game.tokens)]
            gaps += list(np.abs(given - true_chances(world, game)))
    return float(np.mean(gaps))


def main():
    print("world                             learned  shipped  adopted")
    for world in (World(), World(bonus=2), World(bonus=0), World(rounds=8), World(rounds=12)):
        with tempfile.TemporaryDirectory() as folder:
            store = Store(folder)
            fill(store, world, range(3000))
            trial = learning.refit(store, Workers(), Watcher())
            learned = error(world, learning.model_for(store, "played"))
            print(
                f"{world!s:32}  {learned:.3f}    {error(world, shipped()):.3f}    {trial.adopted}"
            )
            store.wait()


if __name__ == "__main__":
    main()
