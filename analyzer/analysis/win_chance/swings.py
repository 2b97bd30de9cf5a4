"""How the chances move when a sector changes hands."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, stdev
from typing import Final, NamedTuple

import msgspec

from analyzer.analysis.win_chance.chances import chances_with_holder
from analyzer.analysis.win_chance.features import positions
from analyzer.analysis.win_chance.model import About, Model
from analyzer.game.actions import NOBODY
from analyzer.game.log import round_of
from analyzer.game.replay import Replay, replay_stored
from analyzer.stats.estimators.estimates import Mean, mean
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.store import Filters, Store
from analyzer.words import say

MOST_GAMES: Final = 200  # each is replayed, so a large store gives its latest
STAGES: Final = (
    (say("Rounds 1 to 4"), 1, 4),
    (say("Rounds 5 to 8"), 5, 8),
    (say("Round 9 on"), 9, 10**9),
)


class Swing(NamedTuple):
    """One turn in which the sector was taken. Each figure is a change of chance."""

    round: int
    taker: float  # over the whole turn
    sector_alone: float  # the taker's, against the same turn with the sector left where it was
    loser: float | None


class MeanSwings(msgspec.Struct, frozen=True):
    """How often the sector was taken, and the mean change of each kind of chance."""

    changes: int
    taker: Mean | None
    sector_alone: Mean | None
    loser: Mean | None


class StageSwings(MeanSwings, frozen=True):
    stage: str


class SectorSwings(MeanSwings, frozen=True):
    """From the latest of the games that match: `games` of `matching`."""

    sector: str
    origin: str | None
    games: int
    matching: int
    stages: list[StageSwings]
    enough: bool
    model: About


def sector_swings(store: Store, sector: str, filters: Filters, model: Model) -> SectorSwings:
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
    return SectorSwings(
        *_summary(games, 1, STAGES[-1][2]),
        sector=sector,
        origin=filters.origin,
        games=len(games),
        matching=ids[0]["total"] if ids else 0,
        stages=[StageSwings(*_summary(games, first, last), name) for name, first, last in STAGES],
        enough=sum(map(bool, games)) >= ENOUGH_GAMES,
        model=model.about(),
    )


def swings(game: Replay, model: Model, sector: str) -> Iterator[Swing]:
    """Without the last turn, where any winner's chance leaps to 1 whatever they took."""
    shown = list(positions(game))[:-1]
    for before, after in pairwise(shown):
        loser, taker = (one.holds.get(sector, NOBODY) for one in (before, after))
        # Anyone else gets it by a correction, which says nothing of when it was taken.
        if taker != loser and taker == game.log.turns[after.turn].seat:
            was, now = model.chances([before, after])
            otherwise, _ = chances_with_holder(model, after, sector, loser)
            yield Swing(
                round_of(after.turn, len(now)),
                now[taker] - was[taker],
                now[taker] - otherwise[taker],
                None if loser == NOBODY else now[loser] - was[loser],
            )


def _summary(
    games: list[list[Swing]], first: int, last: int
) -> tuple[int, Mean | None, Mean | None, Mean | None]:
    """The fields of `MeanSwings`."""
    games = [[one for one in game if first <= one.round <= last] for game in games]
    taker, sector_alone, loser = (_over_games(games, name) for name in Swing._fields[1:])
    return sum(map(len, games)), taker, sector_alone, loser


def _over_games(games: list[list[Swing]], name: str) -> Mean | None:
    """Each game counts once, with the mean of its own changes."""
    values = [
        [value for one in game if (value := getattr(one, name)) is not None] for game in games
    ]
    means = [fmean(game) for game in values if game]
    return mean(fmean(means), stdev(means) if means[1:] else None, len(means)) if means else None
