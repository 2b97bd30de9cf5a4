"""The estimators on invented games whose truth is known: python -m benchmarks.stats_truth

Each player's influence after round 4 is random, and the final order is that influence, a small
edge for early seats, and normal noise. The estimator's model is a logit, so it is not the truth.
"""

import argparse
from functools import cache
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from analyzer import open_store
from analyzer.stats.estimators.effects import Outcomes, Sample
from analyzer.stats.estimators.positions import SEATS, Marks, Names, Positions


class World(NamedTuple):
    leaders: float = 0  # how strongly the sector goes to a leader
    planted: float = 0  # what it adds beyond its 2 influence
    cards: bool = False  # whoever bought more both takes it and wins more
    people: int = 0  # so many regulars, of whom the stronger both take it and win more


WORLDS = {
    "leaders take it": World(0.9),
    "planted effect": World(0.9, 2.0),
    "taken last": World(),
    "buyers take it": World(cards=True),
    "the stronger take it": World(people=10),
    "the stronger of 200 take it": World(people=200),
}


def marks_of(kind, amounts, name, codes=None, labels=None):
    """Marks from an array by game and seat. They have one name, unless `codes` give theirs."""
    game, seat = np.nonzero(amounts)
    subject = Names(np.zeros(len(game), int), [name])
    names = subject if codes is None else Names(codes[game, seat], labels)
    return Marks(kind, game, seat, amounts[game, seat] * 1.0, names, subject if name else None)


def sample_of(players, influence, winner, marks):
    everywhere = np.ones(len(players), bool)
    positions = Positions(players, influence, 1 << winner, everywhere, marks)
    return Sample(4, Outcomes(players, 1 << winner), everywhere, everywhere, positions)


class Games(NamedTuple):
    players: np.ndarray
    influence: np.ndarray
    cards: np.ndarray
    people: np.ndarray
    holder: np.ndarray  # a seat, or -1
    winner: np.ndarray
    winner_without: np.ndarray  # had the sector been worth only its influence

    def effect(self):
        holds, present = self.holder[:, None] == SEATS, self.players[:, None] > SEATS
        names = [str(person) for person in range(self.people.max() + 1)]
        marks = [
            marks_of("sector", holds, "it"),
            marks_of("cards", self.cards * present, ""),
            marks_of("player", present, "", self.people, names),
        ]
        sample = sample_of(self.players, self.influence, self.winner, marks)
        return sample.effect(holds @ (1 << SEATS), "it")


def _table(rng, count):
    players = rng.integers(2, 6, count)
    influence = rng.poisson(3, (count, 5)).astype(float)
    return players, np.where(players[:, None] > SEATS, influence, np.nan)


def _luck(rng, count):
    return rng.normal(0, 3.5, (count, 5)) - 0.3 * SEATS


def games(name, count, seed):
    """In "taken last", anyone holds the sector after round 4, and the winner at the end."""
    world, rng = WORLDS[name], np.random.default_rng(seed)
    players, influence = _table(rng, count)
    cards = rng.poisson(3, (count, 5)) * world.cards
    people, edge = np.tile(SEATS, (count, 1)), cards * 1.0
    if world.people:
        people = rng.random((count, world.people)).argpartition(SEATS, axis=1)[:, :5]
        edge = rng.normal(0, 2, world.people)[people]
    pull = world.leaders * influence + 0.6 * edge
    holder = np.where(
        rng.random(count) < 0.75, np.nanargmax(pull + rng.gumbel(size=(count, 5)), axis=1), -1
    )
    holds = holder[:, None] == SEATS
    influence += 2 * holds
    final = influence + edge + _luck(rng, count)
    winners = [np.nanargmax(final + bonus * holds, axis=1) for bonus in (world.planted, 0)]
    return Games(players, influence, cards, people, holder, *winners)


@cache
def truth(world):
    if not WORLDS[world].planted:
        return 0.0
    many = games(world, 300_000, seed=0)
    gained = (many.winner == many.holder) * 1.0 - (many.winner_without == many.holder)
    return gained[many.holder >= 0].mean()


def coverage(world, count, seeds):
    true = truth(world)
    found = [games(world, count, seed).effect().adjusted for seed in seeds]
    return np.mean([one.low <= true <= one.high for one in found if one])


