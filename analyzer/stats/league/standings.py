"""The standings: a point for each rival who finished behind, and half for a level one."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct
from msgspec.structs import asdict, replace

from analyzer.stats.estimators.ratings import Rating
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
    form, ratings = _form(counted.seated), Ratings(scope, counted.seated)
    lines = [
        TableLine(**asdict(line), form=form[key][::-1], rating=ratings.of(key))
        for key, line in counted.lines.items()
    ]
    return Standings(scope.census, lines, counted.meetings, seasons(scope))


def tally(scope: Scope, only: str = "true") -> Tally:
    """`only` is a further condition on `games`."""
    seated = seating(scope, only)
    keys, totals, pairs = seated.keys, seated.totals, seated.pairs
    one, other = np.append(pairs.one, pairs.other), np.append(pairs.other, pairs.one)
    ahead, times = np.append(pairs.ahead, 1 - pairs.ahead), np.tile(pairs.times, 2)
    points = np.bincount(one, ahead * times, len(keys)).astype(float).tolist()
    order = sorted(
        range(1, len(keys)), key=lambda p: (-points[p], -totals[p].wins, totals[p].games, keys[p])
    )
    lines: dict[str, Line] = {}
    places: dict[float, int] = {}
    for at, person in enumerate(order, 1):
        name, games, wins, score = totals[person]
        place = places.setdefault(points[person], at)
        lines[keys[person]] = Line(place, name, games, wins, wins / games, points[person], score)
    cells, cell = np.unique(one * len(keys) + other, return_inverse=True)
    counts = [np.bincount(cell, times * (ahead == part)).astype(int) for part in (1, 0.5, 0)]
    met = np.column_stack([*np.divmod(cells, len(keys)), *counts]).tolist()
    meetings = [
        Meetings(totals[a].name, totals[b].name, *leads)
        for a, b, *leads in sorted(met, key=lambda row: (keys[row[0]], keys[row[1]]))
        if a and b and a != b
    ]
    return Tally(lines, meetings, seated)


def _latest(games: pa.Table) -> list[int]:
    """The rows of the latest games, in the reverse of `AS_PLAYED`."""
    days = games["day"].cast(pa.int32()).to_numpy()
    rows = np.arange(len(days))
    if len(days) > _FORM_AMONG:
        rows = rows[days >= np.partition(days, -_FORM_AMONG)[-_FORM_AMONG]]
    order = pc.sort_indices(
        games.take(rows), [(column, "descending") for column in ("day", "time", "added", "id")]
    )
    return [int(row) for row in rows[order.to_numpy()[:_FORM_AMONG]]]


def _form(seated: Seating) -> dict[str, list[Finish]]:
    """Each person's latest games, the newest first."""
    ids, form = seated.games["id"], defaultdict[str, list[Finish]](list)
    wanted = sum(min(person.games, FORM_GAMES) for person in seated.totals[1:])
    for row in _latest(seated.games):
        people, ranks, placed = (column[row].tolist() for column in seated.finishes)
        if not wanted:
            break
        for person, rank in zip(people, ranks, strict=True):
            if person and len(own := form[seated.keys[person]]) < FORM_GAMES:
                wanted -= 1
                known = rank == 1 or placed or ranks.count(rank) == 1
                own.append(
                    Finish(ids[row].as_py(), rank if known else None, len(ranks) - ranks.count(0))
                )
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
