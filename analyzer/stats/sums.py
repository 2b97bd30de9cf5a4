"""The SQL that sums one value for each game, and the figures that come from those sums.

A game whose value is null does not count.
"""

from math import inf, sqrt
from typing import Final

from msgspec import Struct

from analyzer.stats.estimators.estimates import Gap, Mean, Rate, against_par, mean, share
from analyzer.stats.scope import Row

# A person's result in one game, where two copies of a bot count as one, and the sums of those.
EACH_GAME: Final = (
    "any_value(player) AS player, avg(win_share) AS won, 1 / min(player_count) AS par"
)
RECORD_SUMS: Final = (
    "min(player) AS player, count(*) AS games, sum(won) AS won, sum(par) AS par, "
    "sum((won - par) * (won - par)) AS squares"
)


class Record(Struct):
    """`par` is the wins that an average player would have had in those games."""

    games: int
    wins: float
    par: float
    against_par: Gap | None


def record_of(*rows: Row) -> Record:
    """From rows of `RECORD_SUMS`, which must not share a game."""
    games, won, par, squares = (
        sum(row[n] for row in rows) for n in ("games", "won", "par", "squares")
    )
    above = {"games": games, "total": won - par, "squares": squares}
    return Record(games, won, par, as_gap({"won": won, "above": above}))


def sums(value: str) -> str:
    value = f"({value})::DOUBLE"
    return f"{{games: count({value}), total: sum({value}), squares: sum({value} * {value})}}"


def gap_sums(won: str, par: str = "1 / player_count") -> str:
    return f"{{won: sum({won}), above: {sums(f'{won} - {par}')}}}"


def as_share(found: Row) -> Rate | None:
    return share(found["total"], found["squares"], found["games"])


def as_mean(found: Row, least: float = -inf) -> Mean | None:
    games = found["games"]
    if not games:
        return None
    return mean(found["total"] / games, sqrt(_spread(found) / max(games - 1, 1)), games, least)


def as_gap(found: Row) -> Gap | None:
    above = found["above"]
    if not above["games"]:
        return None
    return against_par(found["won"], found["won"] - above["total"], above["games"], _spread(above))


def _spread(found: Row) -> float:
    """The sum of squared deviations, without the rounding that games which all agree leave."""
    spread: float = found["squares"] - found["total"] ** 2 / found["games"]
    return spread if spread > 1e-9 * found["squares"] else 0.0
