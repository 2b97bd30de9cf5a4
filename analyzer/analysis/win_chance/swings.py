"""How the chances move when a sector changes hands."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any, Final, NamedTuple

from analyzer.analysis.win_chance.features import positions
from analyzer.analysis.win_chance.model import Model
from analyzer.game.actions import NOBODY
from analyzer.game.log import round_of
from analyzer.game.replay import Replay, replay_stored
from analyzer.stats.estimators.intervals import ENOUGH_GAMES, mean
from analyzer.store import Filters, Store

MOST_GAMES: Final = 200  # each is replayed, so a large store gives its latest
STAGES: Final = (("Rounds 1 to 4", 1, 4), ("Rounds 5 to 8", 5, 8), ("Round 9 on", 9, 10**9))

Json = dict[str, Any]


class Swing(NamedTuple):
    """One turn in which the sector was taken. Each figure is a change of chance."""

    round: int
    taker: float  # over the whole turn
    sector_alone: float  # the taker's, against the same turn with the sector left where it was
    loser: float | None


def sector_swings(store: Store, sector: str, filters: Filters, model: Model) -> Json:
    where, params = filters.where()
    ids = store.query(
        f"""SELECT game_id, count(*) OVER () AS total FROM games
            WHERE ({where}) AND detail != 'result' AND list_contains(sectors, ?) AND (finished OR ?)
            ORDER BY added DESC, game_id LIMIT {MOST_GAMES}""",
        [*params, sector, filters.unfinished],
    ).to_pylist()
    chosen = Filters(ids=tuple(row["game_id"] for row in ids))
    games = [
        list(swings(replay_stored(one.log.as_table(), one.pack), model, sector))
        for one in (store.stored_games(chosen) if ids else ())
    ]
    return {
        "sector": sector,
        "origin": filters.origin,
        "games": len(games),
        "matching": ids[0]["total"] if ids else 0,
        **_summary(games, 1, STAGES[-1][2]),
        "stages": [{"stage": name, **_summary(games, first, last)} for name, first, last in STAGES],
        "enough": sum(map(bool, games)) >= ENOUGH_GAMES,
        "model": model.about(),
    }


def swings(game: Replay, model: Model, sector: str) -> Iterator[Swing]:
    """Without the last turn, where any winner's chance leaps to 1 whatever they took."""
    shown = list(positions(game))[:-1]
    for before, after in pairwise(shown):
        loser, taker = (one.holds.get(sector, NOBODY) for one in (before, after))
        # Anyone else gets it by a correction, which says nothing of when it was taken.
        if taker != loser and taker == game.log.turns[after.turn].seat:
            untaken = after.with_holder(sector, loser)
            was, now, otherwise = model.chances([before, after, untaken])
            yield Swing(
                round_of(after.turn, len(now)),
                now[taker] - was[taker],
                now[taker] - otherwise[taker],
                None if loser == NOBODY else now[loser] - was[loser],
            )


def _summary(games: list[list[Swing]], first: int, last: int) -> Json:
    games = [[one for one in game if first <= one.round <= last] for game in games]
    figures = {name: _over_games(games, name) for name in Swing._fields[1:]}
    return {"changes": sum(map(len, games)), **figures}


def _over_games(games: list[list[Swing]], name: str) -> Json | None:
    """Each game counts once, with the mean of its own changes."""
    values = [
        [value for one in game if (value := getattr(one, name)) is not None] for game in games
    ]
    means = [fmean(game) for game in values if game]
    return mean(fmean(means), stdev(means) if means[1:] else None, len(means)) if means else None
