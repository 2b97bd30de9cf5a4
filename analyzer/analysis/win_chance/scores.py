"""How good win chances are, judged on whole games that the model never saw."""

from typing import Final

import msgspec
import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.win_chance.dataset import Dataset
from analyzer.stats.estimators.intervals import wilson

BINS: Final = 10
LAST_ROUND: Final = 16  # later rounds are few, and are reported with this one
_TINY: Final = 1e-12

Chances = NDArray[np.float64]


class Scores(msgspec.Struct, frozen=True):
    """Log losses, lower being better, and the mean gap between a chance and how often it won."""

    games: int
    log_loss: float
    par: float
    influence_only: float
    calibration_error: float


class RoundScores(Scores, frozen=True):
    round: int


class Bin(msgspec.Struct, frozen=True):
    """Chances of about one size. `low` and `high` bound `won`, with the game as the unit."""

    predicted: float
    won: float
    low: float
    high: float
    games: int


class Evaluation(msgspec.Struct, frozen=True):
    overall: Scores
    by_round: list[RoundScores]
    calibration: list[Bin]


def evaluate(data: Dataset, chances: Chances, influence_only: Chances) -> Evaluation:
    rounds = np.minimum(np.ceil(data.rounds_played), LAST_ROUND)
    by_round = []
    for number in np.unique(rounds[rounds > 0]):
        rows = rounds == number
        scores = _scores(data.where(rows), chances[rows], influence_only[rows])
        by_round.append(RoundScores(**msgspec.structs.asdict(scores), round=int(number)))
    return Evaluation(_scores(data, chances, influence_only), by_round, _bins(data, chances))


def log_losses(data: Dataset, chances: Chances) -> NDArray[np.float64]:
    losses: NDArray[np.float64] = -(data.shares * np.log(np.maximum(chances, _TINY))).sum(axis=1)
    return losses


def by_game(data: Dataset, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The mean of each game's rows."""
    _, game, rows = np.unique(data.game, return_inverse=True, return_counts=True)
    means: NDArray[np.float64] = np.bincount(game, values) / rows
    return means


def _scores(data: Dataset, chances: Chances, influence_only: Chances) -> Scores:
    predicted, won = chances[data.playing], data.shares[data.playing]
    gaps = np.bincount(_bin_of(predicted), predicted - won)
    return Scores(
        data.games,
        _plain(log_losses(data, chances).mean()),
        _plain(np.log(data.players).mean()),
        _plain(log_losses(data, influence_only).mean()),
        _plain(np.abs(gaps).sum() / len(predicted)),
    )


def _bins(data: Dataset, chances: Chances) -> list[Bin]:
    predicted, won = chances[data.playing], data.shares[data.playing]
    games = np.broadcast_to(data.game[:, None], chances.shape)[data.playing]
    bins = _bin_of(predicted)
    return [
        _bin(predicted[bins == one], won[bins == one], games[bins == one])
        for one in np.unique(bins)
    ]


def _bin(predicted: Chances, won: Chances, games: NDArray[np.int64]) -> Bin:
    _, rows = np.unique(games, return_counts=True)
    rate = float(won.mean())
    # A game's positions share one outcome, so a bin is worth fewer trials than it has rows.
    trials = rows.sum() ** 2 / (rows**2).sum()
    low, high = wilson(rate * trials, trials)
    return Bin(_plain(predicted.mean()), _plain(rate), _plain(low), _plain(high), len(rows))


def _bin_of(chances: Chances) -> NDArray[np.int64]:
    return np.minimum((chances * BINS).astype(np.int64), BINS - 1)


def _plain(value: float | np.floating) -> float:
    return round(float(value), 4)
