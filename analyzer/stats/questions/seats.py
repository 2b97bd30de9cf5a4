"""The shape of games: seats, length, endings, comebacks, and the two variants side by side."""

from collections import Counter
from math import sqrt
from typing import Final

import numpy as np

from analyzer.stats.estimators.intervals import (
    ENOUGH_GAMES,
    FALSE_DISCOVERY_RATE,
    Json,
    false_discovery_rates,
    mean_of_counts,
    p_value,
    rate,
    share_of_counts,
)
from analyzer.stats.estimators.positions import SEATS
from analyzer.stats.samples import POSITION, sample_from
from analyzer.stats.scope import Scope

ENDINGS: Final = ("influence", "tortuga", "early")
VARIANTS: Final = ("standard", "great hunt")
BIG_COMEBACK: Final = 3


def seats(scope: Scope, number: int) -> Json:
    groups = scope.rows(
        """SELECT variant, player_count, if(order_known, winner_bits, NULL) AS winner_bits,
            rounds, ended_by, comeback, count(*) AS games FROM chosen GROUP BY ALL"""
    )
    counts = sorted({group["player_count"] for group in groups})
    lengths, deficits = _tally(groups, "rounds"), _tally(groups, "comeback")
    return {
        "games": scope.census["games"],
        "round": number,
        "seats": _seats(groups, counts),
        **_shape(groups),
        "lengths": [
            {"rounds": n, "share": rate(lengths[n], lengths.total())} for n in sorted(lengths)
        ],
        "by_players": [
            {"players": count, **_shape([one for one in groups if one["player_count"] == count])}
            for count in counts
        ],
        "deficits": [
            {"behind": n, "share": rate(deficits[n], deficits.total())} for n in sorted(deficits)
        ],
        **_from_a_position(scope, number),
        "variants": [
            {"variant": variant, **_shape([one for one in groups if one["variant"] == variant])}
            for variant in VARIANTS
        ],
    }


def _tally(groups: list[Json], column: str) -> Counter[int]:
    games = Counter[int]()
    for group in groups:
        if group[column] is not None:
            games[group[column]] += group["games"]
    return games


def _shape(groups: list[Json]) -> Json:
    endings = Counter[str]()
    for group in groups:
        if group["ended_by"]:
            endings[group["ended_by"]] += group["games"]
    deficits = _tally(groups, "comeback")
    big = sum(games for behind, games in deficits.items() if behind >= BIG_COMEBACK)
    return {
        "games": sum(group["games"] for group in groups),
        "length": mean_of_counts(_tally(groups, "rounds")),
        "endings": {ending: rate(endings[ending], endings.total()) for ending in ENDINGS},
        "comebacks": rate(big, deficits.total()),
    }


def _seats(groups: list[Json], counts: list[int]) -> list[Json]:
    entries, tested, p_values = [], [], []
    for count in counts:
        outcomes = _tally([one for one in groups if one["player_count"] == count], "winner_bits")
        games, par = outcomes.total(), 1 / count
        for seat in range(count if games else 0):
            wins = Counter[float]()
            for bits, times in outcomes.items():
                wins[(bits >> seat & 1) / bits.bit_count()] += times
            entry: Json = {"players": count, "seat": seat, "par": par, "verdict": "too few"}
            entry["win_share"] = share_of_counts(wins)
            entries.append(entry)
            if games >= ENOUGH_GAMES:
                tested.append(entry)
                p_values.append(
                    p_value((entry["win_share"]["rate"] - par) / sqrt(par * (1 - par) / games))
                )
    for entry, q in zip(tested, false_discovery_rates(p_values), strict=True):
        side = "strong" if entry["win_share"]["rate"] > entry["par"] else "weak"
        entry["verdict"] = side if q <= FALSE_DISCOVERY_RATE else "unclear"
    return entries


def _from_a_position(scope: Scope, number: int) -> Json:
    """How the leaders and the last do from a fixed round, where the players are not all level."""
    sample = sample_from(
        scope.table(
            f"SELECT {POSITION}, count(*) AS games FROM rounds "
            f"WHERE {scope.within} AND round = ? GROUP BY ALL",
            number,
        )
    )
    positions = sample.positions
    scores = np.where(positions.present, np.nan_to_num(positions.influence), np.nan)
    best, worst = (pick(scores, axis=1, keepdims=True) for pick in (np.nanmax, np.nanmin))
    uneven = positions.scored & (best > worst)[:, 0]
    return {
        name: sample.effect((((scores == edge) << SEATS).sum(axis=1) * uneven)[sample.rows]).raw()
        for name, edge in (("leader", best), ("last", worst))
    }
