"""The table of players, and one player's record."""

from math import inf
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from analyzer.game.names import UNKNOWN_CARD, is_anonymous, person_key
from analyzer.problems import NotFound, with_suggestion
from analyzer.stats.estimators.estimates import Gap, Rate, rate, share
from analyzer.stats.estimators.ratings import Rating
from analyzer.stats.questions.ratings import MOST_POINTS, NEWEST_FIRST, RatingPoint, Ratings
from analyzer.stats.scope import Result, Row, Scope
from analyzer.stats.sums import EACH_GAME, RECORD_SUMS, Record, record_of
from analyzer.words import say

_MOST_CARDS: Final = 12
_MOST_RIVALS: Final = 100
_RECENT_GAMES: Final = 25
_AHEAD: Final = "(sign(b.rank - a.rank) + 1) / 2"  # a level finish counts half


class Standing(Record):
    player: str
    rating: Rating | None


class Players(Result):
    games: int
    rated_games: int
    players: list[Standing]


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
    """`head_to_head` has the first of `all_rivals`, and `cards` of `all_cards`."""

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
    all_rivals: int
    all_cards: int


def players(scope: Scope) -> Players:
    ratings = Ratings(scope)
    rows = scope.rows(
        f"""SELECT player_key, {RECORD_SUMS} FROM (SELECT player_key, {EACH_GAME} FROM people
            WHERE {scope.within} AND player_key IS NOT NULL GROUP BY game_id, player_key)
        GROUP BY player_key"""
    )
    entries = [
        Standing(
            **asdict(record_of(row)), player=row["player"], rating=ratings.of(row["player_key"])
        )
        for row in rows
    ]
    entries.sort(key=lambda one: (-one.rating.mean if one.rating else inf, one.player))
    return Players(scope.census, scope.size, scope.size, entries)


def player(scope: Scope, name: str) -> Player:
    key, shown = find_player(scope, name)
    mine = f"(FROM people WHERE {scope.within} AND player_key = ?)"

    def records(column: str) -> list[Row]:
        return scope.rows(
            f"""SELECT part, count(*) FILTER (logged) AS logged, {RECORD_SUMS} FROM (
                SELECT {column} AS part, max(cards_bought IS NOT NULL) AS logged, {EACH_GAME}
                FROM {mine} WHERE part IS NOT NULL GROUP BY game_id, part)
            GROUP BY part ORDER BY part""",
            key,
        )

    counts = records("player_count")
    styles = [
        RecordInStyle(**asdict(record_of(row)), style=row["part"]) for row in records("style")
    ]
    ratings, latest = Ratings(scope), _latest(scope, mine, key)
    rivals = _head_to_head(scope, mine, key)
    cards = _cards(scope, mine, key, sum(row["logged"] for row in counts))
    return Player(
        scope=scope.census_of("game_id IN (SELECT game_id FROM people WHERE player_key = ?)", key),
        player=shown,
        **asdict(record_of(*counts)),
        rating=ratings.of(key),
        history=ratings.history(key, [one.id for one in latest]),
        by_players=[RecordAtCount(**asdict(record_of(row)), players=row["part"]) for row in counts],
        styles=sorted(styles, key=lambda one: -one.games),
        head_to_head=rivals[:_MOST_RIVALS],
        sectors=_sectors(scope, mine, key),
        cards=cards[:_MOST_CARDS],
        recent=latest[:_RECENT_GAMES],
        all_rivals=len(rivals),
        all_cards=len(cards),
    )


def find_player(scope: Scope, name: str) -> tuple[str, str]:
    """A person's key and name, from any spelling or alias, whatever the filters."""
    if is_anonymous(name):
        message = say('"{name}" is somebody else in each game, so has no page.', name=name[:100])
        raise NotFound("unknown-player", message)
    # By the seat, so that the name of a bot's copy leads to the bot.
    (row,) = scope.rows(
        """SELECT min(player) AS player, min(player_key) AS key FROM people
        JOIN (SELECT game_id, seat FROM seats WHERE player_key = ?) USING (game_id, seat)""",
        person_key(scope.store.resolve("player", name)),
    )
    if row["player"] is None:
        known = scope.rows("SELECT DISTINCT player FROM people WHERE player_key IS NOT NULL")
        message = say('Nobody called "{name}" is in a stored game.', name=name[:100])
        raise NotFound(
            "unknown-player", with_suggestion(message, name, [one["player"] for one in known])
        )
    return row["key"], row["player"]


def _head_to_head(scope: Scope, mine: str, key: str) -> list[Rival]:
    rows = scope.rows(
        f"""SELECT min(player) AS player, count(*) AS games, sum(ahead) AS ahead,
            sum(ahead * ahead) AS squares, sum(wins) AS wins, sum(losses) AS losses
        FROM (SELECT b.player_key, any_value(b.player) AS player, avg({_AHEAD}) AS ahead,
                avg(a.win_share) AS wins, avg(b.win_share) AS losses
            FROM {mine} AS a JOIN (FROM people) AS b USING (game_id)
            WHERE b.player_key <> a.player_key GROUP BY game_id, b.player_key)
        GROUP BY player_key ORDER BY games DESC, player_key""",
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
        f"""SELECT sector, count(*) AS games,
            count(*) FILTER ((own >> (holder + 1)) & 1 = 1) AS held
        FROM sectors
        JOIN (SELECT game_id, bit_or(2 << seat) AS own FROM {mine} GROUP BY game_id)
            USING (game_id) WHERE holder IS NOT NULL
        GROUP BY sector HAVING held > 0 ORDER BY held / games DESC, held DESC, sector""",
        key,
    )
    return [FavouriteSector(row["sector"], rate(row["held"], row["games"])) for row in rows]


def _cards(scope: Scope, mine: str, key: str, logged: int) -> list[FavouriteCard]:
    rows = scope.rows(
        f"""SELECT min(card) AS card, count(DISTINCT game_id) AS games
        FROM cards SEMI JOIN {mine} USING (game_id, seat) WHERE bought > 0
        GROUP BY card_key HAVING card_key <> ? ORDER BY games DESC, card_key""",
        key,
        UNKNOWN_CARD,
    )
    return [FavouriteCard(row["card"], rate(row["games"], logged)) for row in rows]


def _latest(scope: Scope, mine: str, key: str) -> list[RecentGame]:
    """Of two copies of a bot, the one that did better."""
    rows = scope.rows(
        f"""SELECT game_id AS id, title, date::TEXT AS day, players, origin, rank, score, win_share
        FROM (FROM chosen) JOIN (SELECT game_id, min(rank) AS rank, arg_min(score, rank) AS score,
            max(win_share) AS win_share FROM {mine} GROUP BY game_id) USING (game_id)
        ORDER BY {NEWEST_FIRST} LIMIT {MOST_POINTS}""",
        key,
    )
    return [RecentGame(**row) for row in rows]