def as_logs(world, count, seed):
    """The same games as logs: results, or table logs where there are cards to note."""
    made, logs = games(world, count, seed), []
    for at in range(count):
        names = [f"P{person}" for person in made.people[at, : made.players[at]]]
        holder, winner = [*names, "nobody"][made.holder[at]], names[made.winner[at]]
        early = ", ".join(f"{name} {made.influence[at, n]:.0f}" for n, name in enumerate(names))
        final = ", ".join(f"{name} {15 if name == winner else 14}" for name in names)
        play = f"after round 4\nholds: {holder} Wreck Bay\nscore: {early}\n"
        if WORLDS[world].cards:
            play = "sectors: Wreck Bay, Laboratory, System Shell, Mines, Vortex, Fortress\n"
            play += "".join(f"{name}: pass\n" for name in names * 3)
            for seat, name in enumerate(names):
                deeds = ["buy Skiff", "buy ?"] * 9
                deeds = deeds[: made.cards[at, seat]] + ["conquer Wreck Bay"] * (name == holder)
                tokens = made.influence[at, seat] - 2 * (name == holder)
                deeds.append(f"gain {tokens:.0f}" if tokens else "scout")
                play += f"{name}: {'; '.join(deeds)}\n"
            play += f"{names[0]}: pass\n"
        logs.append(
            f"players: {', '.join(names)}\nref: {at}\n{play}end: {final}\n"
            f"holds: {winner if world == 'taken last' else holder} Wreck Bay\n"
        )
    return "\n".join(logs)


def stored_error(world, count, seed):
    """The adjusted effect's error when the games go through a store, as logs."""
    with TemporaryDirectory() as folder:
        store = open_store(folder)
        store.add(as_logs(world, count, seed))
        return store.sector("Wreck Bay")["effect"]["adjusted"]["estimate"] - truth(world)


def card_verdicts(count, seed, planted=False):
    """Forty cards, rare to common, that leaders buy more often and that do nothing."""
    rng = np.random.default_rng(seed)
    players, influence = _table(rng, count)
    final, owners = influence + _luck(rng, count), {}
    for card, rarity in enumerate(np.linspace(-4.5, -1, 40)):
        owners[f"card {card}"] = rng.logistic(size=(count, 5)) < rarity + 0.25 * influence
    if planted:
        owners["planted"] = rng.logistic(size=(count, 5)) < -2 + 0.25 * influence
        final += 2 * owners["planted"]
    winner = np.nanargmax(final, axis=1)
    marks = [marks_of("card", has, name) for name, has in owners.items()]
    sample = sample_of(players, influence, winner, marks)
    ranking = sample.ranking((name, has @ (1 << SEATS)) for name, has in owners.items())
    return {name: one.verdict for name, one in ranking.items()}


def false_alarms(count, seeds):
    verdicts = [set(card_verdicts(count, seed).values()) for seed in seeds]
    return np.mean([bool(found & {"strong", "weak"}) for found in verdicts])


def report(world, seeds, stored):
    true = truth(world)
    effects = [games(world, 4000, seed).effect() for seed in seeds[:40]]
    errors = np.array([one.adjusted.estimate for one in effects]) - true
    raw = np.mean([one.raw.estimate for one in effects])
    covered = ", ".join(f"{coverage(world, n, seeds):.1%} at {n}" for n in (25, 60, 300))
    return (
        f"{world}: truth {true:+.3f}, raw {raw:+.3f}. At 4,000 games the adjusted effect is off "
        f"by {errors.mean():+.3f} on average, and within 0.04 in {np.mean(abs(errors) < 0.04):.1%} "
        f"of seeds. Intervals cover {covered} games."
    ) + (f" Stored, seed 1 is off by {stored_error(world, 4000, 1):+.3f}." if stored else "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--worlds", nargs="*", choices=WORLDS, default=WORLDS)
    parser.add_argument("--stored", action="store_true", help="also put 4,000 through a store")
    arguments = parser.parse_args()
    seeds = range(1, arguments.seeds + 1)
    for world in arguments.worlds:
        print(report(world, seeds, arguments.stored), flush=True)
    print(f"40 idle cards, 500 games: a verdict in {false_alarms(500, seeds):.1%} of seeds.")
    found = [card_verdicts(1000, seed, planted=True)["planted"] == "strong" for seed in seeds[:20]]
    print(f"A planted card among them, 1,000 games: found in {sum(found)} of {len(found)} seeds.")
