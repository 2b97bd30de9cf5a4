"""The model behind the adjusted effect, and the doubt that fitting it adds."""

from math import hypot, sqrt
from typing import Final

import numpy as np

from analyzer.stats.estimators import logit
from analyzer.stats.estimators.estimates import Gap
from analyzer.stats.estimators.intervals import Z, p_value, wilson
from analyzer.stats.estimators.logit import Floats
from analyzer.stats.estimators.positions import Holdings

# Standard deviations of the priors: for holding, and for how that varies with the player count
# and with the holder's lead.
_HOLDER_PRIORS: Final = (2.5, 0.3, 0.06)


class Adjustment:
    """The conditional logit of the win on position and holding, fitted to every scored game."""

    def __init__(self, source: Holdings, start: Floats | None) -> None:
        positions, rows, holds = source.positions, source.rows, source.holds
        position, ridge = positions.features
        self.source = source
        self.known = len(ridge)
        self.weights = source.weights * positions.scored[rows]
        self.present = positions.present[rows]
        holders = source.part * self.weights[:, None]
        bends = [np.broadcast_to(source.players[:, None], holds.shape), positions.lead[rows]]
        holding = [holds, *[holds * (one - (one * holders).sum() / holders.sum()) for one in bends]]
        self.x = np.concatenate([position[rows], np.stack(holding, axis=2)], axis=2)
        self.ridge = np.concatenate([ridge, np.array(_HOLDER_PRIORS) ** -2])
        self.start = start
        start = None if start is None else np.pad(start, (0, len(holding)))
        self.fit = logit.fit(
            self.x, self.present, source.shares, ridge=self.ridge, weights=self.weights, start=start
        )
        self.chance = logit.chances(self.x, self.present, self.fit.coefficients)
        self.scores = logit.weighted_sum(self.x, source.shares - self.chance)
        # Each holder's chance had that player alone not held it.
        self.bonus = self.x[:, :, self.known :] @ self.fit.coefficients[self.known :]
        own = self.chance * np.exp(-self.bonus)
        self.rest = np.maximum(1 - self.chance, 1e-12)
        self.without = own / (own + self.rest)

    def effect(self, weights: Floats) -> Gap:
        source, games = self.source, weights.sum()
        gap = source.won - (source.part * self.without).sum(axis=1)
        estimate = weights @ gap / games
        own = np.where(weights > 0, gap - estimate, 0.0)
        # The expected share is itself estimated: `pull` carries each game's part in that.
        pull = np.linalg.solve(self.fit.information, self._gradient(weights))
        prior = (self.ridge * pull**2)[: self.known].sum()
        squares = self.weights @ (own - self.scores @ pull) ** 2 * self._overfit()
        own_squares = min(self.weights @ own**2, squares)
        # Wilson's interval for the holders' own results, widened on each side by the model's doubt.
        won = weights @ source.won
        below, above = (edge - won / games for edge in wilson(won, games, own_squares))
        doubt = Z * sqrt(squares - own_squares + prior) / games
        return Gap(
            estimate=float(estimate),
            low=max(-1.0, float(estimate - hypot(below, doubt))),
            high=min(1.0, float(estimate + hypot(above, doubt))),
            games=round(games),
            win_share=float(won / games),
            expected=float(won / games - estimate),
        )

    def _overfit(self) -> float:
        """Residuals are too small by the share of the games' freedom that the fit used up."""
        used = (1 - self.ridge * np.linalg.inv(self.fit.information).diagonal()).sum()
        freedom = self.weights @ (self.source.players - 1)
        return float(freedom / max(freedom - used, 1.0))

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
        position = self.start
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
        # Wins come whole, so half of one is taken off before the normal curve is read.
        return p_value(max(abs(score) - 0.5, 0.0) / sqrt(variance)) if variance > 1e-9 else 1.0
