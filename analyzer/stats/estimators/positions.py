"""Positions after a round, and the features by which a model knows them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS
from analyzer.stats.estimators.logit import Flags, Floats

Ints = NDArray[np.int64]

SEATS: Final = np.arange(MAX_PLAYERS)

# Standard deviations of the priors. Only the first is wide. The rest bend the model, and stay
# near 0 until the games ask for more.
_POSITION_PRIORS: Final = (0.7, 0.1, 0.4, 0.03, 0.03)
_SEAT_PRIOR: Final = 0.5
# One slip of the pen, such as 300 for 3, must not steer the fit for every other game.
_MOST_INFLUENCE: Final = 30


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
    def _bounded(self) -> Floats:
        return np.nan_to_num(self.influence).clip(-_MOST_INFLUENCE, _MOST_INFLUENCE)

    @cached_property
    def lead(self) -> Floats:
        """Each seat's influence minus its best rival's."""
        scores = np.where(self.present, self._bounded, -1e9)
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        return np.where(self.present, scores - np.where(scores == best, second, best), 0.0)

    @cached_property
    def features(self) -> tuple[Floats, Floats]:
        """What the model knows of a position, and the ridge on each feature."""
        behind = np.minimum(self.lead, 0.0)
        leads = (self.lead >= 0) & self.present
        best = self._bounded.max(axis=1, keepdims=True)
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


class Holdings:
    """Who holds one thing. Row i stands for `weights[i]` games in position `rows[i]`."""

    def __init__(
        self, positions: Positions, rows: Ints, holder_bits: Ints, weights: Floats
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


def _seats_of(bits: Ints) -> Floats:
    return (bits[:, None] >> SEATS & 1).astype(np.float64)
