"""The ratings of the people in a scope's games."""

from typing import Final

import numpy as np
import pyarrow.compute as pc
from msgspec import Struct

from analyzer.stats.estimators.ratings import Finishes, League, Rating
from analyzer.stats.samples import whole
from analyzer.stats.scope import Scope
from analyzer.stats.seating import Seating, seating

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
