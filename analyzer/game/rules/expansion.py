"""The abilities and cards of Wreck Bay and System Shell (E6 to E9, E12 to E15)."""

from analyzer.game.actions import NOBODY, Action
from analyzer.game.board import Board, Player
from analyzer.game.events import Fought, Herded, MineLaid, Sabotaged, Scouted, Summoned
from analyzer.game.names import (
    DRIFTING_MINES,
    PSYCHOKINETIC,
    SYSTEM_FAILURE,
    SYSTEM_SHELL,
    UNKNOWN_CARD,
    WRECK_BAY,
)
from analyzer.game.rules.deck import purchase, remove_from_game, spelled, take_one
from analyzer.game.rules.influence import rival
from analyzer.game.rules.tokens import expect_hunt_token, remove_hunt_token
from analyzer.game.rules.wording import say
from analyzer.words import term


def sabotage(board: Board, player: Player, action: Action) -> None:
    victim = board.players[action.player]
    _require_ability(board, player, action, WRECK_BAY)
    if action.cards and board.failure_bank:
        board.forbid(
            action.irregular,
            "bank-not-empty",
            say(
                "A sabotage gives a removed card only when the bank is empty, and it still has "
                "{count} System Failure.",
                count=board.failure_bank,
            ),
            say("Leave out `with`, record the System Failures that are missing"),
        )
    if victim is player and not board.failure_bank:
        board.forbid(
            action.irregular,
            "names-oneself",
            say("With the bank of System Failures empty, a sabotage must hit another player."),
            say("Name a rival"),
        )
    _use_ability(board, player, WRECK_BAY)
    if board.failure_bank and not action.cards:
        board.events.append(Sabotaged(player.seat, victim.seat, SYSTEM_FAILURE, False))
        board.give_failure(victim, "sabotage", player.seat)
        return
    card = spelled(board, action.cards[0]) if action.cards else UNKNOWN_CARD
    if not take_one(board.removed, card) and card != UNKNOWN_CARD:
        board.warn(
            "card-not-removed",
            say(
                "By our count no {card} had been removed from the game. Is a `scrap` missing?",
                card=term(card),
            ),
        )
    board.events.append(Sabotaged(player.seat, victim.seat, card, not board.failure_bank))
    board.give_card(victim, card, "sabotage", player.seat)


def survey(board: Board, player: Player, action: Action) -> None:
    sector = board.sector(action.sectors[0])
    _require_ability(board, player, action, SYSTEM_SHELL)
    _use_ability(board, player, SYSTEM_SHELL)
    expect_hunt_token(board, sector)
    board.events.append(Scouted(player.seat, sector.name, True))


def lay_mine(board: Board, player: Player, action: Action) -> None:
    _require_shell(board, action, DRIFTING_MINES)
    if not player.mine_tokens:
        _infer_purchase(board, player, DRIFTING_MINES, say("a mine token"))
    player.mine_tokens = max(0, player.mine_tokens - 1)
    sector = board.sectors[player.ship]
    sector.mines.append(player.seat)
    board.events.append(MineLaid(player.seat, sector.name))


def herd(board: Board, player: Player, action: Action) -> None:
    origin, goal = board.sector(action.sectors[0]), board.sector(action.sectors[1])
    _require_shell(board, action, PSYCHOKINETIC)
    _expect_psychokinetic(board, player)
    if goal.number not in board.map.neighbours[origin.number]:
        board.warn(
            "not-adjacent",
            say(
                "Psychokinetic moves a token one step, and on our map {origin} does not touch "
                "{sector}. Check the places in the `sectors` line.",
                origin=term(origin.name),
                sector=term(goal.name),
            ),
        )
    remove_hunt_token(board, origin)
    goal.hunt_tokens += 1
    board.events.append(Herded(player.seat, origin.name, goal.name))


