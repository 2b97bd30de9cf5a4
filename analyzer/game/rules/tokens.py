"""Minerals and Hunt tokens. How many lie where is assumed, so a missing one is only a warning."""

from analyzer.game.actions import Action
from analyzer.game.board import Board, Player, Sector
from analyzer.game.events import Hunted, MineralsSpent, MineralTaken, Scouted
from analyzer.game.names import MINES, UNKNOWN_CARD
from analyzer.game.rules.deck import printed_influence, spelled
from analyzer.game.rules.wording import say
from analyzer.words import term


def take_mineral(board: Board, player: Player, action: Action) -> None:
    sector = board.sectors[player.ship]
    from_pool = not sector.minerals and sector.name == MINES and board.mineral_pool > 0
    if sector.minerals:
        sector.minerals -= 1
    elif from_pool:
        board.mineral_pool -= 1
    else:
        board.warn(
            "no-mineral",
            say(
                "By our count {sector} had no mineral left. {player} gets one all the same.",
                sector=term(sector.name),
                player=player.name,
            ),
        )
    player.minerals += 1
    board.events.append(MineralTaken(player.seat, sector.name, from_pool))


def minerals_left(board: Board) -> int:
    """Those that are in nobody's hold."""
    return board.mineral_pool + sum([sector.minerals for sector in board.sectors])


def gain_mineral(board: Board, player: Player, action: Action) -> None:
    """The box has one mineral for each sector, so a card's must come from the pool or the map."""
    player = board.beneficiary(action.player)
    count = 1 if action.amount is None else action.amount
    left = minerals_left(board)
    if count > left:
        board.warn(
            "no-mineral",
            say(
                "By our count too few minerals were left. {player} gets them all the same.",
                player=player.name,
            ),
        )
    player.minerals += count
    for _ in range(min(count, left)):
        from_pool = board.mineral_pool > 0
        sector = board.sectors[player.ship] if from_pool else _nearest_mineral(board, player)
        board.mineral_pool -= int(from_pool)
        sector.minerals -= int(not from_pool)
        board.events.append(MineralTaken(player.seat, sector.name, from_pool))


def _nearest_mineral(board: Board, player: Player) -> Sector:
    """The first in sector order among equals, and last of all one that no route leads to."""
    stocked = [sector for sector in board.sectors if sector.minerals]
    steps = [board.map.distance(player.ship, sector.number) for sector in stocked]
    reached = [one for one in steps if one >= 0]
    return stocked[steps.index(min(reached)) if reached else 0]


def spend_mineral(board: Board, player: Player, action: Action) -> None:
    count = 1 if action.amount is None else action.amount
    if count > player.minerals:
        board.warn(
            "no-mineral",
            say(
                "{player} spends {count}, but by our count had {had} in the hold. "
                "Is a `take mineral` missing?",
                player=player.name,
                count=count,
                had=player.minerals,
            ),
        )
    player.minerals = max(0, player.minerals - count)
    board.mineral_pool += count
    board.events.append(MineralsSpent(player.seat, count))


def expect_hunt_token(board: Board, sector: Sector) -> None:
    if not sector.hunt_tokens:
        board.warn(
            "no-hunt-token",
            say(
                "By our count {sector} had no Hunt token. The action stands all the same.",
                sector=term(sector.name),
            ),
        )


def remove_hunt_token(board: Board, sector: Sector) -> None:
    expect_hunt_token(board, sector)
    sector.hunt_tokens = max(0, sector.hunt_tokens - 1)


def scout(board: Board, player: Player, action: Action) -> None:
    sector = board.sectors[player.ship]
    expect_hunt_token(board, sector)
    board.events.append(Scouted(player.seat, sector.name, False))


def hunt(board: Board, player: Player, action: Action) -> None:
    sector = board.sectors[player.ship]
    card = spelled(board, action.cards[0]) if action.cards else UNKNOWN_CARD
    remove_hunt_token(board, sector)
    board.events.append(Hunted(player.seat, sector.name, card))
    board.give_card(player, card, "hunted")
    if card == UNKNOWN_CARD:
        player.unnamed_hunts += 1
    if card not in board.hunt_cards:
        board.hunt_cards.append(card)
    tokens = action.amount
    if tokens is None:
        # E16: only the Great Hunt scores a Hunt card when it is won.
        tokens = printed_influence(board, card) if board.great_hunt else 0
    board.change_influence(player, tokens, 0, "hunt", card)
