"""The standings: a point for each rival who finished behind, and half for a level one."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from analyzer.game.names import fold
from analyzer.stats.estimators.ratings import Rating
from analyzer.stats.league import AS_PLAYED
from analyzer.stats.league.seasons import Seasons, seasons
from analyzer.stats.questions.ratings import ratings
from analyzer.stats.scope import Result, Scope
from analyzer.store.query.filters import choice

FORM_GAMES: Final = 5
_FORM_AMONG: Final = 1000  # the season's latest games


class Line(Struct):
    """A shared win is split. `average_score` is over the games that note the player's score."""

    place: int
    player: str
    games: int
    wins: float
    win_rate: float
    points: float
    average_score: float | None


class Finish(Struct):
    """One game's place, out of `players`."""

    game: str
    place: int
    players: int


class TableLine(Line):
    """`form` is the latest five games, oldest first."""

    form: list[Finish]
    rating: Rating | None


class Meetings(Struct):
    """How often `player` finished ahead of `rival`, level, and behind."""

    player: str
    rival: str
    ahead: int
    level: int
    behind: int


class Standings(Result):
    standings: list[TableLine]
    head_to_head: list[Meetings]
    seasons: Seasons


class Tally(NamedTuple):
    """`lines` go by each person's key, best first."""

    lines: dict[str, Line]
    meetings: list[Meetings]


def standings(scope: Scope) -> Standings:
    counted, form, rated = tally(scope), _form(scope), ratings(scope)
    lines = [
        TableLine(**asdict(line), form=form.get(key, []), rating=rated.get(key))
        for key, line in counted.lines.items()
    ]
    return Standings(scope.census, lines, counted.meetings, seasons(scope))


def tally(scope: Scope, only: str = "") -> Tally:
    """`only` is a further condition on `games`."""
    within = f"game_id IN (SELECT game_id FROM chosen WHERE {only})" if only else scope.within
    seats = f"(FROM people WHERE {within})"
    people = scope.rows(
        f"""SELECT player_key AS key, min(player) AS player, count(*) AS games,
            round(sum(win_share), 6) AS wins, avg(score) AS score
        FROM {seats} GROUP BY 1 HAVING key IS NOT NULL"""
    )
    pairs = scope.rows(
        f"""SELECT a.player_key AS one, b.player_key AS other, sign(b.rank - a.rank) AS lead,
            count(*) AS games
        FROM {seats} AS a JOIN {seats} AS b USING (game_id) WHERE a.seat < b.seat GROUP BY ALL"""
    )
    points: dict[str, float] = defaultdict(float)
    met: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for pair in pairs:
        for one, other, sign in ((pair["one"], pair["other"], 1), (pair["other"], pair["one"], -1)):
            points[one] += pair["games"] * (1 + sign * pair["lead"]) / 2
            if one and other and one != other:
                met[one, other][sign * pair["lead"]] += pair["games"]
    people.sort(key=lambda row: (-points[row["key"]], -row["wins"], row["games"], row["key"]))
    lines: dict[str, Line] = {}
    places: dict[float, int] = {}
    for at, row in enumerate(people, 1):
        key, games, wins = row["key"], row["games"], row["wins"]
        place = places.setdefault(points[key], at)
        lines[key] = Line(
            place, row["player"], games, wins, wins / games, points[key], row["score"]
        )
    meetings = [
        Meetings(lines[one].player, lines[other].player, leads[1], leads[0], leads[-1])
        for (one, other), leads in sorted(met.items())
    ]
    return Tally(lines, meetings)


def _form(scope: Scope) -> dict[str, list[Finish]]:
    rows = scope.rows(
        f"""SELECT player_key AS key, max_by(
                {{'game': game_id, 'place': rank, 'players': player_count}}, played, {FORM_GAMES}
            ) AS latest
        FROM (FROM people) JOIN (
            SELECT game_id, {AS_PLAYED} AS played FROM chosen
            ORDER BY {AS_PLAYED} DESC LIMIT {_FORM_AMONG}
        ) USING (game_id) GROUP BY 1"""
    )
    return {row["key"]: [Finish(**one) for one in reversed(row["latest"])] for row in rows}


def _recent_share(line: TableLine) -> float | None:
    shares = [(one.players - one.place) / (one.players - 1) for one in line.form]
    return sum(shares) / len(shares) if shares else None


# Each column's value, of which the greatest comes first. `player` goes by the alphabet.
_VALUES: Final[dict[str, Callable[[TableLine], float | None]]] = {
    "place": lambda line: -line.place,
    "games": lambda line: line.games,
    "wins": lambda line: line.wins,
    "win_rate": lambda line: line.win_rate,
    "points": lambda line: line.points,
    "average_score": lambda line: line.average_score,
    "form": _recent_share,
    "rating": lambda line: line.rating.mean if line.rating else None,
}
COLUMNS: Final = (*_VALUES, "player")


def sorted_by(table: Standings, sort: str) -> Standings:
    """Best first, or with `-` before the column, the other way round. Blanks come last."""
    spoken = {column.replace("_", " "): column for column in COLUMNS}
    column = spoken[choice("sort", sort.removeprefix("-"), list(spoken))]
    turned = sort.startswith("-")
    if column == "player":
        lines = sorted(table.standings, key=lambda line: fold(line.player), reverse=turned)
    else:
        value = _VALUES[column]
        lines = sorted(table.standings, key=lambda line: value(line) or 0, reverse=not turned)
        lines.sort(key=lambda line: value(line) is None)
    return replace(table, standings=lines)
