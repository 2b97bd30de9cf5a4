"""Ratings fitted to a whole history at once, so that the order of its games cannot matter.

Each two players of a game are one comparison, in Bradley and Terry's model. Arrays are by game
and seat.
"""

from typing import Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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


class Pairs(NamedTuple):
    """How many `times` two people met with these ranks, in each kind of game of each `group`."""

    one: Ints
    other: Ints
    first: Ints  # the rank of `one`
    second: Ints
    players: Ints
    placed: Ints
    group: Ints
    times: Ints

    @property
    def ahead(self) -> Floats:
        """Of `one`: 1, 0, or a half if level."""
        ahead: Floats = (np.sign(self.second - self.first) + 1) / 2
        return ahead


def pairs_of(finishes: Finishes, groups: Ints | int = 0) -> Pairs:
    """A group's many games repeat few such meetings, so all later work is on those few."""
    people, ranks, placed = finishes
    most, small = int(people.max(initial=0)) + 1, MAX_PLAYERS + 1
    players = (ranks > 0).sum(axis=1, dtype=np.int8)
    seats, seat = (people * small + ranks).T, most * small
    kinds = ((groups * 2 + placed.astype(np.int64)) * small + players) * seat**2
    cells = []
    for b in range(1, MAX_PLAYERS):
        games = np.flatnonzero(players > b)
        later = (kinds + seats[b]).take(games)
        cells += [later + seats[a].take(games).astype(np.int64) * seat for a in range(b)]
    found = pc.value_counts(pa.array(np.concatenate(cells)))
    shape = (np.max(groups, initial=0) + 1, 2, small, most, small, most, small)
    group, known, count, one, first, other, second = np.unravel_index(
        found.field("values").to_numpy(), shape
    )
    return Pairs(one, other, first, second, count, known, group, found.field("counts").to_numpy())


class League:
    """`games` has how many games each person played, after a 0 for the strangers.

    `pairs` are those of `finishes`, if they are at hand.
    """

    def __init__(self, finishes: Finishes, games: Ints, pairs: Pairs | None = None) -> None:
        self._games = games
        self._finishes = finishes
        pairs = pairs or pairs_of(finishes)
        weight = _weights(pairs)
        size = len(games)
        cells = pairs.one * size + pairs.other
        met, ahead = (
            np.bincount(cells, one, size * size).reshape(size, size) * 1.0
            for one in (weight, weight * pairs.ahead)
        )
        self._skill, information = _fit(met + met.T, (ahead + (met - ahead).T).sum(axis=1))
        # Only differences can be known, so each rating is measured from the average seat.
        share = pairs.times / (pairs.players - 1)
        seats = np.bincount(pairs.one, share, size) + np.bincount(pairs.other, share, size)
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
        people, ranks, placed = self._finishes
        games, steps = (people == person).any(axis=1), np.unique(wanted)
        theirs = Finishes(people[games], ranks[games], placed[games])
        pairs = pairs_of(theirs, np.searchsorted(steps, days[games]))
        one, other, weight, ahead = pairs.one, pairs.other, _weights(pairs), pairs.ahead
        own = (one == person) | (other == person)
        rivals, rival = np.unique((one + other - person)[own], return_inverse=True)
        ahead, weight = np.where(one == person, ahead, 1 - ahead)[own], weight[own]
        step = pairs.group[own]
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
        played = np.searchsorted(np.sort(days[games]), steps, "right")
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


def _weights(pairs: Pairs) -> Floats:
    """Two strangers, or two copies of a bot, tell nothing by meeting."""
    sizes = range(2, MAX_PLAYERS + 1)
    worth = np.array([[_worth(n, among) for n in sizes] for among in (0.0, _AMONG_LOSERS)])
    part = np.where(np.minimum(pairs.first, pairs.second) == 1, 1.0, pairs.placed * _AMONG_LOSERS)
    told: Ints = pairs.times * (pairs.one != pairs.other)
    weights: Floats = told * part * worth[pairs.placed, pairs.players - 2]
    return weights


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
