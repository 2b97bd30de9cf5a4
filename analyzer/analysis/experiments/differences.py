"""The difference between two sets of games that were played in pairs."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

import msgspec
import numpy as np
from numpy.typing import NDArray

Values = Sequence[float] | NDArray[np.float64]


class Difference(msgspec.Struct, frozen=True):
    estimate: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low > 0 or self.high < 0


def difference(first: Values, second: Values, comparisons: int = 1) -> Difference:
    """The mean of `first - second` for fractions, with the pair as the unit.

    The 95% interval holds for all of that many `comparisons` at once.
    """
    gaps = np.asarray(first) - np.asarray(second)
    z = NormalDist().inv_cdf(1 - 0.025 / comparisons)
    # Imagined pairs that split each way keep it from being 0 wide when all the real ones agree.
    squares = float(((gaps - gaps.mean()) ** 2).sum()) + z * z / 2
    estimate, half = float(gaps.mean()), z * sqrt(squares) / len(gaps)
    return Difference(estimate, max(-1.0, estimate - half), min(1.0, estimate + half))
