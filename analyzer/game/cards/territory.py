"""What moving, conquest, defence and minerals cost."""

from typing import Final

from analyzer.game.actions import NOBODY, Action
from analyzer.game.board import Sector
from analyzer.game.cards.markets import note_offers
from analyzer.game.cards.position import CardPosition
from analyzer.game.names import SECTORS

MOVES: Final[dict[str, Action]] = {name: Action("move", sectors=(name,)) for name in SECTORS}
CONQUER: Final = Action("conquer")
FORTIFY: Final = Action("fortify", amount=1)
TAKE_MINERAL: Final = Action("take mineral")
SPEND_MINERAL: Final = Action("spend mineral", amount=1)


def add_moves(game: CardPosition, legal: list[Action]) -> None:
    layout = game.board.map
    for number in layout.neighbours[game.player.ship]:
        legal.append(MOVES[layout.names[number]])


def offer_move(game: CardPosition, legal: list[Action]) -> None:
    if game.maneuvers >= game.book.move_cost:
        add_moves(game, legal)


def move(game: CardPosition, action: Action) -> None:
    note_offers(game)
    game.maneuvers -= game.book.move_cost
    game.publish(action)


def is_guarded(game: CardPosition, sector: Sector) -> bool:
    """Whether its controller's ship is there, and has not been beaten there this turn."""
    if sector.controller == NOBODY or game.free_conquests >> sector.number & 1:
        return False
    return game.board.players[sector.controller].ship == sector.number


def conquest_cost(game: CardPosition, sector: Sector) -> int:
    return 0 if game.free_conquests >> sector.number & 1 else sector.defence


def offer_conquer(game: CardPosition, legal: list[Action]) -> None:
    here = game.here
    if here.controller == game.board.seat or is_guarded(game, here):
        return
    if game.maneuvers >= conquest_cost(game, here):
        legal.append(CONQUER)


def conquer(game: CardPosition, action: Action) -> None:
    here = game.here
    game.maneuvers -= conquest_cost(game, here)
    if game.board.map.kinds[here.number] == "trade":
        game.crypto += game.book.terminal_crypto
    game.publish(action)


def offer_fortify(game: CardPosition, legal: list[Action]) -> None:
    here = game.here
    if here.controller != game.board.seat or game.crypto < game.book.fortify_cost:
        return
    if here.defence < game.board.pack.max_defence[here.name]:
        legal.append(FORTIFY)


def fortify(game: CardPosition, action: Action) -> None:
    game.crypto -= game.book.fortify_cost
    game.publish(action)


def offer_take_mineral(game: CardPosition, legal: list[Action]) -> None:
    if game.here.minerals and game.maneuvers >= game.book.mineral_cost:
        legal.append(TAKE_MINERAL)


def take_mineral(game: CardPosition, action: Action) -> None:
    game.maneuvers -= game.book.mineral_cost
    game.publish(action)


def offer_spend_mineral(game: CardPosition, legal: list[Action]) -> None:
    if game.player.minerals:
        legal.append(SPEND_MINERAL)


def spend_mineral(game: CardPosition, action: Action) -> None:
    game.crypto += game.book.mineral_value
    game.publish(action)
