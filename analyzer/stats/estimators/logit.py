"""The conditional logit: each seat gets a score, and the chances sum to 1 within a game.

Arrays are (rows, seats) or (rows, seats, features). `present` is false for a seat that is empty.
"""

from functools import reduce
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_CHUNK: Final = 4096  # rows at a time, which keeps the temporaries in the cache
_MOST_STEPS: Final = 60


class Fit(NamedTuple):
    """`information` is minus the Hessian of the penalised log-likelihood."""

    coefficients: Floats
    information: Floats


def across(by_seat: Floats) -> Floats:
    """Each row's sum over its seats. NumPy's own sum is slow along so short an axis."""
    total: Floats = by_seat @ np.ones(by_seat.shape[1])
    return total


def chances(
    x: Floats, present: Flags, coefficients: Floats, offset: Floats | None = None
) -> Floats:
    scores = (x.reshape(-1, x.shape[2]) @ coefficients.astype(x.dtype)).reshape(present.shape)
    scores = np.where(present, scores if offset is None else scores + offset, -np.inf)
    odds: Floats = np.exp(scores - reduce(np.maximum, scores.T)[:, None], dtype=np.float64)
    odds /= across(odds)[:, None]
    return odds


def weighted_sum(x: Floats, by_seat: Floats) -> Floats:
    """Each row's features, summed over its seats with those weights: (rows, features)."""
    total: Floats = (by_seat.astype(x.dtype)[:, None, :] @ x)[:, 0, :]
    return total


def information(x: Floats, chance: Floats, weights: Floats) -> Floats:
    """Minus the Hessian of the log-likelihood."""
    total = np.zeros((x.shape[2], x.shape[2]))
    for start in range(0, len(x), _CHUNK):
        rows = slice(start, start + _CHUNK)
        spread = x[rows] - weighted_sum(x[rows], chance[rows])[:, None, :]
        spread *= np.sqrt(chance[rows] * weights[rows, None]).astype(x.dtype)[:, :, None]
        flat = spread.reshape(-1, x.shape[2])
        total += flat.T @ flat
    return total


def fit(
    x: Floats,
    present: Flags,
    shares: Floats,
    *,
    ridge: Floats | float,
    weights: Floats | None = None,
    offset: Floats | None = None,
    start: Floats | None = None,
    curvature: Floats | None = None,
) -> Fit:
    """Newton's method. Each row of `shares` sums to 1.

    `ridge` is 1/variance of a normal prior at 0, for all coefficients or for each. It must be
    positive: that keeps the fit finite when a feature alone tells the winners. `curvature` is the
    information at `start`. Given that, a fit that is one step away never works it out again.
    """
    size = x.shape[2]
    counts = np.ones(len(x)) if weights is None else weights
    penalty = np.broadcast_to(np.asarray(ridge, dtype=np.float64), (size,))

    def evaluate(at: Floats) -> tuple[float, Floats]:
        chance = chances(x, present, at, offset)
        fitted = counts @ across(shares * np.log(np.maximum(chance, 1e-300)))
        return float(fitted - penalty @ at**2 / 2), chance

    coefficients: Floats = np.zeros(size) if start is None else start
    value, chance = evaluate(coefficients)
    lent = 0 if curvature is None else 2  # steps for which it may serve
    taken = 0
    while True:
        surprise = ((shares - chance) * counts[:, None]).astype(x.dtype)
        slope = surprise.ravel() @ x.reshape(-1, size) - penalty * coefficients
        if curvature is None or taken >= lent:
            curvature = information(x, chance, counts) + np.diag(penalty)
        step = np.linalg.solve(curvature, slope)
        if slope @ step < 1e-2 or taken == _MOST_STEPS:  # a tenth of a standard error
            return Fit(coefficients + step, curvature)
        for _ in range(30):
            tried, chance = evaluate(coefficients + step)
            if tried >= value:
                break
            step /= 2
        coefficients, value, taken = coefficients + step, tried, taken + 1
