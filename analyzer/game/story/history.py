"""A game over time: the ledger of influence, who held what when, and the key moments."""

from typing import Final, Literal, NamedTuple

from analyzer.game.actions import NOBODY
from analyzer.game.events import ControlChanged, Event, Fought, InfluenceChanged, TurnEnded
from analyzer.game.names import WRECK_BAY
from analyzer.game.replay import Replay
from analyzer.game.story.words import card_words, isolated
from analyzer.words import phrase, say, term

# For a gain, and for a loss.
_CAUSES: Final = {
    "sector": (phrase("Took {subject}"), phrase("Lost {subject}")),
    "hunt": (phrase("Hunted {subject}"),) * 2,
    "scrap": (phrase("Removed {subject}"),) * 2,
    "fight": (phrase("Beat {subject}"), phrase("Lost a fight to {subject}")),
    "monster": (
        phrase("Beat a monster sent by a rival"),
        phrase("Lost to a monster sent by a rival"),
    ),
    "other": (phrase("Tokens gained"), phrase("Tokens lost")),
    "correction": (phrase("Score sheet correction"),) * 2,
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


class Makeup(NamedTuple):
    """A player's influence by source. `unnoted` is what only a score sheet accounts for."""

    sectors: int
    tokens: int
    unnoted: int


def makeup(sectors: int, tokens: int, corrected: int) -> Makeup:
    """The board keeps a sheet's corrections among the tokens, which may so fall below zero."""
    unnoted = tokens if tokens < 0 else max(0, min(corrected, tokens))
    return Makeup(sectors, tokens - unnoted, unnoted)


def corrections(game: Replay) -> list[tuple[int, InfluenceChanged]]:
    """Each change that a score sheet made, with its step."""
    return [
        (step.number, event)
        for step in game.steps()
        for event in step.events
        if isinstance(event, InfluenceChanged) and event.cause == "correction"
    ]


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
                text = say("{player} takes Wreck Bay", player=names[seat])
                if seat == NOBODY:
                    seat = event.previous
                    text = say("{player} loses Wreck Bay", player=names[seat])
                moments.append(Moment(*place, seat, "wreck-bay", text))
        second, best = sorted(influence)[-2:]
        if best > second and influence.index(best) != leader:
            leader = influence.index(best)
            text = say(
                "{player} leads, {best} to {second}", player=names[leader], best=best, second=second
            )
            moments.append(Moment(*place, leader, "lead", text))
    if game.result is not None:
        moments.append(Moment(*place, NOBODY, "end", say("The end")))
    return moments


def _cause(change: InfluenceChanged, events: list[Event], names: tuple[str, ...]) -> str:
    subject: str = term(change.subject)
    if change.cause in ("hunt", "scrap"):
        subject = card_words([change.subject])
    elif change.cause == "fight":
        fight = next(event for event in events if isinstance(event, Fought))
        subject = isolated(names[fight.defender if change.seat == fight.seat else fight.seat])
    return _CAUSES[change.cause][0 if change.change > 0 else 1](subject=subject)
