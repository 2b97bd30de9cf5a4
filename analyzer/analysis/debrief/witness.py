"""A game turn by turn, with what its log can vouch for at each point."""

from dataclasses import dataclass, field
from typing import NamedTuple

from analyzer.game import events as ev
from analyzer.game.actions import HIDDEN_VERBS, NOBODY
from analyzer.game.board import Board
from analyzer.game.replay import Replay, Step


class Remark(NamedTuple):
    """`weight` is roughly in influence. What is not `sure` says so in its message."""

    seat: int
    turn: int
    code: str
    message: str
    weight: float
    sure: bool = True


@dataclass
class SeenTurn:
    """A turn's public actions. `board` is as the player left it, before any score sheet.

    An unnoted turn may have moved its player's ship, taken any sector, or laid or set off any mine.
    `lost_ships` and `doubted_sectors` are those that the log has not shown since.
    """

    number: int
    seat: int
    board: Board
    steps: list[Step] = field(default_factory=list)
    mines_before: list[list[list[int]]] = field(default_factory=list)  # by step, then by sector
    unnoted: bool = False
    mines_known: bool = True
    lost_ships: frozenset[int] = frozenset()
    doubted_sectors: frozenset[str] = frozenset()

    @property
    def events(self) -> list[ev.Event]:
        return [event for step in self.steps for event in step.events]


def seen_turns(game: Replay) -> list[SeenTurn]:
    turns: dict[int, SeenTurn] = {}
    lost, doubted, mines_known = set[int](), set[str](), True
    walk = game.walk()
    board = next(walk)[1].board
    for step in game.steps():
        mines = [sector.mines.copy() for sector in board.sectors]
        next(walk)
        if step.action.verb == "unnoted":
            lost.add(step.seat)
            doubted.update(board.map.names)
        for event in step.events:
            if isinstance(event, ev.Entered | ev.Pushed):
                lost.discard(event.seat)
            elif isinstance(event, ev.ControlChanged):
                doubted.discard(event.sector)
        if step.action.sheet is not None:
            doubted -= {sector for sector, _ in step.action.sheet.holds}
        elif step.seat != NOBODY:
            turn = turns.setdefault(step.turn, SeenTurn(step.turn, step.seat, board))
            turn.unnoted |= step.action.verb == "unnoted"
            mines_known &= not turn.unnoted and not _guesses_at_mines(step)
            if step.action.verb not in HIDDEN_VERBS:
                turn.steps.append(step)
                turn.mines_before.append(mines)
            turn.board, turn.mines_known = board.copy(), mines_known
            turn.lost_ships, turn.doubted_sectors = frozenset(lost), frozenset(doubted)
    return list(turns.values())


def _guesses_at_mines(step: Step) -> bool:
    return any(isinstance(one, ev.Warned) and one.code == "route-past-mine" for one in step.events)
