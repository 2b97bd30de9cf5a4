"""The few turns that moved a game's chances most, and why.

Much of a swing on the graph is only the turn passing to the next player. So a turn is weighed
against the same turn with nothing done in it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final, Literal

from analyzer.analysis.win_chance.features import REACH, TableView, positions
from analyzer.analysis.win_chance.model import Model, shipped
from analyzer.game.events import ControlChanged, Event, InfluenceChanged
from analyzer.game.log import round_of
from analyzer.game.replay import Replay
from analyzer.game.story.narrator import Narrator
from analyzer.words import joined, percent, phrase, say

MOST: Final = 4
LEAST_SWING: Final = 0.05
_LEAST_PASSED: Final = 0.2

Cause = Literal["deed", "setback", "score sheet", "passed", "win"]
Chances = Sequence[float]

_WORDS: Final = {
    "deed": phrase("That puts {player}'s chance at {after}, against {otherwise} without it."),
    "setback": phrase("That helps {player}: a chance of {after}, against {otherwise} without it."),
    "score sheet": phrase(
        "The turn and the sheet put {player}'s chance at {after}, against {otherwise} without them."
    ),
    "passed": phrase(
        "{mover}, on {influence} of {goal} influence, does not finish the game, and that chance "
        "passes. {player}'s rises from {before} to {after}."
    ),
    "win": phrase("{player} wins, from a chance of {before}."),
}


@dataclass(frozen=True)
class TurningPoint:
    """`player`'s chance went from `before` to `after`, by `swing`, in a turn that `by` played.

    `effect` is the part that `cause` explains. A setback is a deed that harmed whoever did it.
    """

    turn: int
    round: int
    seat: int
    player: str
    by: str
    swing: float
    before: float
    after: float
    text: str
    cause: Cause
    effect: float


def turning_points(
    game: Replay, chances: Sequence[Chances], model: Model | None = None
) -> list[TurningPoint]:
    """Chosen by effect, with the greatest swing first. `chances[t]` is each seat's after turn t."""
    points = sorted(_candidates(game, chances, model or shipped()), key=lambda one: -one.effect)
    # Near the end a chance passes in turn after turn, and the greatest stands for them all.
    repeated = [one for one in points if one.cause == "passed"][1:]
    return sorted([one for one in points if one not in repeated][:MOST], key=lambda one: -one.swing)


def _candidates(game: Replay, chances: Sequence[Chances], model: Model) -> Iterator[TurningPoint]:
    players, views = game.log.header.players, list(positions(game))
    narrator = Narrator(players)
    idle = model.chances([replace(view, turn=view.turn + 1) for view in views])
    events: dict[int, list[Event]] = defaultdict(list)
    for step in game.steps():
        events[step.turn] += step.events
    for turn, (before, after) in enumerate(pairwise(chances), 1):
        mover, otherwise = game.log.turns[turn].seat, idle[turn - 1]
        corrected = any(map(_is_correction, events[turn]))
        if turn == len(chances) - 1 and game.result is not None:
            found = _upset(game, before, after)
        else:
            found = _cause(views[turn - 1 : turn + 1], mover, corrected, before, otherwise, after)
        if found is None:
            continue
        cause, seat, effect = found
        why = _WORDS[cause](
            player=narrator.name(seat),
            mover=narrator.name(mover),
            before=percent(before[seat]),
            otherwise=percent(otherwise[seat]),
            after=percent(after[seat]),
            influence=views[turn].influence[mover],
            goal=views[turn].goal,
        )
        sheet = say("The score sheet corrects our count.") if corrected else ""
        yield TurningPoint(
            turn,
            round_of(turn, len(players)),
            seat,
            players[seat],
            players[mover],
            after[seat] - before[seat],
            before[seat],
            after[seat],
            joined([narrator.gist(mover, events[turn]), sheet, why]),
            cause,
            effect,
        )


def _cause(
    views: list[TableView],
    mover: int,
    corrected: bool,
    before: Chances,
    idle: Chances,
    after: Chances,
) -> tuple[Cause, int, float] | None:
    earlier, view = views
    effect, seat = _greatest_rise(idle, after)
    own = after[mover] - idle[mover]
    if corrected and effect >= LEAST_SWING:
        return "score sheet", seat, effect
    if own >= LEAST_SWING:
        return "deed", mover, own
    if own < 0 and effect >= LEAST_SWING and view.influence != earlier.influence:
        return "setback", seat, effect
    if before[mover] - after[mover] >= _LEAST_PASSED and view.goal - view.influence[mover] <= REACH:
        rise, seat = _greatest_rise(before, after)
        return "passed", seat, rise
    return None


def _upset(game: Replay, before: Chances, after: Chances) -> tuple[Cause, int, float] | None:
    """Every last turn takes someone to certainty. It turned the game only if they were behind."""
    rise, seat = _greatest_rise(before, after)
    ended = game.result is not None and game.result.ended_by != "early"
    return ("win", seat, rise) if ended and before[seat] < 0.5 and rise >= LEAST_SWING else None


def _greatest_rise(before: Chances, after: Chances) -> tuple[float, int]:
    return max((now - was, seat) for seat, (was, now) in enumerate(zip(before, after, strict=True)))


def _is_correction(event: Event) -> bool:
    if isinstance(event, InfluenceChanged):
        return event.cause == "correction"
    return isinstance(event, ControlChanged) and event.corrected
