"""Other ways in which a person may write a legal action: `play A, B`, `conquer T1` from T1."""

from typing import Final

from analyzer.game.actions import NOBODY, VERBS, Action
from analyzer.game.cards.pending import FIND, REVEAL
from analyzer.game.cards.position import CardPosition
from analyzer.game.rules.deck import spelled

_DEALT_TOGETHER: Final = ("deal", "draw", "reveal")
_WHERE_THE_SHIP_IS: Final = (
    "conquer",
    "fortify",
    "lower defence",
    "use ability",
    "refresh",
    "pursue",
    "challenge",
)
# More than any pack's figures allow, so that a huge number is refused without being counted out.
_MOST_REPEATS: Final = 100


def single_steps(action: Action) -> list[Action]:
    """An action that names several cards, sectors or times, as one action for each."""
    verb = VERBS.get(action.verb)
    if verb is None or action.verb in _DEALT_TOGETHER:
        return [action]
    if verb.listed == "sectors" and action.sectors:
        return [action._replace(sectors=(sector,)) for sector in action.sectors]
    if verb.listed == "cards" and action.cards:
        return [action._replace(cards=(card,)) for card in action.cards]
    if verb.counts_one:
        times = 1 if action.amount is None else action.amount
        if 0 < times <= _MOST_REPEATS:
            return [action._replace(amount=1)] * times
    return [action]


def as_listed(game: CardPosition, action: Action) -> Action:
    """A single step in the form that the list of legal actions has."""
    board, verb, pending = game.board, action.verb, game.pending
    player, sectors, amount = action.player, action.sectors, action.amount
    declared = VERBS.get(verb)
    if declared is None:
        return action
    if player == board.seat and declared.acts_out_of_turn:
        player = NOBODY
    if verb in _WHERE_THE_SHIP_IS and board.seat != NOBODY and sectors == (game.here.name,):
        sectors = ()
    if not sectors and verb == pending.kind and verb in (FIND, REVEAL):
        sectors = (board.sectors[pending.sector].name,)
    if amount == 0 and any(slot.bonus for slot in declared.slots):
        amount = None
    cards = tuple([spelled(board, card) for card in action.cards])
    return Action(verb, player, sectors, cards, amount, action.outcome)
