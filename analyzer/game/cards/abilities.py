"""The six special sectors' abilities. Each takes control and the ship there, once a turn."""

from typing import Final

from analyzer.game.actions import Action, shared_action
from analyzer.game.cards.clauses import start
from analyzer.game.cards.events import AbilityUsed
from analyzer.game.cards.hunting import first_unseen, look
from analyzer.game.cards.pending import JUMP, MINERAL, SCRAP, decision, due
from analyzer.game.cards.position import CardPosition
from analyzer.game.names import FORTRESS, LABORATORY, MINES, SYSTEM_SHELL, VORTEX, WRECK_BAY

USE_ABILITY: Final = Action("use ability")


def _ability_at_hand(game: CardPosition) -> str:
    """The sector whose ability the player could use now, if it has one."""
    here = game.here
    if here.controller != game.board.seat:
        return ""
    if here.name in game.board.abilities_used or here.name in game.abilities_off:
        return ""
    return here.name


def offer_sabotage(game: CardPosition, legal: list[Action]) -> None:
    if _ability_at_hand(game) != WRECK_BAY:
        return
    board = game.board
    for victim in board.players:
        if board.failure_bank:
            legal.append(shared_action("sabotage", victim.seat))
        elif victim.seat != board.seat:
            for card in sorted(board.removed):
                legal.append(shared_action("sabotage", victim.seat, cards=(card,)))


def sabotage(game: CardPosition, action: Action) -> None:
    game.publish(action)


def offer_survey(game: CardPosition, legal: list[Action]) -> None:
    if _ability_at_hand(game) == SYSTEM_SHELL:
        for sector in game.board.sectors:
            if first_unseen(game, sector.number) >= 0:
                legal.append(shared_action("survey", sectors=(sector.name,)))


def survey(game: CardPosition, action: Action) -> None:
    look(game, game.board.map.index[action.sectors[0]])
    game.publish(action)


def offer_ability(game: CardPosition, legal: list[Action]) -> None:
    name = _ability_at_hand(game)
    given = game.book.abilities.get(name)
    if given is not None:
        if given:
            legal.append(USE_ABILITY)
    elif (
        name == VORTEX
        or (name == LABORATORY and len(game.crew.hand) + len(game.crew.played) > 0)
        or (name == MINES and game.here.minerals + game.board.mineral_pool > 0)
        or (name == FORTRESS and game.fortress_bank > 0)
    ):
        legal.append(USE_ABILITY)


def use_ability(game: CardPosition, action: Action) -> None:
    name, seat = game.here.name, game.board.seat
    game.board.abilities_used.append(name)
    game.board.events.append(AbilityUsed(seat, name))
    if name in game.book.abilities:
        start(game, seat, name, game.book.abilities[name])
    elif name == VORTEX:
        game.stack.append(decision(JUMP, seat))
    elif name == LABORATORY:
        game.stack.append(decision(SCRAP, seat))
    elif name == MINES:
        game.stack.append(due(MINERAL, seat))
    else:
        game.fortress_bank -= 1
        game.crew.fortress_tokens += 1
