"""The few turns on which a game's chances moved most, in words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from analyzer.game.events import ControlChanged, Event, InfluenceChanged
from analyzer.game.log import round_of
from analyzer.game.replay import Replay
from analyzer.game.story.narrator import Narrator
from analyzer.words import joined, percent, phrase, say

MOST: Final = 4
LEAST_SWING: Final = 0.05


@dataclass(frozen=True)
class TurningPoint:
    """`player`'s chance rose by `swing`, more than anyone's, in a turn that `by` played."""

    turn: int
    round: int
    seat: int
    player: str
    by: str
    swing: float
    before: float
    after: float
    text: str


def turning_points(game: Replay, chances: Sequence[Sequence[float]]) -> list[TurningPoint]:
    """The greatest swings first. `chances[t]` is each seat's after turn t."""
    players = game.log.header.players
    narrator = Narrator(players)
    rises = []
    for turn in range(1, len(chances)):
        before, after = chances[turn - 1], chances[turn]
        swing, seat = max((after[seat] - before[seat], seat) for seat in range(len(players)))
        if swing >= LEAST_SWING and (turn < len(chances) - 1 or _is_upset(game, before[seat])):
            rises.append((swing, turn, seat))
    events: dict[int, list[Event]] = defaultdict(list)
    for step in game.steps():
        events[step.turn] += step.events
    points = []
    for swing, turn, seat in sorted(rises, reverse=True)[:MOST]:
        mover = game.log.turns[turn].seat
        was, now = chances[turn - 1][seat], chances[turn][seat]
        if turn == len(chances) - 1:
            words = phrase("{player} wins, from a chance of {was}.")
        elif seat == mover:
            words = phrase("{player}'s chance rises from {was} to {now}.")
        else:
            words = phrase("It is {player}'s chance that rises, from {was} to {now}.")
        moved = words(player=narrator.name(seat), was=percent(was), now=percent(now))
        text = joined([_what_happened(events[turn], mover, narrator), moved])
        number = round_of(turn, len(players))
        points.append(
            TurningPoint(turn, number, seat, players[seat], players[mover], swing, was, now, text)
        )
    return points


def _is_upset(game: Replay, chance: float) -> bool:
    """Every last turn takes someone to certainty. It turned the game only if they were behind."""
    return chance < 0.5 and game.result is not None and game.result.ended_by != "early"


def _what_happened(events: list[Event], mover: int, narrator: Narrator) -> str:
    deeds = narrator.gist(mover, events)
    if any(
        (isinstance(event, InfluenceChanged) and event.cause == "correction")
        or (isinstance(event, ControlChanged) and event.corrected)
        for event in events
    ):
        return joined([deeds, say("The score sheet corrects our count.")])
    return deeds or say("{player} gains no ground.", player=narrator.name(mover))
