"""The table of players, and one player's record."""

from typing import Final

from analyzer.game.names import UNKNOWN_CARD, is_anonymous, person_key
from analyzer.problems import NotFound, did_you_mean
from analyzer.stats.estimators.intervals import Json, against_par, rate, share
from analyzer.stats.estimators.ratings import NEWEST_FIRST, RATED_GAMES, histories, rating_json
from analyzer.stats.scope import Scope

_MOST_ROWS: Final = 12
_RECENT_GAMES: Final = 25
_HISTORY_POINTS: Final = 200
_AHEAD: Final = "(sign(b.rank - a.rank) + 1) / 2"  # a level finish counts half
_RESULTS: Final = "count(*) AS games, sum(win_share) AS won, sum(1 / player_count) AS par"


def players(scope: Scope) -> Json:
    people = histories(scope)["people"]
    rows = scope.rows(
        f"""SELECT player_key, min(player) AS player, {_RESULTS} FROM seats
        WHERE {scope.within} AND player_key IS NOT NULL GROUP BY player_key"""
    )
    entries = [
        {"player": row["player"], **_record(row), "rating": _rating(people.get(row["player_key"]))}
        for row in rows
    ]
    # By the low end of the interval, so that one lucky game does not top the table.
    entries.sort(key=lambda one: (-one["rating"]["low"] if one["rating"] else 1e9, one["player"]))
    games = scope.census["games"]
    return {"games": games, "rated_games": min(games, RATED_GAMES), "players": entries}


def player(scope: Scope, name: str) -> Json:
    key, shown = find_player(scope, name)
    mine = f"(FROM seats WHERE {scope.within} AND player_key = ?)"
    groups = scope.rows(
        f"SELECT player_count, style, count(cards_bought) AS logged, {_RESULTS} FROM {mine} "
        "GROUP BY ALL",
        key,
    )
    history = histories(scope)["people"].get(key, []) if groups else []

    def split(name: str, column: str) -> list[Json]:
        values = sorted({group[column] for group in groups} - {None})
        return [
            {name: value, **_record(*[group for group in groups if group[column] == value])}
            for value in values
        ]

    return {
        "player": shown,
        **_record(*groups),
        "rating": _rating(history),
        "history": [
            {"game": game, "number": number, "rating": rating_json(mu, sigma, number)}
            for number, (game, mu, sigma) in enumerate(history, 1)
        ][-_HISTORY_POINTS:],
        "by_players": split("players", "player_count"),
        "styles": sorted(split("style", "style"), key=lambda one: -one["games"]),
        "head_to_head": _head_to_head(scope, mine, key),
        "sectors": _sectors(scope, mine, key),
        "cards": _cards(scope, key, sum(group["logged"] for group in groups)),
        "recent": _recent(scope, key),
    }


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


def _record(*rows: Json) -> Json:
    games, won, par = (sum(row[column] for row in rows) for column in ("games", "won", "par"))
    return {"games": games, "wins": won, "par": par, "against_par": against_par(won, par, games)}


def _rating(history: list[tuple[str, float, float]] | None) -> Json | None:
    return rating_json(history[-1][1], history[-1][2], len(history)) if history else None


def _head_to_head(scope: Scope, mine: str, key: str) -> list[Json]:
    rows = scope.rows(
        f"""SELECT min(b.player) AS player, count(*) AS games, sum({_AHEAD}) AS ahead,
            sum(({_AHEAD}) ** 2) AS squares, sum(a.win_share) AS wins, sum(b.win_share) AS losses
        FROM {mine} AS a JOIN seats AS b USING (game_id) WHERE b.player_key <> a.player_key
        GROUP BY b.player_key ORDER BY games DESC, b.player_key LIMIT {2 * _MOST_ROWS}""",
        key,
    )
    return [
        {
            "player": row["player"],
            "ahead": share(row["ahead"], row["squares"], row["games"]),
            "wins": row["wins"],
            "their_wins": row["losses"],
        }
        for row in rows
    ]


def _sectors(scope: Scope, mine: str, key: str) -> list[Json]:
    rows = scope.rows(
        f"""SELECT sector, count(*) AS games, count(*) FILTER (holder = seat) AS held
        FROM sectors JOIN {mine} USING (game_id) WHERE holder IS NOT NULL
        GROUP BY sector HAVING held > 0 ORDER BY held / games DESC, held DESC, sector""",
        key,
    )
    return [{"sector": row["sector"], "held": rate(row["held"], row["games"])} for row in rows]


def _cards(scope: Scope, key: str, logged: int) -> list[Json]:
    games = "count(DISTINCT game_id)" if scope.merges_cards else "count(*)"
    rows = scope.rows(
        f"""SELECT min(card) AS card, {games} AS games FROM cards
        WHERE {scope.within} AND player_key = ? AND bought > 0
        GROUP BY card_key HAVING card_key <> ? ORDER BY games DESC, card_key LIMIT {_MOST_ROWS}""",
        key,
        UNKNOWN_CARD,
    )
    return [{"card": row["card"], "bought": rate(row["games"], logged)} for row in rows]


def _recent(scope: Scope, key: str) -> list[Json]:
    return scope.rows(
        f"""SELECT game_id AS id, title, date::TEXT AS day, players, origin, rank, score, win_share
        FROM (FROM chosen WHERE list_contains(player_keys, ?)
            ORDER BY {NEWEST_FIRST} LIMIT {_RECENT_GAMES}) AS g
        JOIN (SELECT game_id, rank, score, win_share FROM seats WHERE player_key = ?)
            USING (game_id)
        ORDER BY {NEWEST_FIRST}""",
        key,
        key,
    )
