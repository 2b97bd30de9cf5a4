"""The shape of games: seats, length, endings, comebacks, and the two variants side by side."""

from collections import Counter
from functools import reduce
from math import sqrt
from typing import Final

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from analyzer.stats.estimators.effects import Outcomes, Verdict
from analyzer.stats.estimators.estimates import (
    Gap,
    Mean,
    Rate,
    mean_of_counts,
    rate,
    share_of_counts,
)
from analyzer.stats.estimators.intervals import (
    ENOUGH_GAMES,
    FALSE_DISCOVERY_RATE,
    false_discovery_rates,
    p_value,
)
from analyzer.stats.estimators.positions import SEATS
from analyzer.stats.samples import INFLUENCE, SCORED, influence_of, whole
from analyzer.stats.scope import Result, Row, Scope

ENDINGS: Final = ("influence", "tortuga", "early")
VARIANTS: Final = ("standard", "great hunt")
BIG_COMEBACK: Final = 3


class Seat(Struct):
    """Seats count from 0."""

    players: int
    seat: int
    par: float
    win_share: Rate
    verdict: Verdict


class Shape(Struct):
    """How some games went. A comeback is a win from 3 or more behind."""

    games: int
    length: Mean | None
    endings: dict[str, Rate | None]
    comebacks: Rate | None


class ShapeAtCount(Shape):
    players: int


class ShapeOfVariant(Shape):
    variant: str


class Length(Struct):
    rounds: int
    share: Rate | None


class Deficit(Struct):
    behind: int
    share: Rate | None


class Seats(Result):
    """`leader` and `last` are those players' results against par, from where `round` ended."""

    games: int
    length: Mean | None
    endings: dict[str, Rate | None]
    comebacks: Rate | None
    round: int
    seats: list[Seat]
    lengths: list[Length]
    by_players: list[ShapeAtCount]
    deficits: list[Deficit]
    leader: Gap | None
    last: Gap | None
    variants: list[ShapeOfVariant]


def seats(scope: Scope, number: int) -> Seats:
    groups = scope.rows(
        """SELECT variant, player_count, if(order_known, winner_bits, NULL) AS winner_bits,
            rounds, ended_by, comeback, count(*) AS games FROM chosen GROUP BY ALL"""
    )
    counts = sorted({group["player_count"] for group in groups})
    lengths, deficits = _tally(groups, "rounds"), _tally(groups, "comeback")
    leader, last = _from_a_position(scope, number)

    def shape(column: str, value: object) -> Row:
        return asdict(_shape([one for one in groups if one[column] == value]))

    return Seats(
        scope=scope.census,
        **asdict(_shape(groups)),
        round=number,
        seats=_seats(groups, counts),
        lengths=[Length(n, rate(lengths[n], lengths.total())) for n in sorted(lengths)],
        by_players=[ShapeAtCount(**shape("player_count", n), players=n) for n in counts],
        deficits=[Deficit(n, rate(deficits[n], deficits.total())) for n in sorted(deficits)],
        leader=leader,
        last=last,
        variants=[ShapeOfVariant(**shape("variant", one), variant=one) for one in VARIANTS],
    )


def _tally(groups: list[Row], column: str) -> Counter[int]:
    games = Counter[int]()
    for group in groups:
        if group[column] is not None:
            games[group[column]] += group["games"]
    return games


def _shape(groups: list[Row]) -> Shape:
    endings = Counter[str]()
    for group in groups:
        if group["ended_by"]:
            endings[group["ended_by"]] += group["games"]
    deficits = _tally(groups, "comeback")
    big = sum(games for behind, games in deficits.items() if behind >= BIG_COMEBACK)
    return Shape(
        games=sum(group["games"] for group in groups),
        length=mean_of_counts(_tally(groups, "rounds")),
        endings={ending: rate(endings[ending], endings.total()) for ending in ENDINGS},
        comebacks=rate(big, deficits.total()),
    )


def _seats(groups: list[Row], counts: list[int]) -> list[Seat]:
    entries = []
    for count in counts:
        outcomes = _tally([one for one in groups if one["player_count"] == count], "winner_bits")
        for seat in range(count):
            wins = Counter[float]()
            for bits, times in outcomes.items():
                wins[(bits >> seat & 1) / bits.bit_count()] += times
            if won := share_of_counts(wins):
                entries.append(Seat(count, seat, 1 / count, won, "too few"))
    tested = [one for one in entries if one.win_share.games >= ENOUGH_GAMES]
    p_values = [
        p_value(
            (one.win_share.rate - one.par) / sqrt(one.par * (1 - one.par) / one.win_share.games)
        )
        for one in tested
    ]
    for entry, q in zip(tested, false_discovery_rates(p_values), strict=True):
        side: Verdict = "strong" if entry.win_share.rate > entry.par else "weak"
        entry.verdict = side if q <= FALSE_DISCOVERY_RATE else "unclear"
    return entries


def _from_a_position(scope: Scope, number: int) -> tuple[Gap | None, Gap | None]:
    """How the leaders and the last do from a fixed round, where the players are not all level."""
    table = scope.table(
        f"""SELECT player_count, winner_bits, {", ".join(INFLUENCE)} FROM rounds
        WHERE {scope.within} AND round = ? AND {SCORED}""",
        number,
    )
    outcomes = Outcomes(whole(table, "player_count"), whole(table, "winner_bits"))
    scores = influence_of(table)
    best, worst = (reduce(pick, scores.T) for pick in (np.fmax, np.fmin))
    leader, last = (
        outcomes.raw((scores == edge[:, None]) @ (1 << SEATS) * (best > worst))
        for edge in (best, worst)
    )
    return leader, last
