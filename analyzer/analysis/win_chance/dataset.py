"""Positions from many games as arrays, each with how its game came out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.win_chance.features import FEATURES, TableView, features, positions
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.replay import Replay


@dataclass(frozen=True)
class Dataset:
    """One row a position. Seats are padded to five, and `playing` says which are real."""

    game: NDArray[np.int64]  # the same number on all of a game's rows
    turn: NDArray[np.int64]
    players: NDArray[np.int64]
    features: NDArray[np.float32]  # row, seat, feature
    playing: NDArray[np.bool_]  # row, seat
    shares: NDArray[np.float64]  # row, seat: of the win

    def __len__(self) -> int:
        return len(self.game)

    @property
    def games(self) -> int:
        return len(np.unique(self.game))

    @property
    def rounds_played(self) -> NDArray[np.float64]:
        return self.turn / self.players

    def where(self, rows: NDArray[Any] | slice) -> "Dataset":
        return Dataset(*[getattr(self, column.name)[rows] for column in fields(self)])

    def once_a_round(self) -> "Dataset":
        """A round's positions say much the same, so one of them will do: which varies by game."""
        return self.where((self.turn + self.game) % self.players == 0)


def of_positions(shown: Sequence[TableView], game: int = 0, winners: Sequence[int] = ()) -> Dataset:
    """Positions of one game."""
    count, players = len(shown), len(shown[0].influence) if shown else 0
    values = np.zeros((count, MAX_PLAYERS, len(FEATURES)), np.float32)
    playing = np.zeros((count, MAX_PLAYERS), np.bool_)
    shares = np.zeros((count, MAX_PLAYERS))
    if shown:
        values[:, :players] = [features(one) for one in shown]
        playing[:, :players] = [[all(one.left) or not gone for gone in one.left] for one in shown]
    for seat in winners:
        shares[:, seat] = 1 / len(winners)
    turns = np.array([one.turn for one in shown], np.int64)
    return Dataset(np.full(count, game), turns, np.full(count, players), values, playing, shares)


def of_game(game: Replay, number: int) -> Dataset:
    """Every position of a finished game but the last, where there is nothing left to predict."""
    assert game.result is not None
    return of_positions(list(positions(game))[:-1], number, game.result.winners)


def joined(parts: Sequence[Dataset]) -> Dataset:
    parts = parts or [of_positions([])]
    return Dataset(
        *[
            np.concatenate([getattr(one, column.name) for one in parts])
            for column in fields(Dataset)
        ]
    )
