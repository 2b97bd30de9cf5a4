"""Fetches the positions after a round, and who held what, in the form that `effects` takes."""

from collections.abc import Iterator
from typing import Any, Final

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators.effects import UNKNOWN, Sample, sample_of
from analyzer.stats.estimators.positions import Ints
from analyzer.stats.scope import Scope

DEFAULT_ROUND: Final = 4
LAST_ROUND: Final = 99
# A ranking fits a model for each entry, so it stops at the commonest.
MOST_RANKED: Final = 200

_INFLUENCE: Final = [f"influence_{seat}" for seat in range(MAX_PLAYERS)]
POSITION: Final = ", ".join(["player_count", "winner_bits", "order_known", *_INFLUENCE])


def whole(table: pa.Table, column: str, null: int = UNKNOWN) -> Ints:
    return np.asarray(table[column].cast(pa.int64()).fill_null(pa.scalar(null)).to_numpy())


def sample_from(table: pa.Table) -> Sample:
    """From the columns of `POSITION`, and `games` if a row stands for several."""
    weights = whole(table, "games") if "games" in table.column_names else np.ones(len(table))
    return sample_of(
        whole(table, "player_count"),
        np.stack([table[name].to_numpy() for name in _INFLUENCE], axis=1),
        whole(table, "winner_bits"),
        whole(table, "order_known") == 1,
        weights.astype(np.float64),
    )


def holder_bits(table: pa.Table, column: str) -> Ints:
    """From a column that holds a seat, -1 for nobody, or null."""
    seats = whole(table, column, null=-2)
    return np.where(seats == -2, UNKNOWN, (1 << (seats + 1).clip(0)) >> 1)


class Round:
    """The games that went on past a round, one by one, so that other tables can mark holders."""

    def __init__(self, scope: Scope, number: int) -> None:
        table = scope.table(
            f"""SELECT hash(game_id) AS game, {POSITION} FROM rounds
            WHERE {scope.within} AND round = ?""",
            number,
        ).sort_by("game")
        self.games: NDArray[Any] = table["game"].to_numpy()
        self.sample = sample_from(table)

    def count(self, marks: pa.Table) -> int:
        """How many of the games have a mark."""
        return int(np.isin(self.games, marks["game"].to_numpy()).sum())

    def holders(self, marks: pa.Table) -> Iterator[tuple[str, Ints]]:
        """Each name's holders, commonest first. `marks` has `game` (hashed), `seat` and `name`."""
        if not len(self.games) or not len(marks):
            return
        games = marks["game"].to_numpy()
        at = np.searchsorted(self.games, games).clip(max=len(self.games) - 1)
        names = marks["name"].combine_chunks().dictionary_encode()
        labels = [str(label) for label in names.dictionary.to_pylist()]
        here = self.games[at] == games
        codes, at, seats = names.indices.to_numpy()[here], at[here], whole(marks, "seat")[here]
        sizes = np.bincount(codes, minlength=len(labels))
        order = sorted(np.flatnonzero(sizes), key=lambda code: (-sizes[code], labels[code]))
        for code in order[:MOST_RANKED]:
            bits, own = np.zeros(len(self.games), np.int64), codes == code
            np.bitwise_or.at(bits, at[own], 1 << seats[own])
            yield labels[code], bits
