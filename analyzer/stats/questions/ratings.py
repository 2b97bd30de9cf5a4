"""Who finished where in a scope's games, and the ratings that follow from it."""

from typing import Any, Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import is_anonymous, person_key
from analyzer.stats.estimators.ratings import Finishes, League, Pairs, Rating, pairs_of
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


class Person(NamedTuple):
    """Totals over a person's seats. `score` is the mean of those that are noted."""

    name: str
    games: int
    wins: float
    score: float | None


class Seating(NamedTuple):
    """Who finished where, by game and seat. `games` has the `hash` of each id.

    Person p is `keys[p]`. Person 0 is anyone unknown, whose key is empty, or an empty seat.
    """

    games: "pa.Array[Any]"
    keys: list[str]
    totals: list[Person]
    finishes: Finishes
    pairs: Pairs


def seating(scope: Scope, within: str = "") -> Seating:
    """`within` is a condition on `people`, in place of the scope's own."""
    seats = scope.table(
        f"""SELECT hash(game_id) AS game, seat, player, rank, win_share, score
        FROM people WHERE {within or scope.within}"""
    )
    games = seats["game"].combine_chunks().dictionary_encode()
    size = len(games.dictionary)
    rows = games.indices.to_numpy()
    places = seats["seat"].to_numpy().astype(np.intp) * size + rows

    def by_seat(values: NDArray[Any]) -> NDArray[Any]:
        # Stored seat by seat, which makes work on one seat of every game several times quicker.
        cells = np.zeros(MAX_PLAYERS * size, values.dtype)
        cells[places] = values
        return cells.reshape(MAX_PLAYERS, size).T

    # The keys of a few names are quicker to work out than a second column of text is to read.
    codes, spellings = names_of(seats, "player")
    key_of = {name: "" if is_anonymous(name) else person_key(name) for name in spellings}
    names = {"": ""} | {key_of[name]: name for name in sorted(spellings, reverse=True)}
    numbers = {key: person for person, key in enumerate(names)}
    people = np.array([numbers[key_of[name]] for name in spellings], np.int32).take(codes)

    scores, ranks = seats["score"].to_numpy(), by_seat(seats["rank"].to_numpy())
    unscored = np.isnan(scores)
    # Without the scores, losers who are all level are so only because nothing was noted.
    placed = ranks.max(axis=1) > (ranks == 1).sum(axis=1, dtype=np.int8) + 1
    placed |= np.bincount(rows[unscored], minlength=size) == 0
    played, blank = (np.bincount(one, minlength=len(names)) for one in (people, people[unscored]))
    wins, total = (
        np.bincount(people, values, len(names))
        for values in (seats["win_share"].to_numpy(), np.where(unscored, 0, scores))
    )
    totals = [
        Person(name, int(n), round(float(won), 6), float(all_ / noted) if noted else None)
        for name, n, won, all_, noted in zip(
            names.values(), played, wins, total, played - blank, strict=True
        )
    ]
    finishes = Finishes(by_seat(people), ranks, placed)
    return Seating(games.dictionary, list(names), totals, finishes, pairs_of(finishes))


class Ratings:
    def __init__(self, scope: Scope, seated: Seating | None = None) -> None:
        self._scope = scope
        self._games, keys, totals, finishes, pairs = seated or seating(scope)
        played, sitting = np.array([one.games for one in totals]), finishes.people.T
        # Two copies of a bot in one game make one game of that bot's.
        for seat in range(1, MAX_PLAYERS) if pairs.one[pairs.one == pairs.other].any() else ():
            again = (sitting[:seat] == sitting[seat]).any(axis=0)
            played -= np.bincount(sitting[seat][again], minlength=len(played))
        rated = sorted((-played[code], key, code) for code, key in enumerate(keys) if key)
        order = [code for _, _, code in rated[:MOST_RATED]]
        self._people = {keys[code]: person for person, code in enumerate(order, 1)}
        persons = np.array([self._people.get(key, 0) for key in keys], np.int32)
        self._league = League(
            finishes._replace(people=persons.take(sitting).T),
            np.append(0, played[order]),
            pairs._replace(one=persons[pairs.one], other=persons[pairs.other]),
        )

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
