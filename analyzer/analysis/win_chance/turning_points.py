"""The few turns on which a game's chances moved most, in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from analyzer.game.actions import NOBODY
from analyzer.game.events import (
    CardGained,
    ControlChanged,
    Event,
    Fought,
    Hunted,
    InfluenceChanged,
    Left,
    MineHit,
    Sabotaged,
)
from analyzer.game.log import round_of
from analyzer.game.names import UNKNOWN_CARD
from analyzer.game.replay import Replay
from analyzer.game.story.words import isolated

MOST: Final = 4
LEAST_SWING: Final = 0.05
_MOST_DEEDS: Final = 3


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
    names = [isolated(name) for name in players]
    rises = []
    for turn in range(1, len(chances)):
        before, after = chances[turn - 1], chances[turn]
        swing, seat = max((after[seat] - before[seat], seat) for seat in range(len(names)))
        if swing >= LEAST_SWING and (turn < len(chances) - 1 or _is_upset(game, before[seat])):
            rises.append((swing, turn, seat))
    events: dict[int, list[Event]] = defaultdict(list)
    for step in game.steps():
        events[step.turn] += step.events
    points = []
    for swing, turn, seat in sorted(rises, reverse=True)[:MOST]:
        mover = game.log.turns[turn].seat
        was, now = chances[turn - 1][seat], chances[turn][seat]
        moved = f"{names[seat]}'s chance rises from {percent(was)} to {percent(now)}."
        if seat != mover:
            moved = (
                f"It is {names[seat]}'s chance that rises, from {percent(was)} to {percent(now)}."
            )
        if turn == len(chances) - 1:
            moved = f"{names[seat]} wins, from a chance of {percent(was)}."
        text = f"{_what_happened(events[turn], mover, names)} {moved}"
        number = round_of(turn, len(names))
        points.append(
            TurningPoint(turn, number, seat, players[seat], players[mover], swing, was, now, text)
        )
    return points


def percent(chance: float) -> str:
    """A chance that is not certain never reads as if it were."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _is_upset(game: Replay, chance: float) -> bool:
    """Every last turn takes someone to certainty. It turned the game only if they were behind."""
    return chance < 0.5 and game.result is not None and game.result.ended_by != "early"


def _what_happened(events: list[Event], mover: int, names: Sequence[str]) -> str:
    deeds = list(dict.fromkeys(_deeds(events, mover, names)))[:_MOST_DEEDS]
    corrected = any(
        (isinstance(event, InfluenceChanged) and event.cause == "correction")
        or (isinstance(event, ControlChanged) and event.corrected)
        for event in events
    )
    if corrected and not deeds:
        return "The score sheet corrects our count."
    told = f"{names[mover]} {_listed(deeds or ['gains no ground'])}."
    return f"{told} The score sheet corrects our count." if corrected else told


def _deeds(events: list[Event], mover: int, names: Sequence[str]) -> Iterator[str]:
    """What the player did, the weightiest kinds first."""
    if any(isinstance(event, Left) for event in events):
        yield "leaves the game"
    changes = [one for one in events if isinstance(one, ControlChanged) and not one.corrected]
    taken = [
        one.sector if one.previous == NOBODY else f"{one.sector} from {names[one.previous]}"
        # Free sectors first, since "T1 from Ola and T5" would make T5 a player.
        for one in sorted(changes, key=lambda one: one.previous != NOBODY)
        if one.controller == mover
    ]
    if taken:
        yield f"takes {_listed(taken)}"
    yield from (f"frees {one.sector}" for one in changes if one.controller == NOBODY)
    yield from (_fight(one, names[one.defender]) for one in events if isinstance(one, Fought))
    tokens = sum(
        one.change
        for one in events
        if isinstance(one, InfluenceChanged) and one.cause in ("hunt", "scrap", "other")
    )
    if tokens:
        yield f"{'gains' if tokens > 0 else 'loses'} {abs(tokens)} influence"
    for event in events:
        if isinstance(event, Hunted):
            yield f"hunts {'a monster' if event.card == UNKNOWN_CARD else event.card}"
        elif isinstance(event, Sabotaged):
            yield f"sabotages {names[event.victim]}"
        elif isinstance(event, MineHit):
            yield f"hits {names[event.owner]}'s mine"
    bought = sum(isinstance(one, CardGained) and one.how == "bought" for one in events)
    if bought:
        yield "buys a card" if bought == 1 else f"buys {bought} cards"


def _fight(fight: Fought, rival: str) -> str:
    if fight.monster:
        return f"sets a monster on {rival}"
    return {"won": f"beats {rival} in a fight", "lost": f"loses a fight to {rival}"}.get(
        fight.outcome, f"fights {rival} to a tie"
    )


def _listed(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"
