"""Which rule each verb calls."""

from collections.abc import Callable
from typing import Final

from analyzer.game.actions import HIDDEN_VERBS, NOBODY, Action
from analyzer.game.board import Board, Player
from analyzer.game.events import Left
from analyzer.game.rules import deck, expansion, flight, influence, tokens
from analyzer.problems import Refusal
from analyzer.words import say


def _nothing(board: Board, player: Player, action: Action) -> None:
    pass


def _leave(board: Board, player: Player, action: Action) -> None:
    if not player.left:
        player.left = True
        board.events.append(Left(player.seat))


RULES: Final[dict[str, Callable[[Board, Player, Action], None]]] = {
    "move": flight.move,
    "push": flight.push,
    "conquer": influence.conquer,
    "fortify": influence.fortify,
    "lower defence": influence.lower_defence,
    "release": influence.release,
    "attack": influence.attack,
    "gain": influence.gain,
    "lose": influence.lose,
    "take mineral": tokens.take_mineral,
    "gain mineral": tokens.gain_mineral,
    "spend mineral": tokens.spend_mineral,
    "scout": tokens.scout,
    "hunt": tokens.hunt,
    "buy": deck.buy,
    "scrap": deck.scrap,
    "inflict": deck.inflict,
    "receive": deck.receive,
    "sabotage": expansion.sabotage,
    "survey": expansion.survey,
    "lay mine": expansion.lay_mine,
    "herd": expansion.herd,
    "unleash": expansion.unleash,
    "summon": expansion.summon,
    "pass": _nothing,
    "unnoted": _nothing,
    "leave": _leave,
}


def apply_public(board: Board, action: Action) -> None:
    """Applies one action of the current turn, or raises `Refusal` with the board unchanged."""
    rule = RULES.get(action.verb)
    if rule is not None and board.seat != NOBODY:
        for name in action.sectors:
            board.sector(name)
        rule(board, board.players[board.seat], action)
    elif action.sheet is not None:
        influence.correct(board, action.sheet)
    elif rule is not None:
        raise Refusal(
            "not-in-a-turn", say("`{verb}` must stand in a player's turn.", verb=action.verb)
        )
    elif action.verb not in HIDDEN_VERBS:
        raise Refusal("unknown-action", say('"{verb}" is not an action.', verb=action.verb))
