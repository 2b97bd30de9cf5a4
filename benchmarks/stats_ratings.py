"""Ratings on invented leagues, beside OpenSkill's: python -m benchmarks.stats_ratings

Each player has a fixed skill, and a game's order is skill plus normal luck. Both systems rate a
league's games, and then say who finishes ahead in each pair of 500 further games.
"""

import argparse
from itertools import combinations

import numpy as np
from openskill.models import PlackettLuce

from analyzer.stats.estimators.positions import SEATS
from analyzer.stats.estimators.ratings import SCALE, Finishes, League

LEAGUES = [(6, 25), (8, 100), (30, 300), (8, 2400)]  # players, games


def finishes(rng, skill, count):
    present = rng.integers(2, 6, count)[:, None] > SEATS
    people = rng.random((count, len(skill))).argsort(axis=1)[:, :5]
    scores = np.where(present, skill[people] + rng.normal(0, 1, people.shape), -np.inf)
    ranks = (-scores).argsort(axis=1).argsort(axis=1) + 1
    return Finishes((people + 1) * present, ranks * present, np.ones(count, bool))


def ours(games, size):
    league = League(games, np.bincount(games.people.ravel(), minlength=size + 1))
    means = np.array([league.rating(person).mean for person in range(1, size + 1)])
    return 1 / (1 + np.exp((means - means[:, None]) / SCALE))


def openskill(games, size):
    model = PlackettLuce()
    teams = [[model.rating()] for _ in range(size)]
    for people, ranks in zip(games.people, games.ranks, strict=True):
        seated = people[ranks > 0] - 1
        rated = model.rate([teams[one] for one in seated], ranks=ranks[ranks > 0].tolist())
        for person, team in zip(seated, rated, strict=True):
            teams[person] = team
    return np.array([[model.predict_win([one, other])[0] for other in teams] for one in teams])


def judged(chances, games):
    """The log loss, and the share of pairs put in the right order."""
    given = []
    for a, b in combinations(SEATS, 2):
        people, ranks = (one[games.ranks[:, b] > 0] for one in games[:2])
        chance = chances[people[:, a] - 1, people[:, b] - 1]
        given.append(np.where(ranks[:, a] < ranks[:, b], chance, 1 - chance))
    given = np.concatenate(given)
    return -np.log(given).mean(), (np.sign(given - 0.5).mean() + 1) / 2


def compare(size, count, seeds):
    """Our mean log loss and accuracy, and then OpenSkill's."""
    found = []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        skill = rng.normal(0, 0.6, size)
        past, future = finishes(rng, skill, count), finishes(rng, skill, 500)
        found.append([judged(system(past, size), future) for system in (ours, openskill)])
    return np.mean(found, axis=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40)
    seeds = range(parser.parse_args().seeds)
    for size, count in LEAGUES:
        (loss, right), (their_loss, their_right) = compare(size, count, seeds)
        print(
            f"{size} players, {count:,} games: log loss {loss:.3f} against {their_loss:.3f}, "
            f"right {right:.1%} against {their_right:.1%}",
            flush=True,
        )
