"""One game night: its games, who won it, what is worth retelling, and how the standings moved."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Final, Literal

from msgspec import Struct

from analyzer.game.names import WRECK_BAY
from analyzer.game.story.words import isolated
from analyzer.stats.league import AS_PLAYED
from analyzer.stats.league.records import broken_by
from analyzer.stats.league.standings import Line, tally
from analyzer.stats.scope import Result, Row, Scope, counted
from analyzer.words import listed, phrase, say, say_n

MOST_GAMES: Final = 50
_COMEBACK: Final = 3  # a smaller one is not worth telling

# From the most worth telling to the least.
MomentKind = Literal["record", "first-win", "comeback", "turning-point", "wreck-bay", "close"]


class NightGame(Struct):
    """`places` and `scores` go by seat. A game that is not `counted` was left unfinished."""

    id: str
    title: str
    origin: str
    time: str | None
    minutes: int | None
    turns: int
    players: list[str]
    places: list[int]
    scores: list[float | None]
    counted: bool

    def in_order(self) -> list[int]:
        """The seats, from the winner down."""
        return sorted(range(len(self.players)), key=self.places.__getitem__)


class NightMoment(Struct):
    kind: MomentKind
    game: str
    text: str
    turn: int | None = None


class Move(Struct):
    """A line of the standings after the night. `was` is null for a newcomer."""

    place: int
    player: str
    points: float
    gained: float
    was: int | None


class Night(Result):
    """`table` counts this night alone, and its leaders are the `winners`.

    `games` has the first 50 of `total`. `previous` and `next` are the nearest other nights.
    """

    date: str
    total: int
    games: list[NightGame]
    winners: list[str]
    table: list[Line]
    moments: list[NightMoment]
    standings: list[Move]
    previous: str | None
    next: str | None


class Calendar(Result):
    """The days with a game, the latest first."""

    days: list[date]


def calendar(scope: Scope) -> Calendar:
    dated = f"{_noted(scope)} AND date IS NOT NULL"
    rows = scope.rows(f"SELECT DISTINCT date FROM games WHERE {dated} ORDER BY 1 DESC")
    return Calendar(scope.census, [row["date"] for row in rows])


def night(scope: Scope, day: date) -> Night:
    that_day = f"date = DATE '{day}'"
    # Games with no date count as earlier, so that the latest night ends on today's standings.
    so_far = f"(date IS NULL OR date <= DATE '{day}')"
    rows = scope.rows(
        f"""SELECT *, count(*) OVER () AS total, ({scope.where}) IS TRUE AS counted,
            (SELECT any_value(influence_source) FROM sectors AS bay WHERE decided
                AND bay.game_id = games.game_id AND sector = '{WRECK_BAY}') AS bay_source
        FROM games WHERE {_noted(scope)} AND {that_day} ORDER BY {AS_PLAYED} LIMIT {MOST_GAMES}"""
    )
    table = tally(scope, that_day).lines if rows else {}
    moves, moments = list[Move](), list[NightMoment]()
    if table:
        before = tally(scope, f"{so_far} AND ({that_day}) IS NOT TRUE").lines
        for key, line in tally(scope, so_far).lines.items():
            gained = table[key].points if key in table else 0.0
            was = before[key].place if key in before else None
            moves.append(Move(line.place, line.player, line.points, gained, was))
        ids = [row["game_id"] for row in scope.rows(f"SELECT game_id FROM chosen WHERE {that_day}")]
        for game, broken in broken_by(scope, ids, so_far).items():
            moments += [NightMoment("record", game, one.text) for one in broken]
        winless = {key for key, line in before.items() if not line.wins}
        moments += [one for row in rows if row["counted"] for one in _moments(row, winless)]
    days = calendar(scope).days
    return Night(
        scope=scope.census_of(that_day),
        date=day.isoformat(),
        total=rows[0]["total"] if rows else 0,
        games=[_game(row) for row in rows],
        winners=[line.player for line in table.values() if line.place == 1],
        table=list(table.values()),
        moments=moments,
        standings=moves,
        previous=max((str(one) for one in days if one < day), default=None),
        next=min((str(one) for one in days if one > day), default=None),
    )


def _noted(scope: Scope) -> str:
    """An unfinished game is part of its night, though it is not counted."""
    return counted(replace(scope.filters, unfinished=True))


def _game(row: Row) -> NightGame:
    plain = ("title", "origin", "time", "minutes", "turns", "players", "scores", "counted")
    return NightGame(id=row["game_id"], places=row["ranks"], **{key: row[key] for key in plain})


def _moments(row: Row, winless: set[str]) -> Iterator[NightMoment]:
    """`winless` has those who have played and never won. Whoever wins here leaves it."""
    game, winner = row["game_id"], listed(map(isolated, row["winners"]))
    for key, name in zip(row["winner_keys"], row["winners"], strict=True):
        if key in winless:
            winless.remove(key)
            text = say("{player} won for the first time.", player=isolated(name))
            yield NightMoment("first-win", game, text)
    if len(row["winners"]) > 1:
        yield NightMoment("close", game, say("{players} shared a win.", players=winner))
        return
    if (row["comeback"] or 0) >= _COMEBACK:
        text = say_n(
            "{player} won from {n} influence behind.",
            "{player} won from {n} influence behind.",
            row["comeback"],
            player=winner,
        )
        yield NightMoment("comeback", game, text)
    if source := row["bay_source"]:
        words = phrase("Wreck Bay won it for {player}, if it is worth what we assume.")
        if source in ("box", "rulebook"):
            words = phrase("Wreck Bay won it for {player}.")
        yield NightMoment("wreck-bay", game, words(player=winner))
    elif row["margin"] is not None and 0 <= row["margin"] <= 1:
        words = phrase("{player} won by just {gap:g} influence.")
        if not row["margin"]:
            words = phrase("{player} won on a tie-break.")
        yield NightMoment("close", game, words(player=winner, gap=row["margin"]))
