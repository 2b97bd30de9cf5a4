"""Intervals and tests at 95%, and how many games it takes to conclude anything."""

from collections.abc import Sequence
from math import erfc, sqrt
from typing import Final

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


def student(freedom: int) -> float:
    """What stands in for `Z` when the spread is itself estimated."""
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
