"""Who finished where in a scope's games, and the ratings that follow from it."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import Any, Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import is_anonymous, person_key
from analyzer.stats.estimators.logit import Flags
from analyzer.stats.estimators.positions import Ints, Names
from analyzer.stats.estimators.ratings import Finishes, League, Pairs, Rating, pairs_of
from analyzer.stats.samples import names_of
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
    """Who finished where, by game and seat. `games` has `id`, `day`, `time` and `added`.

    Person p is `keys[p]`. Person 0 is anyone unknown, whose key is empty, or an empty seat.
    """

    games: pa.Table
    keys: list[str]
    totals: list[Person]
    finishes: Finishes
    pairs: Pairs


def seating(scope: Scope, only: str = "true") -> Seating:
    """`only` is a further condition on `games`, whose lists spare a join with `seats`."""
    games = scope.table(
        f"""SELECT game_id AS id, {DAY} AS day, coalesce(time, '24:00') AS time, added,
            players AS player, ranks AS rank, scores AS score {", bots" * scope.has_bots}
        FROM chosen WHERE {only}"""
    )
    seats = pa.table({name: pc.list_flatten(games[name]) for name in ("player", "rank", "score")})
    size, counts = len(games), pc.list_value_length(games["rank"]).to_numpy()
    rows = np.repeat(np.arange(size), counts)
    places = (np.arange(len(rows)) - np.repeat(counts.cumsum() - counts, counts)) * size + rows

    def by_seat(values: NDArray[Any]) -> NDArray[Any]:
        # Stored seat by seat, which makes work on one seat of every game several times quicker.
        cells = np.zeros(MAX_PLAYERS * size, values.dtype)
        cells[places] = values
        return cells.reshape(MAX_PLAYERS, size).T

    # The keys of a few names are quicker to work out than a second column of text is to read.
    codes, spellings = names_of(seats, "player")
    if scope.has_bots:
        is_bot = np.zeros(len(rows), bool)
        named = pc.not_equal(pc.list_flatten(games["bots"]), pa.scalar("")).to_numpy()
        is_bot[pc.list_value_length(games["bots"]).to_numpy()[rows] > 0] = named
        codes, spellings = _without_copies(codes, spellings, is_bot)
    key_of = {name: "" if is_anonymous(name) else person_key(name) for name in spellings}
    names = {"": ""} | {key_of[name]: name for name in sorted(spellings, reverse=True)}
    numbers = {key: person for person, key in enumerate(names)}
    people = np.array([numbers[key_of[name]] for name in spellings], np.int32).take(codes)

    scores, rank = seats["score"].to_numpy(), seats["rank"].to_numpy()
    unscored, won, ranks = np.isnan(scores), np.flatnonzero(rank == 1), by_seat(rank)
    winners = (ranks == 1).sum(axis=1, dtype=np.int8)
    # Without the scores, losers who are all level are so only because nothing was noted.
    placed = ranks.max(axis=1) > winners + 1
    placed |= np.bincount(rows[unscored], minlength=size) == 0
    played, blank = (np.bincount(one, minlength=len(names)) for one in (people, people[unscored]))
    wins = np.bincount(people[won], 1 / winners[rows[won]], len(names))
    total = np.bincount(people, np.where(unscored, 0, scores), len(names))
    totals = [
        Person(name, int(n), round(float(share), 6), float(all_ / noted) if noted else None)
        for name, n, share, all_, noted in zip(
            names.values(), played, wins, total, played - blank, strict=True
        )
    ]
    finishes = Finishes(by_seat(people), ranks, placed)
    return Seating(
        games.select(["id", "day", "time", "added"]),
        list(names),
        totals,
        finishes,
        pairs_of(finishes),
    )


def _without_copies(codes: Ints, names: Sequence[str], is_bot: Flags) -> Names:
    """As in the scope's `people`, the bot "Greedy bot 2" is the same player as "Greedy bot"."""
    codes = codes + is_bot * len(names)
    names = [*names, *[re.sub(" [2-5]$", "", name) for name in names]]
    used = np.bincount(codes, minlength=len(names)) > 0
    return Names((used.cumsum() - 1).take(codes), list(compress(names, used)))


class Ratings:
    def __init__(self, scope: Scope, seated: Seating | None = None) -> None:
        self._games, keys, totals, finishes, pairs = seated or seating(scope)
        played, sitting = np.array([one.games for one in totals]), finishes.people.T
        # Two copies of a bot in one game make one game of that bot's.
        for seat in range(1, MAX_PLAYERS) if pairs.one[pairs.one == pairs.other].any() else ():
            again = (sitting[:seat] == sitting[seat]).any(axis=0)
            played -= np.bincount(sitting[seat][again], minlength=len(played))
        rated = sorted((-played[code], key, code) for code, key in enumerate(keys) if key)
        order = [code for _, _, code in rated[:MOST_RATED]]
        self._people = {keys[code]: person for person, code in enumerate(order, 1)}
        persons = np.array([self._people.get(key, 0) for key in keys], np.int64)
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
        days = self._games["day"].cast(pa.int32()).to_numpy().astype(np.int64)
        rows = pc.index_in(pa.array(latest[::-1]), self._games["id"].combine_chunks())
        found = self._league.history(self._people[key], days, days[rows.to_numpy()])
        first = found[-1].games - len(latest) + 1
        return [
            RatingPoint(game, number, rating)
            for number, (game, rating) in enumerate(
                zip(reversed(latest), found, strict=True), first
            )
        ]
