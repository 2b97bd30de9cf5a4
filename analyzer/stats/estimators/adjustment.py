"""The model behind the adjusted effect, and the doubt that fitting it adds."""

from math import hypot, sqrt
from typing import Final, NamedTuple

import numpy as np

from analyzer.stats.estimators import logit
from analyzer.stats.estimators.estimates import Gap
from analyzer.stats.estimators.intervals import Z, p_value, wilson
from analyzer.stats.estimators.logit import Flags, Floats, across
from analyzer.stats.estimators.positions import Ints, Positions, seats_of

# Standard deviations of the priors: for being somebody who often holds the thing, for holding it,
# and for how that varies with the player count and with the holder's lead.
_OWN_PRIORS: Final = (3.0, 2.5, 0.3, 0.06)


class Adjusted(NamedTuple):
    """`p` is of the hypothesis that the thing adds nothing."""

    gap: Gap
    p: float


class Model:
    """The conditional logit of the win on all that the table saw, fitted to the games `used`.

    It is fitted once. Each thing that is then asked about only nudges that fit, so that ranking
    sixty cards costs far less than sixty fits.
    """

    def __init__(self, positions: Positions, used: Flags) -> None:
        self._positions = positions
        self._weights = used.astype(np.float64)
        self._x, ridge = positions.features(spare=len(_OWN_PRIORS))
        self._known = len(ridge)
        self._ridge = np.concatenate([ridge, np.array(_OWN_PRIORS) ** -2])
        self._base = self._fit(None, None)
        self._chance = logit.chances(self._x, positions.present, self._base.coefficients)

    def adjust(self, holder_bits: Ints, subject: str, groups: list[Flags]) -> list[Adjusted]:
        """What holders won beyond their chances without the thing, in each group of games."""
        positions, x = self._positions, self._x
        holds = seats_of(holder_bits)
        part = holds / np.maximum(across(holds), 1)[:, None]
        own = self._own_terms(holds, part)
        x[:, :, self._known :] = own
        beta, information = self._fit(self._base.coefficients, self._bordered(own))
        chance = logit.chances(x, positions.present, beta)

        # Each holder's chance had that player alone not held it. Their habit stays.
        place, column, amount = positions.owed_to(subject)
        owed = np.bincount(place, amount * beta[column], holds.size).reshape(holds.shape)
        bare = chance * np.exp(-owed - own[:, :, 1:] @ beta[self._known + 1 :])
        rest = np.maximum(1 - chance, 1e-12)
        without = bare / (bare + rest)
        won, expected = across(part * positions.shares), across(part * without)

        found = []
        for group in groups:
            # How the holders' summed expected share moves with each coefficient.
            slope = group[:, None] * part * without * (1 - without)
            rivals = chance * (across(slope / rest)[:, None] - slope / rest)
            # With several holders in a game, their luck moves the fit as well.
            luck = group[:, None] * chance * (part - across(chance * part)[:, None])
            both = np.stack([slope - rivals, luck], dtype=x.dtype).reshape(2, -1)
            pull, moved = (both @ x.reshape(holds.size, -1)).astype(np.float64)
            pull[self._known + 1 :] -= slope.ravel() @ own.reshape(holds.size, -1)[:, 1:]
            pull -= np.bincount(column, amount * slope.ravel()[place], len(pull))
            doubt = max(float((pull - 2 * moved) @ np.linalg.solve(information, pull)), 0.0)
            found.append(_judge(won[group], expected[group], across(holds)[group], doubt))
        return found

    def _fit(self, start: Floats | None, curvature: Floats | None) -> logit.Fit:
        return logit.fit(
            self._x,
            self._positions.present,
            self._positions.shares,
            ridge=self._ridge,
            weights=self._weights,
            start=start,
            curvature=curvature,
        )

    def _own_terms(self, holds: Floats, part: Floats) -> Floats:
        positions = self._positions
        holders = part * self._weights[:, None]
        bends = [np.broadcast_to(positions.players[:, None], holds.shape), positions.lead]
        bent = [holds * (one - (one * holders).sum() / holders.sum()) for one in bends]
        return np.stack([self._habits(holds), holds, *bent], axis=2)

    def _habits(self, holds: Floats) -> Floats:
        """How much more than the table each person holds the thing, over all their games.

        People's own terms are shrunk, and only regulars have one. This keeps what is left of
        their skill from being credited to what they like to hold. One game shows no habit.
        """
        people = self._positions.people
        seen = (people > 0) * self._weights[:, None]
        above = seen * (holds - (across(holds) / self._positions.players)[:, None])
        total, games = (np.bincount(people.ravel(), one.ravel())[people] for one in (above, seen))
        habits: Floats = np.where(games > 1, total / np.maximum(games, 1), 0.0)
        return habits

    def _bordered(self, own: Floats) -> Floats:
        """The first fit's information, with rows and columns for the thing's own terms."""
        spread = own - logit.weighted_sum(own, self._chance)[:, None, :]
        spread *= (self._chance * self._weights[:, None])[:, :, None]
        seats = self._chance.size
        border = spread.reshape(seats, -1).T.astype(self._x.dtype) @ self._x.reshape(seats, -1)
        information = self._base.information.copy()
        information[self._known :] += border
        information[: self._known, self._known :] += border[:, : self._known].T
        return information


def _judge(won: Floats, expected: Floats, holders: Floats, doubt: float) -> Adjusted:
    """`doubt` is the variance that the fit adds to the sum of the gaps."""
    games, gap = len(won), won - expected
    estimate, share = float(gap.mean()), float(won.mean())
    # Wilson's interval for the holders' own results, widened on each side by the model's doubt.
    low, high = wilson(float(won.sum()), games, float(((gap - estimate) ** 2).sum()))
    wider = Z * sqrt(doubt) / games
    low, high = estimate - hypot(low - share, wider), estimate + hypot(high - share, wider)
    # The test takes luck from the chances and not from the results, so that it stays true far into
    # the tails of a rare card. Wins come whole, so half of one is taken off.
    anyone = (expected * holders).clip(1e-9, 1 - 1e-9)
    luck = float((anyone * (1 - anyone) / holders**2).sum())
    surprise = max(abs(estimate) * games - 0.5 / float(holders.mean()), 0.0)
    return Adjusted(
        Gap(estimate, max(-1.0, low), min(1.0, high), games, share, share - estimate),
        p_value(surprise / sqrt(luck + doubt)),
    )
