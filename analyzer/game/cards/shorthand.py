"""Other ways in which a person may write a legal action: `play A, B`, `conquer T1` from T1."""

from typing import Final

from analyzer.game.actions import HIDDEN_VERBS, NOBODY, Action
from analyzer.game.cards.pending import FIND, REVEAL
from analyzer.game.cards.position import CardPosition
from analyzer.game.rules.deck import spelled

_CARD_BY_CARD: Final = ("buy", "play", "discard", "reserve", "retrieve", "refresh", "commit")
_WHERE_THE_SHIP_IS: Final = ("conquer", "fortify", "use ability", "refresh", "pursue", "challenge")
# More than any pack's figures allow, so that a huge number is refused without being counted out.
_MOST_REPEATS: Final = 100


def single_steps(action: Action) -> list[Action]:
    """An action that names several cards, sectors or times, as one action for each."""
    if action.verb == "move" and action.sectors:
        return [action._replace(sectors=(sector,)) for sector in action.sectors]
    if action.verb in _CARD_BY_CARD and action.cards:
        return [action._replace(cards=(card,)) for card in action.cards]
    if action.verb in ("fortify", "spend mineral"):
        times = 1 if action.amount is None else action.amount
        if 0 < times <= _MOST_REPEATS:
            return [action._replace(amount=1)] * times
    return [action]


def as_listed(game: CardPosition, action: Action) -> Action:
    """A single step in the form that the list of legal actions has."""
    board, verb, pending = game.board, action.verb, game.pending
    player, sectors, amount = action.player, action.sectors, action.amount
    if player == board.seat and HIDDEN_VERBS.get(verb, "player") != "player":
        player = NOBODY
    if verb in _WHERE_THE_SHIP_IS and board.seat != NOBODY and sectors == (game.here.name,):
        sectors = ()
    if not sectors and verb == pending.kind and verb in (FIND, REVEAL):
        sectors = (board.sectors[pending.sector].name,)
    if verb in ("scrap", "hunt") and amount == 0:
        amount = None
    cards = tuple([spelled(board, card) for card in action.cards])
    return Action(verb, player, sectors, cards, amount, action.outcome)
