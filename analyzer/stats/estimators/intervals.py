"""Rates and means with their 95% intervals, in the shape that the JSON has. n is always games."""

from collections.abc import Mapping, Sequence
from math import erfc, inf, sqrt
from typing import Any, Final

Json = dict[str, Any]

Z: Final = 1.959963984540054
# Below this many games a figure is shown, and nothing is concluded from it.
ENOUGH_GAMES: Final = 30
FALSE_DISCOVERY_RATE: Final = 0.05


def wilson(count: float, games: float, squares: float | None = None) -> tuple[float, float]:
    """Wilson's interval. For fractions, `squares` is their sum of squared deviations."""
    if squares is None:
        squares = count * (games - count) / games
    centre = (count + Z * Z / 2) / (games + Z * Z)
    half = Z * sqrt(max(squares, 0.0) + Z * Z / 4) / (games + Z * Z)
    # Rounding must not leave 0 of n, or n of n, outside its own interval.
    rate = count / games
    return max(0.0, min(centre - half, rate)), min(1.0, max(centre + half, rate))


def rate(count: float | None, games: int, squares: float | None = None) -> Json | None:
    """How often something happened. None if no game could tell."""
    if not games:
        return None
    count = count or 0
    low, high = wilson(count, games, squares)
    return {"count": count, "games": games, "rate": count / games, "low": low, "high": high}


def share(total: float, total_squares: float, games: int) -> Json | None:
    """The mean of one fraction for each game, from their sum and the sum of their squares."""
    return rate(total, games, total_squares - total * total / games) if games else None


def share_of_counts(counts: Mapping[float, int]) -> Json | None:
    """`share`, from how many games had each fraction."""
    total = sum(value * games for value, games in counts.items())
    squares = sum(value * value * games for value, games in counts.items())
    return share(total, squares, sum(counts.values()))


def against_par(won: float, par: float, games: int, squares: float | None = None) -> Json | None:
    """Mean win share minus mean par, from their sums over games."""
    if not games:
        return None
    low, high = wilson(won, games, squares)
    base = par / games
    gap = {"estimate": won / games - base, "low": low - base, "high": high - base}
    return {**gap, "games": games, "win_share": won / games, "expected": base}


def mean(
    average: float | None, deviation: float | None, games: int, least: float = -inf
) -> Json | None:
    """A mean with Student's interval. Games that all agree give no interval, rather than 0 wide."""
    if not games or average is None:
        return None
    if games < 2 or not deviation:
        return {"mean": average, "low": None, "high": None, "games": games}
    half = student(games - 1) * deviation / sqrt(games)
    return {
        "mean": average,
        "low": max(least, average - half),
        "high": average + half,
        "games": games,
    }


def mean_of_counts(counts: dict[int, int]) -> Json | None:
    """`mean`, from how many games had each value."""
    games = sum(counts.values())
    if not games:
        return None
    average = sum(value * times for value, times in counts.items()) / games
    squares = sum((value - average) ** 2 * times for value, times in counts.items())
    return mean(average, sqrt(squares / max(games - 1, 1)), games, least=0)


def student(freedom: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


def p_value(z: float) -> float:
    """Two-sided, for a standard normal."""
    return erfc(abs(z) / sqrt(2))


def false_discovery_rates(p_values: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's adjusted p-values, in the order given."""
    adjusted, least = [1.0] * len(p_values), 1.0
    ranked = sorted(range(len(p_values)), key=lambda at: p_values[at])
    for rank in range(len(ranked), 0, -1):
        least = min(least, p_values[ranked[rank - 1]] * len(ranked) / rank)
        adjusted[ranked[rank - 1]] = least
    return adjusted
