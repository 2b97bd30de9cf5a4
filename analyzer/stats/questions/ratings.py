"""Who finished where in a scope's games, and the ratings that follow from it."""

from typing import Any, Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators.logit import Flags
from analyzer.stats.estimators.positions import Ints
from analyzer.stats.estimators.ratings import Finishes, League, Rating
from analyzer.stats.samples import names_of, whole
from analyzer.stats.scope import Scope

# The fit grows with the cube of their number. Those with the fewest games count as strangers.
MOST_RATED: Final = 1500
MOST_POINTS: Final = 200
# A game with no date is taken as played on the day that it was added.
DAY: Final = "coalesce(date, added::DATE)"
NEWEST_FIRST: Final = f"{DAY} DESC, added DESC, game_id"


class RatingPoint(Struct):
    """A person's rating as the day of their game with this `number` ended."""

    game: str
    number: int
    rating: Rating


class Seating(NamedTuple):
    """Who finished where, by game and seat. `games` has the `hash` of each id.

    Person p is `keys[p - 1]`, and an unknown one's key is empty. An empty seat has person 0 and
    rank 0. Of a game that is not `placed`, only the winners are known.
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


class Ratings:
    def __init__(self, scope: Scope, seated: Seating | None = None) -> None:
        self._scope = scope
        self._games, keys, sitting, ranks, placed = seated or seating(scope)
        played = np.zeros(len(keys) + 1, np.int64)
        for seat, people in enumerate(sitting.T):
            # Two copies of a bot in one game make one game of that bot's.
            first = (sitting.T[:seat] != people).all(axis=0)
            played += np.bincount(people * first, minlength=len(played))
        rated = sorted((-played[code], key, code) for code, key in enumerate(keys, 1) if key)
        order = [code for _, _, code in rated[:MOST_RATED]]
        self._people = {keys[code - 1]: person for person, code in enumerate(order, 1)}
        persons = np.array([0, *[self._people.get(key, 0) for key in keys]], np.int64)
        self.keys = list(self._people)  # person p is `keys[p - 1]`
        self.finishes = Finishes(persons[sitting.T].T, ranks, placed)
        self._league = League(self.finishes, np.append(0, played[order]))

    def of(self, key: str) -> Rating | None:
        return self._league.rating(self._people[key]) if key in self._people else None

    def history(self, key: str, latest: list[str]) -> list[RatingPoint]:
        """`latest` has the ids of the person's latest games, newest first."""
        if key not in self._people:
            return []
        days = self._scope.table(
            f"""SELECT hash(game_id) AS game, {DAY} - DATE '1970-01-01' AS day,
                if(game_id IN (SELECT unnest(?)), game_id, NULL) AS id FROM chosen""",
            latest,
        )
        own = {one["id"]: one["day"] for one in days.drop_null().to_pylist()}
        by_game = whole(days.take(pc.index_in(self._games, days["game"].combine_chunks())), "day")
        wanted = np.array([own[game] for game in reversed(latest)])
        found = self._league.history(self._people[key], by_game, wanted)
        first = found[-1].games - len(latest) + 1
        return [
            RatingPoint(game, number, rating)
            for number, (game, rating) in enumerate(
                zip(reversed(latest), found, strict=True), first
            )
        ]