def unleash(board: Board, player: Player, action: Action) -> None:
    _require_shell(board, action, PSYCHOKINETIC)
    defender = rival(board, player, action)
    _expect_psychokinetic(board, player)
    sector = board.sectors[defender.ship]
    remove_hunt_token(board, sector)
    board.events.append(Fought(player.seat, defender.seat, sector.name, action.outcome, True))
    if action.outcome == "won":
        board.take_tokens(defender, 1, "monster")
    elif action.outcome == "lost":
        board.change_influence(defender, 1, 0, "monster")
    if action.cards:
        if action.outcome != "won":
            board.warn(
                "card-lost-without-defeat",
                say(
                    "{player} loses a card only if the monster won, which is written `won`.",
                    player=defender.name,
                ),
            )
        remove_from_game(board, defender, spelled(board, action.cards[0]), "destroyed")


def summon(board: Board, player: Player, action: Action) -> None:
    sector = board.sector(action.sectors[0])
    _require_shell(board, action, PSYCHOKINETIC)
    _expect_psychokinetic(board, player)
    left = sum([one.hunt_tokens for one in board.sectors])
    if left:
        board.warn(
            "hunt-tokens-left",
            say(
                "A token comes back only when the board has none, and by our count it had {count}.",
                count=left,
            ),
        )
    if sector.number not in farthest_sectors(board, player):
        board.warn(
            "not-farthest",
            say(
                "A token comes back in the sector farthest from {player}'s ship, and on our map "
                "that is not {sector}.",
                player=player.name,
                sector=term(sector.name),
            ),
        )
    sector.hunt_tokens += 1
    board.events.append(Summoned(player.seat, sector.name))


def farthest_sectors(board: Board, player: Player) -> list[int]:
    """Where E15 may put a token, in sector order."""
    distances = [board.map.distance(player.ship, one.number) for one in board.sectors]
    farthest = max(distances)
    return [number for number, distance in enumerate(distances) if distance == farthest]


def _require_ability(board: Board, player: Player, action: Action, name: str) -> None:
    """An ability takes control of its sector, and the ship there."""
    number = board.map.index.get(name, -1)
    if number < 0:
        code, cause = "sector-not-in-game", say("{sector} is not in this game", sector=term(name))
        remedy = say("Add it to the `sectors` line")
    elif board.sectors[number].controller != player.seat:
        seat = board.sectors[number].controller
        code, cause = "not-in-control", say("nobody controls {sector}", sector=term(name))
        if seat != NOBODY:
            holder = board.players[seat].name
            cause = say("{player} controls {sector}", player=holder, sector=term(name))
        remedy = say("Record `conquer {sector}` first", sector=term(name))
    elif player.ship != number:
        here = board.sectors[player.ship].name
        code, cause = (
            "ship-elsewhere",
            say("the ship is in {here}, not in {sector}", here=term(here), sector=term(name)),
        )
        remedy = say("Record `move {sector}` first", sector=term(name))
    else:
        return
    if name == WRECK_BAY:
        fault = say("{player} cannot sabotage: {cause}.", player=player.name, cause=cause)
    else:
        fault = say("{player} cannot survey: {cause}.", player=player.name, cause=cause)
    board.forbid(action.irregular, code, fault, remedy)


def _use_ability(board: Board, player: Player, name: str) -> None:
    if name in board.abilities_used:
        board.warn(
            "ability-twice",
            say(
                "{player} uses the ability of {sector} again. We assume that it works once a turn.",
                player=player.name,
                sector=term(name),
            ),
        )
    else:
        board.abilities_used.append(name)


def _require_shell(board: Board, action: Action, card: str) -> None:
    if not board.has_shell:
        board.forbid(
            action.irregular,
            "no-system-shell",
            say(
                "`{verb}` takes {card}, a card of System Shell, which is not in this game.",
                verb=action.verb,
                card=term(card),
            ),
            say("Add it to the `sectors` line"),
        )


def _expect_psychokinetic(board: Board, player: Player) -> None:
    if PSYCHOKINETIC not in player.cards:
        _infer_purchase(board, player, PSYCHOKINETIC, say("that card"))


def _infer_purchase(board: Board, player: Player, card: str, lacking: str) -> None:
    board.warn(
        "purchase-inferred",
        say(
            "We take it that {player} bought {card} and nobody noted it: this needs {lacking}.",
            player=player.name,
            card=term(card),
            lacking=lacking,
        ),
    )
    purchase(board, player, card, True)
