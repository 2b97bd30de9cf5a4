"""The three kinds of figure, each with its n and its 95% interval. n is always games."""

from collections.abc import Mapping
from math import inf, sqrt

from msgspec import Struct

from analyzer.stats.estimators.intervals import student, wilson


class Rate(Struct, frozen=True):
    """How often something happened. `count` is a sum of fractions where games count in part."""

    count: float
    games: int
    rate: float
    low: float
    high: float


class Gap(Struct, frozen=True):
    """A win share minus the share that was expected."""

    estimate: float
    low: float
    high: float
    games: int
    win_share: float
    expected: float


class Mean(Struct, frozen=True):
    """Games that all agree give no interval, rather than one that is 0 wide."""

    mean: float
    low: float | None
    high: float | None
    games: int


def rate(count: float | None, games: int, squares: float | None = None) -> Rate | None:
    """None if no game could tell."""
    if not games:
        return None
    count = count or 0
    return Rate(count, games, count / games, *wilson(count, games, squares))


def share(total: float, total_squares: float, games: int) -> Rate | None:
    """The mean of one fraction for each game, from their sum and the sum of their squares."""
    return rate(total, games, total_squares - total * total / games) if games else None


def share_of_counts(counts: Mapping[float, int]) -> Rate | None:
    """`share`, from how many games had each fraction."""
    total = sum(value * games for value, games in counts.items())
    squares = sum(value * value * games for value, games in counts.items())
    return share(total, squares, sum(counts.values()))


def against_par(won: float, par: float, games: int, squares: float | None = None) -> Gap | None:
    """Mean win share minus mean par, from their sums over games."""
    if not games:
        return None
    low, high = wilson(won, games, squares)
    base = par / games
    return Gap(won / games - base, low - base, high - base, games, won / games, base)


def mean(
    average: float | None, deviation: float | None, games: int, least: float = -inf
) -> Mean | None:
    """A mean with Student's interval, which stops at `least`."""
    if not games or average is None:
        return None
    if games < 2 or not deviation:
        return Mean(average, None, None, games)
    half = student(games - 1) * deviation / sqrt(games)
    return Mean(average, max(least, average - half), average + half, games)


def mean_of_counts(counts: Mapping[int, int]) -> Mean | None:
    """`mean`, from how many games had each value."""
    games = sum(counts.values())
    if not games:
        return None
    average = sum(value * times for value, times in counts.items()) / games
    squares = sum((value - average) ** 2 * times for value, times in counts.items())
    return mean(average, sqrt(squares / max(games - 1, 1)), games, least=0)
