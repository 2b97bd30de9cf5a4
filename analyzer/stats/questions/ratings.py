"""The ratings of the people in a scope's games."""

from typing import Final

import numpy as np
import pyarrow.compute as pc
from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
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


class Ratings:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        seats = scope.table(
            f"""SELECT hash(game_id) AS game, seat, coalesce(player_key, '') AS key, rank,
                score IS NULL AS unscored FROM people WHERE {scope.within}"""
        )
        games = seats["game"].combine_chunks().dictionary_encode()
        self._games = games.dictionary
        places = games.indices.to_numpy().astype(np.int64) * MAX_PLAYERS + whole(seats, "seat")

        def by_seat(values: Ints) -> Ints:
            cells = np.zeros(len(self._games) * MAX_PLAYERS, np.int64)
            cells[places] = values
            return cells.reshape(-1, MAX_PLAYERS)

        codes, keys = names_of(seats, "key")
        # Two copies of a bot in one game make one game of that bot's.
        table = np.sort(by_seat(codes + 1), axis=1)
        played = np.bincount(table[np.diff(table, prepend=0) > 0], minlength=len(keys) + 1)[1:]
        rated = sorted((-played[code], key, code) for code, key in enumerate(keys) if key)
        order = [code for _, _, code in rated[:MOST_RATED]]
        self._people = {keys[code]: person for person, code in enumerate(order, 1)}
        people = np.array([self._people.get(key, 0) for key in keys], np.int64)[codes]
        ranks = by_seat(whole(seats, "rank"))
        # Without the scores, losers who are all level are so only because nothing was noted.
        apart = ranks.max(axis=1) > np.count_nonzero(ranks == 1, axis=1) + 1
        placed = apart | ~by_seat(whole(seats, "unscored")).any(axis=1)
        self.keys = list(self._people)  # person p is `keys[p - 1]`
        self.finishes = Finishes(by_seat(people), ranks, placed)
        self._league = League(self.finishes, np.append(0, played[order]))

    def of(self, key: str) -> Rating | None:
        return self._league.rating(self._people[key]) if key in self._people else None

    def everyone(self) -> dict[str, Rating]:
        return {key: self._league.rating(person) for key, person in self._people.items()}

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


def ratings(scope: Scope) -> dict[str, Rating]:
    """By each person's key in `people`."""
    return Ratings(scope).everyone()
