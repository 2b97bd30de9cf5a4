"""The table of players, and one player's record."""

from collections.abc import Iterator
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import asdict

from analyzer.game.names import UNKNOWN_CARD, is_anonymous, person_key
from analyzer.problems import NotFound, did_you_mean
from analyzer.stats.estimators.estimates import Gap, Rate, against_par, rate, share
from analyzer.stats.estimators.ratings import (
    NEWEST_FIRST,
    RATED_GAMES,
    History,
    Rating,
    histories,
    rating_of,
)
from analyzer.stats.scope import Result, Row, Scope

_MOST_ROWS: Final = 12
_RECENT_GAMES: Final = 25
_HISTORY_POINTS: Final = 200
_AHEAD: Final = "(sign(b.rank - a.rank) + 1) / 2"  # a level finish counts half
_RESULTS: Final = "count(*) AS games, sum(win_share) AS won, sum(1 / player_count) AS par"


class Record(Struct):
    """`par` is the wins that an average player would have had in those games."""

    games: int
    wins: float
    par: float
    against_par: Gap | None


class Standing(Record):
    player: str
    rating: Rating | None


class Players(Result):
    games: int
    rated_games: int
    players: list[Standing]


class RatingPoint(Struct):
    game: str
    number: int
    rating: Rating


class RecordAtCount(Record):
    players: int


class RecordInStyle(Record):
    style: str


class Rival(Struct):
    player: str
    ahead: Rate | None
    wins: float
    their_wins: float


class FavouriteSector(Struct):
    sector: str
    held: Rate | None


class FavouriteCard(Struct):
    card: str
    bought: Rate | None


class RecentGame(Struct):
    id: str
    title: str | None
    day: str | None
    players: list[str]
    origin: str
    rank: int
    score: float | None
    win_share: float


class Player(Result):
    player: str
    games: int
    wins: float
    par: float
    against_par: Gap | None
    rating: Rating | None
    history: list[RatingPoint]
    by_players: list[RecordAtCount]
    styles: list[RecordInStyle]
    head_to_head: list[Rival]
    sectors: list[FavouriteSector]
    cards: list[FavouriteCard]
    recent: list[RecentGame]


def players(scope: Scope) -> Players:
    people = histories(scope)
    rows = scope.rows(
        f"""SELECT player_key, min(player) AS player, {_RESULTS} FROM seats
        WHERE {scope.within} AND player_key IS NOT NULL GROUP BY player_key"""
    )
    entries = [
        Standing(
            **asdict(_record(row)),
            player=row["player"],
            rating=_rating(people.get(row["player_key"])),
        )
        for row in rows
    ]
    # By the low end of the interval, so that one lucky game does not top the table.
    entries.sort(key=lambda one: (-one.rating.low if one.rating else 1e9, one.player))
    games = scope.census.games
    return Players(scope.census, games, min(games, RATED_GAMES), entries)


def player(scope: Scope, name: str) -> Player:
    key, shown = find_player(scope, name)
    mine = f"(FROM seats WHERE {scope.within} AND player_key = ?)"
    groups = scope.rows(
        f"SELECT player_count, style, count(cards_bought) AS logged, {_RESULTS} FROM {mine} "
        "GROUP BY ALL",
        key,
    )
    history = histories(scope).get(key, []) if groups else []

    def split(column: str) -> Iterator[tuple[Any, Row]]:
        for value in sorted({group[column] for group in groups} - {None}):
            yield value, asdict(_record(*[group for group in groups if group[column] == value]))

    styles = [RecordInStyle(**record, style=style) for style, record in split("style")]
    return Player(
        scope=scope.census,
        player=shown,
        **asdict(_record(*groups)),
        rating=_rating(history),
        history=[
            RatingPoint(game, number, rating_of(mu, sigma, number))
            for number, (game, mu, sigma) in enumerate(history, 1)
        ][-_HISTORY_POINTS:],
        by_players=[RecordAtCount(**record, players=n) for n, record in split("player_count")],
        styles=sorted(styles, key=lambda one: -one.games),
        head_to_head=_head_to_head(scope, mine, key),
        sectors=_sectors(scope, mine, key),
        cards=_cards(scope, key, sum(group["logged"] for group in groups)),
        recent=_recent(scope, key),
    )


