"""Psychokinetic (E12 to E15): pick a Hunt token, then herd it or set it on a rival."""

from analyzer.game.actions import Action, shared_action
from analyzer.game.cards.fights import CHALLENGES, set_monster_on
from analyzer.game.cards.pending import DIRECT, Pending, decision
from analyzer.game.cards.pieces import HuntToken
from analyzer.game.cards.position import CardPosition
from analyzer.game.names import PSYCHOKINETIC
from analyzer.game.rules.expansion import farthest_sectors


def target_options(game: CardPosition, pending: Pending) -> list[Action]:
    board = game.board
    legal: list[Action] = []
    if PSYCHOKINETIC not in game.player.cards:  # its own effect may have removed it
        return legal
    for sector in board.sectors:
        if sector.hunt_tokens and _directions(game, sector.number):
            for index in range(sector.hunt_tokens):
                legal.append(shared_action("target", sectors=(sector.name,), amount=index + 1))
    if game.removed_tokens and not any(game.tokens):
        for number in farthest_sectors(board, game.player):
            legal.append(shared_action("summon", sectors=(board.sectors[number].name,)))
    return legal


def target(game: CardPosition, pending: Pending, action: Action) -> None:
    sector = game.board.map.index[action.sectors[0]]
    game.stack.pop()
    if action.verb == "summon":
        game.tokens[sector].append(HuntToken(True))
        game.publish(action)
    else:
        game.stack.append(decision(DIRECT, pending.seat, (action.amount or 1) - 1, sector))


def _directions(game: CardPosition, sector: int) -> bool:
    """Whether a token there has anywhere to go or anyone to attack: a map may have gaps."""
    if game.board.map.neighbours[sector]:
        return True
    return any(one.ship == sector and one is not game.player for one in game.board.players)


def direct_options(game: CardPosition, pending: Pending) -> list[Action]:
    names = game.board.map.names
    legal = [
        shared_action("herd", sectors=(names[pending.sector], names[goal]))
        for goal in game.board.map.neighbours[pending.sector]
    ]
    for rival in game.board.players:
        if rival.ship == pending.sector and rival.seat != pending.seat:
            legal.append(CHALLENGES[rival.seat])
    return legal


def direct(game: CardPosition, pending: Pending, action: Action) -> None:
    game.stack.pop()
    if action.verb == "challenge":
        set_monster_on(game, action.player, pending.sector, pending.amount)
        return
    token = game.tokens[pending.sector].pop(pending.amount)
    game.tokens[game.board.map.index[action.sectors[1]]].append(token)
    game.publish(action)
