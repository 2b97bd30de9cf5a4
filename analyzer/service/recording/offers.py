"""What to offer at a position: only what the engine takes without a murmur, likeliest first."""

from dataclasses import dataclass
from functools import partial
from typing import Final

from analyzer.game.actions import NOBODY, Action
from analyzer.game.board import Board
from analyzer.game.events import Warned
from analyzer.game.names import TORTUGA, WRECK_BAY
from analyzer.game.rules.apply import apply_public
from analyzer.problems import Refusal
from analyzer.service.recording.card_names import Remembered
from analyzer.service.recording.menus import Menus, Offer
from analyzer.service.recording.position import DraftPosition

SHOWN: Final = 8
_ALWAYS: Final = ("buy", "attack", "scrap")
_COUNTED: Final = ("take mineral", "spend mineral", "scout", "hunt")
_RARE: Final = (
    "inflict",
    "receive",
    "gain mineral",
    "lower defence",
    "push",
    "release",
    "unnoted",
    "leave",
)


@dataclass(frozen=True)
class Offers:
    """`anything` holds every action for any player in any place, whatever the engine thinks.

    It records what the table really did, and stays right while taps wait for a connection.
    `uncounted` is what only our assumed count of tokens speaks against, so it stays near at hand.
    """

    likely: list[Offer]
    more: list[Offer]
    uncounted: list[Offer]
    anything: list[Offer]


def offers_at(position: DraftPosition, earlier: Remembered) -> Offers:
    board = position.board
    here = board.sectors[position.player.ship].name
    sensible = Menus(board, earlier, partial(_makes_sense, board), here).all()
    rank = partial(_rank, position)
    ranked = sorted(sensible, key=rank)
    likely = _steadied([kind for kind in ranked if kind not in _RARE][:SHOWN])
    anything = Menus(board, earlier, lambda _: True, None).all()
    in_game = [kind for kind in anything if _is_in_game(board, kind)]
    return Offers(
        [sensible[kind] for kind in likely],
        [sensible[kind] for kind in ranked if kind not in likely],
        [anything[kind] for kind in _COUNTED if kind not in sensible],
        [anything[kind] for kind in _steadied(sorted(in_game, key=_needs_the_expansion))],
    )


def _makes_sense(board: Board, action: Action) -> bool:
    if action.verb in ("fortify", "release"):
        sector = board.sectors[board.players[board.seat].ship]
        holder = (board.sector(action.sectors[0]) if action.sectors else sector).controller
        if holder == NOBODY or (action.verb == "fortify" and holder != board.seat):
            return False
    trial = board.copy()
    try:
        apply_public(trial, action)
    except Refusal:
        return False
    # A route in doubt is no reason to hide the fight at its end.
    return not any(
        isinstance(one, Warned) and one.code != "route-past-mine" for one in trial.events
    )


def _rank(position: DraftPosition, kind: str) -> int:
    """Lower comes first. Among equals the order is that of `Menus.all`."""
    done = [action.verb for action in position.game.log.turns[position.turn].actions]
    if kind == "conquer" and position.board.sectors[position.player.ship].name == TORTUGA:
        return 1  # every ship starts there, and taking it ends the game
    return 1 if kind == "scout" and done[-1:] == ["scout"] else 0


def _steadied(kinds: list[str]) -> list[str]:
    """What is always possible keeps its place after the likeliest, where a thumb learns it."""
    always = [kind for kind in kinds if kind in _ALWAYS]
    others = [kind for kind in kinds if kind not in _ALWAYS]
    first = others[:1] if others[:1] != ["influence"] else []
    return first + always + others[len(first) :]


def _needs_the_expansion(kind: str) -> int:
    return 2 if kind in _RARE else kind in ("sabotage", "survey", "lay mine", "psychokinetic")


def _is_in_game(board: Board, kind: str) -> bool:
    if kind == "sabotage":
        return WRECK_BAY in board.map.index
    return board.has_shell or kind not in ("survey", "lay mine", "psychokinetic")
