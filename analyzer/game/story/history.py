"""A game over time: the ledger of influence, who held what when, and the key moments."""

from typing import Final, Literal, NamedTuple

from analyzer.game.actions import NOBODY
from analyzer.game.events import ControlChanged, Event, Fought, InfluenceChanged, TurnEnded
from analyzer.game.names import UNKNOWN_CARD, WRECK_BAY
from analyzer.game.replay import Replay
from analyzer.game.story.words import isolated

_CAUSES: Final = {
    "monster": ("Beat a monster sent by a rival", "Lost to a monster sent by a rival"),
    "other": ("Tokens gained", "Tokens lost"),
    "correction": ("Score sheet correction", "Score sheet correction"),
}


class LedgerLine(NamedTuple):
    """One change of influence, and the player's total after it."""

    step: int
    turn: int
    seat: int
    change: int
    total: int
    cause: str


class Tenure(NamedTuple):
    """A seat's hold on a sector. `lost` is None if it lasted to the end."""

    sector: str
    seat: int
    taken: int
    lost: int | None


class Moment(NamedTuple):
    step: int
    turn: int
    seat: int
    kind: Literal["wreck-bay", "lead", "end"]
    text: str


def ledger(game: Replay) -> list[LedgerLine]:
    names = game.log.header.players
    return [
        LedgerLine(
            step.number,
            step.turn,
            event.seat,
            event.change,
            event.total,
            _cause(event, step.events, names),
        )
        for step in game.steps()
        for event in step.events
        if isinstance(event, InfluenceChanged)
    ]


def influence_by_turn(game: Replay) -> list[tuple[int, ...]]:
    """Each seat's influence after the set-up and after each turn."""
    return [event.influence for event in game.events if isinstance(event, TurnEnded)]


def tenures(game: Replay) -> list[Tenure]:
    ended: list[Tenure] = []
    running: dict[str, Tenure] = {}
    for step in game.steps():
        for event in step.events:
            if not isinstance(event, ControlChanged):
                continue
            if event.sector in running:
                ended.append(running.pop(event.sector)._replace(lost=step.turn))
            if event.controller != NOBODY:
                running[event.sector] = Tenure(event.sector, event.controller, step.turn, None)
    return sorted([*ended, *running.values()], key=lambda tenure: tenure.taken)


def key_moments(game: Replay) -> list[Moment]:
    """Each change of Wreck Bay, each time that a new player is alone in the lead, and the end."""
    names = [isolated(name) for name in game.log.header.players]
    influence, leader = [0] * len(names), NOBODY
    moments: list[Moment] = []
    place = (0, 0)
    for step in game.steps():
        place = (step.number, step.turn)
        for event in step.events:
            if isinstance(event, InfluenceChanged):
                influence[event.seat] = event.total
            elif isinstance(event, ControlChanged) and event.sector == WRECK_BAY:
                seat = event.controller
                text = f"{names[seat]} takes Wreck Bay"
                if seat == NOBODY:
                    seat, text = event.previous, f"{names[event.previous]} loses Wreck Bay"
                moments.append(Moment(*place, seat, "wreck-bay", text))
        second, best = sorted(influence)[-2:]
        if best > second and influence.index(best) != leader:
            leader = influence.index(best)
            text = f"{names[leader]} leads, {best} to {second}"
            moments.append(Moment(*place, leader, "lead", text))
    if game.result is not None:
        moments.append(Moment(*place, NOBODY, "end", "The end"))
    return moments


def _cause(change: InfluenceChanged, events: list[Event], names: tuple[str, ...]) -> str:
    gained = change.change > 0
    card = "an unnoted card" if change.subject == UNKNOWN_CARD else isolated(change.subject)
    match change.cause:
        case "sector":
            return f"{'Took' if gained else 'Lost'} {change.subject}"
        case "hunt":
            return f"Hunted {card}"
        case "scrap":
            return f"Removed {card}"
        case "fight":
            fight = next(event for event in events if isinstance(event, Fought))
            rival = fight.defender if change.seat == fight.seat else fight.seat
            return f"{'Beat' if gained else 'Lost a fight to'} {isolated(names[rival])}"
    return _CAUSES[change.cause][0 if gained else 1]
