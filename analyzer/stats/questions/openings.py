"""The tree of players' first turns."""

import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from analyzer.problems import NotFound, with_suggestion
from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Rate, rate
from analyzer.stats.samples import one_round
from analyzer.stats.scope import Result, Scope
from analyzer.store.facts.habits import OPENING_TURNS
from analyzer.words import joined, say


class Opening(Struct):
    opening: str
    played: Rate | None
    effect: Effect


class Openings(Result):
    """One level of the tree: the turns that followed `path`. `last` says that it ends here.

    `too_short` games note such a turn but ended in its round. `more` rare turns are not listed.
    """

    games: int
    path: list[str]
    turn: int
    last: bool
    openings: list[Opening]
    too_short: int
    more: int


def along(path: tuple[str, ...]) -> str:
    """The condition on `seats` for those who began with `path`, which are its parameters."""
    return " AND ".join(["true", *[f"opening_{turn + 1} = ?" for turn in range(len(path))]])


def openings(scope: Scope, path: tuple[str, ...]) -> Openings:
    """The turns that followed `path`, each judged from the position when its round ended."""
    turn = len(path) + 1
    after = one_round(scope, turn)
    marks = scope.table(
        f"""SELECT hash(game_id) AS game, seat, opening_{turn} AS name FROM seats
        WHERE {scope.within} AND {along(path)} AND name IS NOT NULL""",
        *path,
    )
    if path and not len(marks):
        _check(scope, path)
    games = after.count(marks)
    effects = after.sample.ranking(after.holders(marks))
    branches = [
        Opening(name, rate(effect.games, games), effect)
        for name, effect in sorted(effects.items(), key=lambda one: (-one[1].games, one[0]))
    ]
    counted = marks.filter(pc.is_in(marks["game"], pa.array(after.games)))
    return Openings(
        scope=scope.census,
        games=games,
        path=list(path),
        turn=turn,
        last=turn == OPENING_TURNS,
        openings=branches,
        too_short=len(marks["game"].unique()) - games,
        more=len(counted["name"].unique()) - len(branches),
    )


def _check(scope: Scope, path: tuple[str, ...]) -> None:
    """Refuses a step that no stored game has. One that only the filters hide is just empty."""
    for turn, step in enumerate(path, 1):
        column = f"opening_{turn}"
        rows = scope.rows(f"SELECT DISTINCT {column} FROM seats WHERE {column} IS NOT NULL")
        known = [row[column] for row in rows]
        if step not in known:
            unknown = say('Nobody\'s turn {turn} was "{step}".', turn=turn, step=step[:100])
            onward = say("Start from the first turn, and pick from the list.")
            message = joined([with_suggestion(unknown, step, known), onward])
            raise NotFound("unknown-opening", message)
