"""Which cards each player owns. A card that the pack does not know counts like any other."""

from typing import Literal

from analyzer.game.actions import NOBODY, Action
from analyzer.game.board import Board, Player
from analyzer.game.events import CardLost, MineTokensTaken
from analyzer.game.names import (
    DRIFTING_MINES,
    KNOWN_HUNT_CARDS,
    PSYCHOKINETIC,
    SYSTEM_FAILURE,
    SYSTEM_SHELL,
    UNKNOWN_CARD,
)
from analyzer.game.rules.influence import rival
from analyzer.game.rules.wording import say
from analyzer.words import term


def spelled(board: Board, name: str) -> str:
    """A card's name as the pack spells it, so that every spelling counts as one card."""
    card = board.pack.card(name)
    return name if card is None else card.name


def printed_influence(board: Board, name: str) -> int:
    """A card's influence if an owner typed it in from the box. A guess never scores."""
    card = board.pack.card(name)
    return card.influence if card is not None and card.source == "box" else 0


def is_hunt_card(board: Board, name: str) -> bool:
    if name in board.hunt_cards or name in KNOWN_HUNT_CARDS:
        return True
    card = board.pack.card(name)
    return card is not None and card.deck == "hunt" and card.name_source != "assumed"


def buy(board: Board, player: Player, action: Action) -> None:
    here = board.sectors[player.ship].name
    for name in action.cards:
        if here != SYSTEM_SHELL and name in (DRIFTING_MINES, PSYCHOKINETIC):
            board.forbid(
                action.irregular,
                "wrong-market",
                say(
                    "{card} is sold only in System Shell, and {player}'s ship is in {sector}.",
                    card=term(name),
                    player=player.name,
                    sector=term(here),
                ),
                say("Record `move System Shell` first")
                if board.has_shell
                else say("Correct `sectors`"),
            )
    for name in action.cards:
        purchase(board, player, spelled(board, name), False)


def purchase(board: Board, player: Player, card: str, inferred: bool) -> None:
    if card == SYSTEM_FAILURE:
        board.warn(
            "not-for-sale", say("System Failure is not sold. Was it `inflict` or `sabotage`?")
        )
    board.give_card(player, card, "bought", NOBODY, inferred)
    if card == DRIFTING_MINES:
        count = min(board.pack.values["mines_per_purchase"], board.mine_bank)
        board.mine_bank -= count
        player.mine_tokens += count
        board.events.append(MineTokensTaken(player.seat, count))


def scrap(board: Board, player: Player, action: Action) -> None:
    card = spelled(board, action.cards[0])
    tokens = action.amount
    if tokens is None:
        # `?` is no name that cards share: a rival's unnamed hunt says nothing of this one.
        hunted = player.unnamed_hunts > 0 if card == UNKNOWN_CARD else is_hunt_card(board, card)
        tokens = 1 if board.great_hunt and hunted else printed_influence(board, card)
    remove_from_game(board, player, card, "scrapped")
    board.change_influence(player, tokens, 0, "scrap", card)


def inflict(board: Board, player: Player, action: Action) -> None:
    victim = board.players[action.player]
    if board.failure_bank:
        board.give_failure(victim, "inflicted", player.seat)
    else:
        board.warn(
            "bank-empty",
            say(
                "By our count the bank had no System Failure left, so {player} gets none.",
                player=victim.name,
            ),
        )


def receive(board: Board, player: Player, action: Action) -> None:
    giver = rival(board, player, action)
    card = spelled(board, action.cards[0])
    _give_up(board, giver, card)
    board.events.append(CardLost(giver.seat, card, "given"))
    board.give_card(player, card, "received", giver.seat)


def remove_from_game(
    board: Board, player: Player, card: str, how: Literal["scrapped", "destroyed"]
) -> None:
    _give_up(board, player, card)
    board.removed[card] = board.removed.get(card, 0) + 1
    board.events.append(CardLost(player.seat, card, how))


def take_one(cards: dict[str, int], name: str) -> bool:
    """Takes a card out of a count, or else an unknown card that may have been it."""
    if name not in cards and name != SYSTEM_FAILURE:  # which is never bought or hunted unnamed
        name = UNKNOWN_CARD
    count = cards.get(name, 0)
    if count > 1:
        cards[name] = count - 1
    elif count:
        del cards[name]
    return count > 0


def _give_up(board: Board, player: Player, name: str) -> None:
    unnamed = name not in player.cards
    if unnamed and player.has_ship_card:
        card = board.pack.card(name)
        if card is not None and card.deck == "ship":
            player.has_ship_card = False
            return
    if not take_one(player.cards, name) and name != UNKNOWN_CARD:
        board.warn(
            "card-not-owned",
            say(
                "By our count {player} did not own {card}. Was getting it left out?",
                player=player.name,
                card=term(name),
            ),
        )
    if player.unnamed_hunts:
        gone = 1 if name == UNKNOWN_CARD or (unnamed and is_hunt_card(board, name)) else 0
        player.unnamed_hunts = min(player.unnamed_hunts - gone, player.cards.get(UNKNOWN_CARD, 0))