def find_player(scope: Scope, name: str) -> tuple[str, str]:
    """A person's key and name, from any spelling or alias, whatever the filters."""
    if is_anonymous(name):
        raise NotFound(
            "unknown-player", f'"{name[:100]}" is somebody else in each game, so has no page.'
        )
    key = person_key(scope.store.resolve("player", name))
    (row,) = scope.rows("SELECT min(player) AS player FROM seats WHERE player_key = ?", key)
    if row["player"] is None:
        known = scope.rows("SELECT DISTINCT player FROM seats WHERE player_key IS NOT NULL")
        hint = did_you_mean(name, [one["player"] for one in known])
        raise NotFound("unknown-player", f'Nobody called "{name[:100]}" is in a stored game.{hint}')
    return key, row["player"]


def _record(*rows: Row) -> Record:
    games, won, par = (sum(row[column] for row in rows) for column in ("games", "won", "par"))
    return Record(games, won, par, against_par(won, par, games))


def _rating(history: History | None) -> Rating | None:
    return rating_of(history[-1][1], history[-1][2], len(history)) if history else None


def _head_to_head(scope: Scope, mine: str, key: str) -> list[Rival]:
    rows = scope.rows(
        f"""SELECT min(b.player) AS player, count(*) AS games, sum({_AHEAD}) AS ahead,
            sum(({_AHEAD}) ** 2) AS squares, sum(a.win_share) AS wins, sum(b.win_share) AS losses
        FROM {mine} AS a JOIN seats AS b USING (game_id) WHERE b.player_key <> a.player_key
        GROUP BY b.player_key ORDER BY games DESC, b.player_key LIMIT {2 * _MOST_ROWS}""",
        key,
    )
    return [
        Rival(
            row["player"],
            share(row["ahead"], row["squares"], row["games"]),
            row["wins"],
            row["losses"],
        )
        for row in rows
    ]


def _sectors(scope: Scope, mine: str, key: str) -> list[FavouriteSector]:
    rows = scope.rows(
        f"""SELECT sector, count(*) AS games, count(*) FILTER (holder = seat) AS held
        FROM sectors JOIN {mine} USING (game_id) WHERE holder IS NOT NULL
        GROUP BY sector HAVING held > 0 ORDER BY held / games DESC, held DESC, sector""",
        key,
    )
    return [FavouriteSector(row["sector"], rate(row["held"], row["games"])) for row in rows]


def _cards(scope: Scope, key: str, logged: int) -> list[FavouriteCard]:
    games = "count(DISTINCT game_id)" if scope.merges_cards else "count(*)"
    rows = scope.rows(
        f"""SELECT min(card) AS card, {games} AS games FROM cards
        WHERE {scope.within} AND player_key = ? AND bought > 0
        GROUP BY card_key HAVING card_key <> ? ORDER BY games DESC, card_key LIMIT {_MOST_ROWS}""",
        key,
        UNKNOWN_CARD,
    )
    return [FavouriteCard(row["card"], rate(row["games"], logged)) for row in rows]


def _recent(scope: Scope, key: str) -> list[RecentGame]:
    rows = scope.rows(
        f"""SELECT game_id AS id, title, date::TEXT AS day, players, origin, rank, score, win_share
        FROM (FROM chosen WHERE list_contains(player_keys, ?)
            ORDER BY {NEWEST_FIRST} LIMIT {_RECENT_GAMES}) AS g
        JOIN (SELECT game_id, rank, score, win_share FROM seats WHERE player_key = ?)
            USING (game_id)
        ORDER BY {NEWEST_FIRST}""",
        key,
        key,
    )
    return [RecentGame(**row) for row in rows]
