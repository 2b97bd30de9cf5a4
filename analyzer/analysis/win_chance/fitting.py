"""Fits the win-chance model's weights to games."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.win_chance.dataset import Dataset
from analyzer.analysis.win_chance.features import FEATURES, INFLUENCE_FEATURES
from analyzer.analysis.win_chance.model import ROUNDS, Model, blend
from analyzer.stats.estimators import logit

# How far a weight may be expected to stray from where it starts, in score for a usual gap between
# two players. The games outweigh this once there are a few hundred.
STRAY_FROM_NOTHING: Final = 1.0
STRAY_FROM_A_MODEL: Final = 0.25
# People may be more or less predictable than bots, so all of a model's weights may scale together.
STRAY_TOGETHER: Final = 0.4
_NEXT_COLUMN_ALIKE: Final = 0.75
_LEAST_SPREAD: Final = 0.3
_ROUNDS_A_COLUMN: Final = 4


Bounds = Mapping[str, tuple[float, float]]
_NEVER_HURTS: Final = (0.0, np.inf)
# Whatever some games suggest, a point of influence helps.
INFLUENCE_HELPS: Final[Bounds] = {
    **dict.fromkeys((*INFLUENCE_FEATURES, "tokens", "in-reach-next"), _NEVER_HURTS),
    "influence": (0.05, np.inf),
}
# Among bots an early sector can merely give away a weak plan, which says nothing about people.
COMMON_SENSE: Final[Bounds] = {
    **dict.fromkeys(FEATURES, _NEVER_HURTS),
    **INFLUENCE_HELPS,
    "seat": (-np.inf, np.inf),
    "system-failures": (-np.inf, 0.0),
}


def fit(
    data: Dataset,
    start: Model | None = None,
    bounds: Bounds = INFLUENCE_HELPS,
    names: Sequence[str] = tuple(FEATURES),
) -> Model:
    """A model of those features. Where the games say little, its weights stay near `start`'s.

    It is marked as trained on played games: a caller with simulated ones says so.
    """
    data = data.once_a_round()
    values = data.features[:, :, [list(FEATURES).index(name) for name in names]]
    mean = values.sum(axis=1, keepdims=True) / data.players[:, None, None]
    spread = np.maximum((values - mean)[data.playing].std(axis=0), _LEAST_SPREAD)
    stray = (STRAY_FROM_A_MODEL if start else STRAY_FROM_NOTHING) / spread

    # The unknowns are independent and of size 1, so that a plain ridge is the whole prior.
    columns = np.arange(len(ROUNDS))
    alike = np.linalg.cholesky(_NEXT_COLUMN_ALIKE ** np.abs(columns[:, None] - columns))
    when = (blend(data.rounds_played, ROUNDS) @ alike).astype(np.float32)
    offset = start.scores(data) if start else np.zeros(data.playing.shape)
    x = np.empty((*data.playing.shape, len(ROUNDS) * len(names) + 1), np.float32)
    for column in columns:
        block = slice(column * len(names), (column + 1) * len(names))
        x[:, :, block] = values * stray.astype(np.float32) * when[:, column, None, None]
    x[:, :, -1] = offset * STRAY_TOGETHER

    # A game has one outcome, so it should count about once for each column, not once a round.
    counts = np.full(len(data), 1 / _ROUNDS_A_COLUMN)
    found = logit.fit(x, data.playing, data.shares, ridge=1.0, weights=counts, offset=offset)
    centre = start.table().ravel() if start else np.zeros(len(ROUNDS) * len(names))
    to_weights = np.column_stack([np.kron(alike, np.diag(stray)), centre * STRAY_TOGETHER])
    limits = np.tile([bounds.get(name, (-np.inf, np.inf)) for name in names], (len(ROUNDS), 1))
    table = _likeliest_within(
        limits,
        centre + to_weights @ found.coefficients,
        to_weights @ np.linalg.solve(found.information, to_weights.T),
    ).reshape(len(ROUNDS), len(names))
    weights = dict(zip(names, (table.T.round(4) + 0.0).tolist(), strict=True))
    return Model(trained_on="played", games=data.games, weights=weights)


def fit_influence_only(data: Dataset) -> Model:
    """The rival to beat: as free to change with the round, but blind to all except influence."""
    return fit(data, bounds={}, names=INFLUENCE_FEATURES)


def _likeliest_within(
    limits: NDArray[np.float64], best: NDArray[np.float64], covariance: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The others make up for a weight that is held back, as far as the games allow."""
    from scipy.optimize import lsq_linear

    whiten = np.linalg.inv(np.linalg.cholesky(covariance))
    return lsq_linear(whiten, whiten @ best, (limits[:, 0], limits[:, 1]), method="bvls").x
