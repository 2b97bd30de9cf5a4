"""Ratings fitted to a whole history at once, so that the order of its games cannot matter.

Each two players of a game are one comparison, in Bradley and Terry's model. Arrays are by game
and seat.
"""

from itertools import combinations
from typing import Final, NamedTuple

import numpy as np

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators.estimates import Mean
from analyzer.stats.estimators.intervals import Z
from analyzer.stats.estimators.logit import Flags, Floats
from analyzer.stats.estimators.positions import Ints

AVERAGE: Final = 25.0
SCALE: Final = 5.0  # this much more rating multiplies the odds of finishing ahead by e
SETTLED_GAMES: Final = 10
_PRIOR: Final = 0.8  # how much players differ, in log odds
# What a comparison between two losers counts for, beside one with a winner.
_AMONG_LOSERS: Final = 0.5
_MOST_STEPS: Final = 100


class Rating(Mean, frozen=True):
    """25 is the average at these tables. `provisional` marks fewer than 10 games."""

    low: float
    high: float
    sigma: float
    provisional: bool


class Finishes(NamedTuple):
    """`people` count from 1, and 0 is a stranger. Rank 0 is an empty seat.

    In a game that is not `placed`, only the winners are known.
    """

    people: Ints
    ranks: Ints
    placed: Flags


class _Pairs(NamedTuple):
    game: Ints
    one: Ints
    other: Ints
    weight: Floats
    ahead: Floats  # of `one`: 1, 0, or a half if level


class League:
    """`games` has how many games each person played, after a 0 for the strangers."""

    def __init__(self, finishes: Finishes, games: Ints) -> None:
        self._games = games
        self._people = finishes.people
        self._pairs = pairs = _pairs_of(finishes)
        size = len(games)
        cells = pairs.one * size + pairs.other
        met, ahead = (
            np.bincount(cells, one, size * size).reshape(size, size) * 1.0
            for one in (pairs.weight, pairs.weight * pairs.ahead)
        )
        self._skill, information = _fit(met + met.T, (ahead + (met - ahead).T).sum(axis=1))
        # Only differences can be known, so each rating is measured from the average seat.
        seats = np.bincount(finishes.people[finishes.ranks > 0], minlength=size)
        part = seats[1:] / max(seats.sum(), 1)
        doubt = np.linalg.inv(information)
        self._average = float(part @ self._skill[1:])
        self._variance = doubt.diagonal() - 2 * doubt @ part + part @ doubt @ part

    def rating(self, person: int) -> Rating:
        return self._rating(self._skill[person], self._variance[person - 1], self._games[person])

    def history(self, person: int, days: Ints, wanted: Ints) -> list[Rating]:
        """The person's rating as each of the `wanted` days ended. The last must be their latest.

        `days` numbers each game's day. Rivals count as what the whole history shows them to be.
        """
        game, one, other, weight, ahead = self._pairs
        own = (one == person) | (other == person)
        rivals, rival = np.unique((one + other - person)[own], return_inverse=True)
        ahead, weight = np.where(one == person, ahead, 1 - ahead)[own], weight[own]
        steps = np.unique(wanted)
        step = np.searchsorted(steps, days[game[own]])
        met = np.bincount(step * len(rivals) + rival, weight, len(steps) * len(rivals))
        met = met.reshape(len(steps), len(rivals)).cumsum(axis=0)
        won = np.bincount(step, weight * ahead, len(steps)).cumsum()
        skill = np.zeros(len(steps))
        for _ in range(_MOST_STEPS):
            chance = _chance(skill[:, None] - self._skill[rivals])
            information = (met * chance * (1 - chance)).sum(axis=1) + _PRIOR**-2
            move = (won - (met * chance).sum(axis=1) - skill / _PRIOR**2) / information
            skill += move.clip(-0.5, 0.5)
            if abs(move).max() < 1e-10:
                break
        skill[-1] = self._skill[person]
        variance = self._variance[person - 1] * (information[-1] / information)
        played = np.searchsorted(
            np.sort(days[(self._people == person).any(axis=1)]), steps, "right"
        )
        return [
            self._rating(skill[at], variance[at], played[at])
            for at in np.searchsorted(steps, wanted)
        ]

    def _rating(self, skill: float, variance: float, games: int) -> Rating:
        # Rounded, so that players with the same results are level to the last digit.
        mean = round(float(AVERAGE + SCALE * (skill - self._average)), 6)
        sigma = round(float(SCALE * np.sqrt(max(variance, 0.0))), 6)
        return Rating(
            mean, mean - Z * sigma, mean + Z * sigma, int(games), sigma, bool(games < SETTLED_GAMES)
        )


def _pairs_of(finishes: Finishes) -> _Pairs:
    people, ranks, placed = finishes
    among_losers = placed * _AMONG_LOSERS
    sizes = range(2, MAX_PLAYERS + 1)
    worth = np.array([[_worth(n, among) for n in sizes] for among in (0.0, _AMONG_LOSERS)])
    worth = worth[placed * 1, np.count_nonzero(ranks, axis=1) - 2]
    parts = []
    for a, b in combinations(range(MAX_PLAYERS), 2):
        game = np.flatnonzero((ranks[:, b] > 0) & (people[:, a] != people[:, b]))
        one, other, first, second = (
            cells[:, seat].take(game) for cells in (people, ranks) for seat in (a, b)
        )
        weight = np.where(np.minimum(first, second) == 1, 1.0, among_losers.take(game))
        parts.append(
            (game, one, other, weight * worth.take(game), (np.sign(second - first) + 1) / 2)
        )
    return _Pairs(*map(np.concatenate, zip(*parts, strict=True)))


def _worth(players: int, among_losers: float) -> float:
    """A game's comparisons share their luck. At this weight each, they tell as much as it does."""
    losers = [among_losers * (players + 2 - 2 * place) - 1 for place in range(2, players + 1)]
    spread = ((players - 1) ** 2 + sum(one**2 for one in losers)) / players
    return (players - 1) * (2 + among_losers * (players - 2)) / players / spread


def _fit(met: Floats, ahead: Floats) -> tuple[Floats, Floats]:
    """Newton's method, and the information. Strangers, who are person 0, stay at 0."""
    skill = np.zeros(len(met))
    for _ in range(_MOST_STEPS):
        chance = _chance(skill[:, None] - skill)
        shared = met * chance * (1 - chance)
        information = (np.diag(shared.sum(axis=1) + _PRIOR**-2) - shared)[1:, 1:]
        slope = ahead - (met * chance).sum(axis=1) - skill / _PRIOR**2
        move = np.linalg.solve(information, slope[1:])
        longest = abs(move).max(initial=0.0)
        skill[1:] += move / max(longest, 1.0)
        if longest < 1e-7:
            break
    return skill, information


def _chance(lead: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-lead))
    return chance
