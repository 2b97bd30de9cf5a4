"""Who sat in each game and where they finished, as arrays by game and seat."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators.logit import Flags
from analyzer.stats.estimators.positions import Ints
from analyzer.stats.samples import names_of, whole
from analyzer.stats.scope import Scope


class Seating(NamedTuple):
    """`games` has the `hash` of each id. Person p is `keys[p - 1]`, and an unknown one's is empty.

    An empty seat has person 0 and rank 0. Of a game that is not `placed`, only the winners are known.
    """

    games: "pa.Array[Any]"
    keys: list[str]
    people: Ints
    ranks: Ints
    placed: Flags


def seating(scope: Scope, within: str = "") -> Seating:
    """`within` is a condition on `people`, in place of the scope's own."""
    seats = scope.table(
        f"""SELECT hash(game_id) AS game, seat, coalesce(player_key, '') AS key, rank,
            score IS NULL AS unscored FROM people WHERE {within or scope.within}"""
    )
    games = seats["game"].combine_chunks().dictionary_encode()
    size = len(games.dictionary)
    places = whole(seats, "seat") * size + games.indices.to_numpy()

    def by_seat(values: Ints) -> Ints:
        # Stored seat by seat, which makes work on one seat of every game several times quicker.
        cells = np.zeros(MAX_PLAYERS * size, np.int64)
        cells[places] = values
        return cells.reshape(MAX_PLAYERS, size).T

    codes, keys = names_of(seats, "key")
    ranks = by_seat(whole(seats, "rank"))
    # Without the scores, losers who are all level are so only because nothing was noted.
    apart = ranks.max(axis=1) > np.count_nonzero(ranks == 1, axis=1) + 1
    placed = apart | ~by_seat(whole(seats, "unscored")).any(axis=1)
    return Seating(games.dictionary, keys, by_seat(codes + 1), ranks, placed)
