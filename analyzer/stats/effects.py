"""The raw and the adjusted effect of having something when a round ends.

The something is a sector, a card, an opening or a style. Its holders in a game are a set of
seats, given as bits. Games that are alike in every respect share one row, with a weight.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt
from typing import Final

import numpy as np
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS
from analyzer.stats import logit
from analyzer.stats.intervals import (
    ENOUGH_GAMES,
    FALSE_DISCOVERY_RATE,
    Json,
    Z,
    against_par,
    false_discovery_rates,
    p_value,
    wilson,
)
from analyzer.stats.logit import Flags, Floats

Ints = NDArray[np.int64]

SEATS: Final = np.arange(MAX_PLAYERS)
UNKNOWN: Final = -1  # in place of the holders' bits: this game does not say
# With fewer holders than this, the model's answer would be its prior's.
FEWEST_FOR_MODEL: Final = 3

# Standard deviations of the priors. The first of each is wide. The rest bend the model, and
# stay near 0 until the games ask for more.
_POSITION_PRIORS: Final = (0.7, 0.1, 0.4, 0.03, 0.03)
_SEAT_PRIOR: Final = 0.5
_HOLDER_PRIORS: Final = (2.5, 0.3, 0.06)


@dataclass(frozen=True)
class Positions:
    """The distinct positions after one round, each with how its games came out."""

    players: Ints
    influence: Floats  # NaN where a score was not noted
    winner_bits: Ints
    ordered: Flags

    @cached_property
    def present(self) -> Flags:
        return self.players[:, None] > SEATS

    @cached_property
    def shares(self) -> Floats:
        won = _seats_of(self.winner_bits)
        shares: Floats = won / won.sum(axis=1, keepdims=True)
        return shares

    @cached_property
    def scored(self) -> Flags:
        return np.asarray(~(np.isnan(self.influence) & self.present).any(axis=1))

    @cached_property
    def lead(self) -> Floats:
        """Each seat's influence minus its best rival's."""
        scores = np.where(self.present, np.nan_to_num(self.influence), -1e9)
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        return np.where(self.present, scores - np.where(scores == best, second, best), 0.0)

    @cached_property
    def features(self) -> tuple[Floats, Floats]:
        """What the model knows of a position, and the ridge on each feature."""
        behind = np.minimum(self.lead, 0.0)
        leads = (self.lead >= 0) & self.present
        best = np.nan_to_num(self.influence).max(axis=1, keepdims=True)
        columns = [
            behind,
            behind * (self.players - self.players.mean())[:, None],
            leads / leads.sum(axis=1, keepdims=True),
            behind**2,
            behind * (best - best.mean()),
        ]
        priors = list(_POSITION_PRIORS)
        for count in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            games = (self.players == count) & self.ordered
            if games.any():
                columns += [games[:, None] & (seat == SEATS) for seat in range(count)]
                priors += [_SEAT_PRIOR] * count
        return np.stack(columns, axis=2, dtype=np.float64), np.array(priors) ** -2


class Effect:
    """One thing's effect. Row i stands for `weights[i]` games in position `rows[i]`."""

    def __init__(
        self,
        positions: Positions,
        rows: Ints,
        holder_bits: Ints,
        weights: Floats,
        start: Floats | None = None,
    ) -> None:
        self.positions = positions
        self.rows = rows
        self.weights = weights
        self.players = positions.players[rows]
        self.shares = positions.shares[rows]
        self.holds = _seats_of(holder_bits)
        self.held: Flags = holder_bits > 0
        # A game counts once, however many of its players are holders.
        self.part = self.holds / np.maximum(self.holds.sum(axis=1, keepdims=True), 1)
        self.won = (self.part * self.shares).sum(axis=1)
        self.start = start

    def raw(self, players: int | None = None) -> Json | None:
        weights = self._weights(players)
        games = round(weights.sum())
        if not games:
            return None
        above = self.won - 1 / self.players
        squares = weights @ (above - weights @ above / games) ** 2
        par = weights @ (1 / self.players)
        return against_par(float(weights @ self.won), float(par), games, float(squares))

    def adjusted(self, players: int | None = None) -> Json | None:
        weights = self._weights(players) * self.positions.scored[self.rows]
        games = round(weights.sum())
        return self._model.effect(weights) if games >= FEWEST_FOR_MODEL else None

    def to_json(self, players: int | None = None) -> Json:
        raw, adjusted = self.raw(players), self.adjusted(players)
        figures: Json = {"games": raw["games"] if raw else 0, "raw": raw, "adjusted": adjusted}
        if raw is None:
            figures["reason"] = "No game that went on past this round notes a holder."
        elif adjusted is None:
            figures["reason"] = (
                f"The adjusted effect needs {FEWEST_FOR_MODEL} games that note a holder and "
                "everyone's influence after this round."
            )
        won = self.won[self._weights(players) > 0]
        # A record with no exception cannot tell the thing from whoever had it.
        figures["one_sided"] = bool(len(won) and (won.min() > 0 or won.max() == 0))
        figures["verdict"] = _verdict(figures)
        return figures

    def p_value(self) -> float:
        """Of the hypothesis that it is worth nothing beyond the position."""
        return self._model.p_value()

    def _weights(self, players: int | None) -> Floats:
        return self.weights * (
            self.held if players is None else self.held & (self.players == players)
        )

    @cached_property
    def _model(self) -> "_Model":
        return _Model(self)


