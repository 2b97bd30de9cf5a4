"""The estimators on invented games whose truth is known: python -m benchmarks.stats_truth

Each player's influence after round 4 is random, and the final order is that influence, a small
edge for early seats, and normal noise. The estimator's model is a logit, so it is not the truth.
"""

import argparse
from typing import NamedTuple

import numpy as np

from analyzer.stats.estimators.effects import sample_of
from analyzer.stats.estimators.positions import SEATS

# How strongly the sector goes to a leader, and what it adds beyond its 2 influence.
WORLDS = {"leaders take it": (0.9, 0.0), "planted effect": (0.9, 2.0), "taken last": (0.0, 0.0)}


class Games(NamedTuple):
    players: np.ndarray
    influence: np.ndarray
    holder: np.ndarray  # a seat, or -1
    winner: np.ndarray
    winner_without: np.ndarray  # had the sector been worth only its influence

    def sample(self):
        count = len(self.players)
        everywhere = np.ones(count, bool)
        return sample_of(self.players, self.influence, 1 << self.winner, everywhere, np.ones(count))

    def effect(self):
        return self.sample().estimator(np.where(self.holder < 0, 0, 1 << self.holder.clip(0)))


def _table(rng, count):
    players = rng.integers(2, 6, count)
    influence = rng.poisson(3, (count, 5)).astype(float)
    return players, np.where(players[:, None] > SEATS, influence, np.nan)


def _luck(rng, count):
    return rng.normal(0, 3.5, (count, 5)) - 0.3 * SEATS


def games(world, count, seed):
    """In "taken last", anyone holds the sector after round 4, and the winner at the end."""
    pull, planted = WORLDS[world]
    rng = np.random.default_rng(seed)
    players, influence = _table(rng, count)
    taker = np.nanargmax(pull * influence + rng.gumbel(size=(count, 5)), axis=1)
    holder = np.where(rng.random(count) < 0.75, taker, -1)
    holds = holder[:, None] == SEATS
    influence += 2 * holds
    final = influence + _luck(rng, count)
    winners = [np.nanargmax(final + bonus * holds, axis=1) for bonus in (planted, 0)]
    return Games(players, influence, holder, *winners)


def truth(world):
    many = games(world, 300_000, seed=0)
    gained = (many.winner == many.holder) * 1.0 - (many.winner_without == many.holder)
    return gained[many.holder >= 0].mean()


def coverage(world, count, seeds):
    true = truth(world)
    found = [games(world, count, seed).effect().adjusted() for seed in seeds]
    return np.mean([one.low <= true <= one.high for one in found if one])


def as_logs(world, count, seed):
    """The same games as result logs."""
    made, logs = games(world, count, seed), []
    for at in range(count):
        names = "ABCDE"[: made.players[at]]
        holder, winner = [*names, "nobody"][made.holder[at]], names[made.winner[at]]
        early = ", ".join(f"{name} {made.influence[at, n]:.0f}" for n, name in enumerate(names))
        final = ", ".join(f"{name} {15 if name == winner else 14}" for name in names)
        logs.append(
            f"players: {', '.join(names)}\nref: {at}\nafter round 4\nholds: {holder} Wreck Bay\n"
            f"score: {early}\nend: {final}\n"
            f"holds: {winner if world == 'taken last' else holder} Wreck Bay\n"
        )
    return "\n".join(logs)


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
    sample = Games(players, influence, winner, winner, winner).sample()
    ranking = sample.ranking(
        4, ((name, (has << SEATS).sum(axis=1)) for name, has in owners.items())
    )
    return {name: one.verdict for name, one in ranking.items()}


def false_alarms(count, seeds):
    verdicts = [set(card_verdicts(count, seed).values()) for seed in seeds]
    return np.mean([bool(found & {"strong", "weak"}) for found in verdicts])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = range(1, parser.parse_args().seeds + 1)
    for world in WORLDS:
        true = truth(world)
        effects = [games(world, 4000, seed).effect() for seed in seeds]
        errors = np.array([one.adjusted().estimate for one in effects]) - true
        raw = np.mean([one.raw().estimate for one in effects])
        covered = ", ".join(f"{coverage(world, n, seeds):.1%} at {n}" for n in (8, 60, 300))
        print(
            f"{world}: truth {true:+.3f}, raw {raw:+.3f}. At 4,000 games the adjusted effect is "
            "off "
            f"by {errors.mean():+.3f} on average, and within 0.04 in "
            f"{np.mean(abs(errors) < 0.04):.1%}"
            f" of seeds. Intervals cover {covered} games.",
            flush=True,
        )
    alarms = false_alarms(500, range(1, len(seeds) * 5 // 2 + 1))
    print(f"40 idle cards, 500 games: a verdict in {alarms:.1%} of seeds.", flush=True)
    found = [card_verdicts(1000, seed, planted=True)["planted"] == "strong" for seed in seeds[:40]]
    print(f"A planted card among them, 1,000 games: found in {sum(found)} of {len(found)} seeds.")
