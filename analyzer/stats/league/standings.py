"""The standings: a point for each rival who finished behind, and half for a level one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct
from msgspec.structs import asdict, replace

from analyzer.game.log import MAX_PLAYERS
from analyzer.stats.estimators.ratings import Rating
from analyzer.stats.league import LATEST_FIRST
from analyzer.stats.league.seasons import Seasons, seasons
from analyzer.stats.questions.ratings import Ratings, Seating, seating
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
    """One game's place, out of `players`. It is null for one of several losers of unknown order."""

    game: str
    place: int | None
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
    seated: Seating


def standings(scope: Scope) -> Standings:
    counted = tally(scope)
    form, ratings = _form(scope, counted.seated), Ratings(scope, counted.seated)
    lines = [
        TableLine(**asdict(line), form=form[key][::-1], rating=ratings.of(key))
        for key, line in counted.lines.items()
    ]
    return Standings(scope.census, lines, counted.meetings, seasons(scope))


def tally(scope: Scope, only: str = "") -> Tally:
    """`only` is a further condition on `games`."""
    within = f"game_id IN (SELECT game_id FROM chosen WHERE {only})" if only else scope.within
    people = scope.rows(
        f"""SELECT player_key AS key, min(player) AS player, count(*) AS games,
            round(sum(win_share), 6) AS wins, avg(score) AS score
        FROM people WHERE {within} GROUP BY 1 HAVING key IS NOT NULL"""
    )
    seated = seating(scope, within)
    points: dict[str, float] = defaultdict(float)
    met: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for one, other, lead, games in _pairs(seated):
        points[one] += games * (1 + lead) / 2
        if one and other and one != other:
            met[one, other][lead] += games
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
    return Tally(lines, meetings, seated)


def _pairs(seated: Seating) -> Iterator[tuple[str, str, int, int]]:
    """Two keys, 1 if the first was ahead, 0 if level or -1 if behind, and in how many games."""
    people, ranks, size = seated.people.T, seated.ranks.T, len(seated.keys) + 1
    cells = [
        ((people[a] * size + people[b]) * 3 + np.sign(ranks[b] - ranks[a]) + 1)[ranks[b] > 0]
        for a, b in combinations(range(MAX_PLAYERS), 2)
    ]
    for found in pc.value_counts(pa.array(np.concatenate(cells))).to_pylist():
        pair, lead = divmod(found["values"], 3)
        one, other = (seated.keys[person - 1] for person in divmod(pair, size))
        yield one, other, lead - 1, found["counts"]
        yield other, one, 1 - lead, found["counts"]


def _form(scope: Scope, seated: Seating) -> dict[str, list[Finish]]:
    """Each person's latest games, the newest first."""
    latest = scope.table(
        f"""SELECT game_id, hash(game_id) AS game FROM chosen
        ORDER BY {LATEST_FIRST} LIMIT {_FORM_AMONG}"""
    )
    rows = pc.index_in(seated.games, latest["game"].combine_chunks()).fill_null(-1).to_numpy()
    ids, form = latest["game_id"].to_pylist(), defaultdict[str, list[Finish]](list)
    for at in sorted(np.flatnonzero(rows >= 0), key=rows.__getitem__):
        ranks = [rank for rank in seated.ranks[at].tolist() if rank]
        for person, rank in zip(seated.people[at].tolist(), ranks, strict=False):
            if len(own := form[seated.keys[person - 1]]) < FORM_GAMES:
                known = rank == 1 or seated.placed[at] or ranks.count(rank) == 1
                own.append(Finish(ids[rows[at]], rank if known else None, len(ranks)))
    return form


def _recent_share(line: TableLine) -> float | None:
    """A place that is not known counts as the middle one of the losers."""
    shares = [
        (one.players - (one.place or one.players / 2 + 1)) / (one.players - 1) for one in line.form
    ]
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


def sorted_by(table: Standings, sort: str, alphabetical: Callable[[str], Any]) -> Standings:
    """Best first, or with `-` before the column, the other way round. Blanks come last."""
    spoken = {column.replace("_", " "): column for column in COLUMNS}
    column = spoken[choice("sort", sort.removeprefix("-"), list(spoken))]
    turned = sort.startswith("-")
    if column == "player":
        lines = sorted(table.standings, key=lambda line: alphabetical(line.player), reverse=turned)
    else:
        value = _VALUES[column]
        lines = sorted(table.standings, key=lambda line: value(line) or 0, reverse=not turned)
        lines.sort(key=lambda line: value(line) is None)
    return replace(table, standings=lines)