class _Model:
    """The conditional logit of the win on position and holding, fitted to every scored game."""

    def __init__(self, effect: Effect) -> None:
        positions, rows, holds = effect.positions, effect.rows, effect.holds
        position, ridge = positions.features
        self.source = effect
        self.known = len(ridge)
        self.weights = effect.weights * positions.scored[rows]
        self.present = positions.present[rows]
        holders = effect.part * self.weights[:, None]
        bends = [np.broadcast_to(effect.players[:, None], holds.shape), positions.lead[rows]]
        holding = [holds, *[holds * (one - (one * holders).sum() / holders.sum()) for one in bends]]
        self.x = np.concatenate([position[rows], np.stack(holding, axis=2)], axis=2)
        self.ridge = np.concatenate([ridge, np.array(_HOLDER_PRIORS) ** -2])
        start = None if effect.start is None else np.pad(effect.start, (0, len(holding)))
        self.fit = logit.fit(
            self.x, self.present, effect.shares, ridge=self.ridge, weights=self.weights, start=start
        )
        self.chance = logit.chances(self.x, self.present, self.fit.coefficients)
        self.scores = logit.weighted_sum(self.x, effect.shares - self.chance)
        # Each holder's chance had that player alone not held it.
        self.bonus = self.x[:, :, self.known :] @ self.fit.coefficients[self.known :]
        own = self.chance * np.exp(-self.bonus)
        self.rest = np.maximum(1 - self.chance, 1e-12)
        self.without = own / (own + self.rest)

    def effect(self, weights: Floats) -> Json:
        source, games = self.source, weights.sum()
        gap = source.won - (source.part * self.without).sum(axis=1)
        estimate = weights @ gap / games
        own = np.where(weights > 0, gap - estimate, 0.0)
        # The expected share is itself estimated: `pull` carries each game's part in that.
        pull = np.linalg.solve(self.fit.information, self._gradient(weights))
        prior = (self.ridge * pull**2)[: self.known].sum()
        squares = self.weights @ (own - self.scores @ pull) ** 2
        own_squares = min(self.weights @ own**2, squares)
        # Wilson's interval for the holders' own results, widened on each side by the model's doubt.
        won = weights @ source.won
        below, above = (edge - won / games for edge in wilson(won, games, own_squares))
        doubt = Z * sqrt(squares - own_squares + prior) / games
        return {
            "estimate": float(estimate),
            "low": max(-1.0, float(estimate - hypot(below, doubt))),
            "high": min(1.0, float(estimate + hypot(above, doubt))),
            "games": round(games),
            "win_share": float(won / games),
            "expected": float(won / games - estimate),
        }

    def _gradient(self, weights: Floats) -> Floats:
        """How the holders' summed expected share moves with the coefficients."""
        slope = weights[:, None] * self.source.part * self.without * (1 - self.without)
        flat = self.x.reshape(-1, self.x.shape[2])
        own: Floats = slope.ravel() @ flat
        own[self.known :] = 0.0
        scaled = slope / self.rest
        rivals: Floats = (self.chance * (scaled.sum(axis=1, keepdims=True) - scaled)).ravel() @ flat
        return own - rivals

    def p_value(self) -> float:
        """A score test, which unlike the interval stays true far into the tails of a rare card."""
        known, shares = self.known, self.source.shares
        x = np.ascontiguousarray(self.x[:, :, : known + 1])
        position = self.source.start
        if position is None:
            position = logit.fit(
                x[:, :, :known],
                self.present,
                shares,
                ridge=self.ridge[:known],
                weights=self.weights,
            ).coefficients
        chance = logit.chances(x, self.present, np.append(position, 0.0))
        score = self.weights @ ((shares - chance) * self.source.holds).sum(axis=1)
        table = logit.information(x, chance, self.weights)
        shared = table[:known, known]
        fixed = table[:known, :known] + np.diag(self.ridge[:known])
        variance = table[known, known] - shared @ np.linalg.solve(fixed, shared)
        return p_value(score / sqrt(variance)) if variance > 1e-9 else 1.0


class Sample:
    """The games that went on past a round. `rows` gives each game's place in `positions`."""

    def __init__(self, positions: Positions, rows: Ints, weights: Floats) -> None:
        self.positions = positions
        self.rows = rows
        self.weights = weights

    def effect(self, holder_bits: Ints, *, many: bool = False) -> Effect:
        """`many` says that others will follow, which can all start from one fit."""
        known = holder_bits != UNKNOWN
        keys = (self.rows[known] << MAX_PLAYERS) | holder_bits[known]
        counts = np.bincount(keys, self.weights[known]).astype(np.float64)
        alike = np.flatnonzero(counts)
        start = self._position_only if many and len(alike) and known.all() else None
        bits = alike & (1 << MAX_PLAYERS) - 1
        return Effect(self.positions, alike >> MAX_PLAYERS, bits, counts[alike], start)

    def ranking(self, holders: Iterable[tuple[str, Ints]]) -> dict[str, Json]:
        """The effects of many things. A verdict stands only if it survives their number."""
        figures, tested = {}, {}
        for name, bits in holders:
            effect = self.effect(bits, many=True)
            figures[name] = effect.to_json()
            if figures[name]["verdict"] != "too few":
                tested[name] = effect.p_value()
        for name, q in zip(tested, false_discovery_rates(list(tested.values())), strict=True):
            figures[name]["q"] = q
            if q > FALSE_DISCOVERY_RATE:
                figures[name]["verdict"] = "unclear"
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


def _seats_of(bits: Ints) -> Floats:
    return (bits[:, None] >> SEATS & 1).astype(np.float64)


def _verdict(figures: Json) -> str:
    adjusted = figures["adjusted"]
    if adjusted is None or adjusted["games"] < ENOUGH_GAMES:
        return "too few"
    if figures["one_sided"] or adjusted["low"] <= 0 <= adjusted["high"]:
        return "unclear"
    return "strong" if adjusted["low"] > 0 else "weak"
