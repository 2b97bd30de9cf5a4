"""The raw and the adjusted effect of having something when a round ends.

The something is a sector, a card, an opening or a style. Its holders in a game are a set of
seats, given as bits. Games that are alike in every respect share one row, with a weight.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Final, Literal

import numpy as np
from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators import logit
from analyzer.stats.estimators.adjustment import Adjustment
from analyzer.stats.estimators.estimates import Gap, against_par
from analyzer.stats.estimators.intervals import (
    ENOUGH_GAMES,
    FALSE_DISCOVERY_RATE,
    false_discovery_rates,
)
from analyzer.stats.estimators.logit import Flags, Floats
from analyzer.stats.estimators.positions import Holdings, Ints, Positions

UNKNOWN: Final = -1  # in place of the holders' bits: this game does not say
# With fewer holders than this, the model's answer would be its prior's.
FEWEST_FOR_MODEL: Final = 3


Verdict = Literal["too few", "unclear", "strong", "weak"]


class Effect(Struct, omit_defaults=True, kw_only=True):
    """`reason` says why a figure is null. `q` is the false discovery rate, in a ranking."""

    round: int
    games: int
    raw: Gap | None
    adjusted: Gap | None
    one_sided: bool
    verdict: Verdict
    reason: str | None = None
    q: float | None = None


class Estimator(Holdings):
    """One thing's effect. `start` is the fit of the position alone to the same games, if known."""

    start: Floats | None = None

    def raw(self, players: int | None = None) -> Gap | None:
        weights = self._weights(players)
        games = round(weights.sum())
        if not games:
            return None
        above = self.won - 1 / self.players
        squares = weights @ (above - weights @ above / games) ** 2
        par = weights @ (1 / self.players)
        return against_par(float(weights @ self.won), float(par), games, float(squares))

    def adjusted(self, players: int | None = None) -> Gap | None:
        weights = self._weights(players) * self.positions.scored[self.rows]
        games = round(weights.sum())
        return self._model.effect(weights) if games >= FEWEST_FOR_MODEL else None

    def effect(self, number: int, players: int | None = None) -> Effect:
        raw, adjusted, reason = self.raw(players), self.adjusted(players), None
        if raw is None:
            reason = "No game that went on past this round notes a holder."
        elif adjusted is None:
            reason = (
                f"The adjusted effect needs {FEWEST_FOR_MODEL} games that note a holder and "
                "everyone's influence after this round."
            )
        won = self.won[self._weights(players) > 0]
        # A record with no exception cannot tell the thing from whoever had it.
        one_sided = bool(len(won) and (won.min() > 0 or won.max() == 0))
        return Effect(
            round=number,
            games=raw.games if raw else 0,
            raw=raw,
            adjusted=adjusted,
            one_sided=one_sided,
            verdict=_verdict(adjusted, one_sided),
            reason=reason,
        )

    def p_value(self) -> float:
        """Of the hypothesis that it is worth nothing beyond the position."""
        return self._model.p_value()

    def _weights(self, players: int | None) -> Floats:
        return self.weights * (
            self.held if players is None else self.held & (self.players == players)
        )

    @cached_property
    def _model(self) -> Adjustment:
        return Adjustment(self, self.start)


class Sample:
    """The games that went on past a round. `rows` gives each game's place in `positions`."""

    def __init__(self, positions: Positions, rows: Ints, weights: Floats) -> None:
        self.positions = positions
        self.rows = rows
        self.weights = weights

    def estimator(self, holder_bits: Ints, *, many: bool = False) -> Estimator:
        """`many` says that others will follow, which can all start from one fit."""
        known = holder_bits != UNKNOWN
        keys = (self.rows[known] << MAX_PLAYERS) | holder_bits[known]
        counts = np.bincount(keys, self.weights[known]).astype(np.float64)
        alike = np.flatnonzero(counts)
        bits = alike & (1 << MAX_PLAYERS) - 1
        estimator = Estimator(self.positions, alike >> MAX_PLAYERS, bits, counts[alike])
        if many and len(alike) and known.all():
            estimator.start = self._position_only
        return estimator

    def ranking(self, number: int, holders: Iterable[tuple[str, Ints]]) -> dict[str, Effect]:
        """The effects of many things. A verdict stands only if it survives their number."""
        figures, tested = {}, {}
        for name, bits in holders:
            estimator = self.estimator(bits, many=True)
            figures[name] = estimator.effect(number)
            if figures[name].verdict != "too few":
                tested[name] = estimator.p_value()
        for name, q in zip(tested, false_discovery_rates(list(tested.values())), strict=True):
            figures[name].q = q
            if q > FALSE_DISCOVERY_RATE:
                figures[name].verdict = "unclear"
        return figures

    @cached_property
    def _position_only(self) -> Floats:
        positions = self.positions
        x, ridge = positions.features
        weights = np.where(positions.scored, np.bincount(self.rows, self.weights, len(x)), 0.0)
        return logit.fit(
            x, positions.present, positions.shares, ridge=ridge, weights=weights
        ).coefficients


def sample_of(
    players: Ints, influence: Floats, winner_bits: Ints, ordered: Flags, weights: Floats
) -> Sample:
    """Finds the distinct positions among games, so that a fit costs little however many."""
    key = (players << MAX_PLAYERS | winner_bits) << 1 | ordered
    for scores in influence.T:
        values, codes = np.unique(scores, return_inverse=True)
        key = np.unique(key * len(values) + codes, return_inverse=True)[1]
    _, first, rows = np.unique(key, return_index=True, return_inverse=True)
    positions = Positions(players[first], influence[first], winner_bits[first], ordered[first])
    return Sample(positions, rows, weights)


def _verdict(adjusted: Gap | None, one_sided: bool) -> Verdict:
    if adjusted is None or adjusted.games < ENOUGH_GAMES:
        return "too few"
    if one_sided or adjusted.low <= 0 <= adjusted.high:
        return "unclear"
    return "strong" if adjusted.low > 0 else "weak"
