"""Working through a played card's effect, and the small choices that effects and mines bring."""

from typing import Final

from analyzer.game.actions import Action
from analyzer.game.cards.effects import STEPS, Clause, Condition, Step, option_text
from analyzer.game.cards.events import Chose
from analyzer.game.cards.hand import remove, scraps
from analyzer.game.cards.markets import note_offers
from analyzer.game.cards.pending import CHOOSE, Pending, decision, due
from analyzer.game.cards.pieces import distinct, take_out
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.territory import TAKE_MINERAL, add_moves

_LAY_MINE: Final = Action("lay mine")


def holds(game: CardPosition, condition: Condition) -> bool:
    kind, player, here = condition.kind, game.player, game.here
    if kind == "own sector":
        return here.controller == player.seat
    if kind == "rival here":
        return any(one.ship == player.ship and one is not player for one in game.board.players)
    if kind == "in":
        return here.name == condition.sector
    if kind == "minerals":
        return player.minerals >= condition.amount
    if kind == "played":
        return game.plays > condition.amount
    owned = [one.name for one in game.board.sectors if one.controller == player.seat]
    if kind == "control":
        return condition.sector in owned
    assert kind == "sectors", f"the condition `{kind}` has no rule"
    return len(owned) >= condition.amount


def clause_of(pending: Pending) -> Clause:
    assert pending.clause is not None, "only a card's clause or choice has one"
    return pending.clause


def open_clause(game: CardPosition, pending: Pending) -> None:
    clause = clause_of(pending)
    if clause.condition is not None and not holds(game, clause.condition):
        return
    if len(clause.options) == 1:
        _schedule(game, clause.options[0])
    else:
        game.stack.append(Pending(CHOOSE, pending.seat, True, card=pending.card, clause=clause))


def _schedule(game: CardPosition, steps: tuple[Step, ...]) -> None:
    seat, players = game.board.seat, len(game.crews)
    for step in reversed(steps):
        agency = STEPS[step.kind].agency
        if agency == "automatic":
            game.stack.append(due(step.kind, seat, step.amount))
        elif agency == "rivals must":
            kind = step.kind.removeprefix("rivals ")
            for later in range(players - 1, 0, -1):
                game.stack.append(decision(kind, (seat + later) % players, step.amount))
        elif agency != "inert":
            game.stack.append(decision(step.kind, seat, step.amount))


def gain_crypto(game: CardPosition, pending: Pending) -> None:
    game.crypto += pending.amount


def gain_maneuvers(game: CardPosition, pending: Pending) -> None:
    game.maneuvers += pending.amount


def choose_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [Action("choose", amount=at + 1) for at in range(len(clause_of(pending).options))]


def choose(game: CardPosition, pending: Pending, action: Action) -> None:
    option = clause_of(pending).options[(action.amount or 1) - 1]
    game.stack.pop()
    _schedule(game, option)
    game.board.events.append(Chose(pending.seat, pending.card, option_text(option)))


def scrap_options(game: CardPosition, pending: Pending) -> list[Action]:
    return scraps(game)


def scrap(game: CardPosition, pending: Pending, action: Action) -> None:
    game.advance(1)
    remove(game, action)


def move_options(game: CardPosition, pending: Pending) -> list[Action]:
    legal: list[Action] = []
    add_moves(game, legal)
    return legal


def jump_options(game: CardPosition, pending: Pending) -> list[Action]:
    elsewhere = [one.name for one in game.board.sectors if one is not game.here]
    return [Action("push", pending.seat, (name,)) for name in elsewhere]


def fly(game: CardPosition, pending: Pending, action: Action) -> None:
    note_offers(game)
    take_one_step(game, pending, action)


def inflict_options(game: CardPosition, pending: Pending) -> list[Action]:
    if not game.board.failure_bank:
        return []
    return [Action("inflict", seat) for seat in range(len(game.crews)) if seat != pending.seat]


def lay_mine_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [_LAY_MINE] if game.player.mine_tokens else []


def take_one_step(game: CardPosition, pending: Pending, action: Action) -> None:
    game.advance(1)
    game.publish(action)


def give_options(game: CardPosition, pending: Pending) -> list[Action]:
    """E11: the owner of a mine that found the bank empty may pass on a hand card."""
    cards = distinct(game.crews[pending.seat].hand)
    return [Action("receive", pending.seat, cards=(card,)) for card in cards]


def give(game: CardPosition, pending: Pending, action: Action) -> None:
    take_out(game.crews[pending.seat].hand, action.cards[0])
    take_one_step(game, pending, action)


def gain_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [Action("gain", amount=pending.amount)]


def lose_options(game: CardPosition, pending: Pending) -> list[Action]:
    amount = min(pending.amount, game.player.tokens)
    return [Action("lose", amount=amount)] if amount > 0 else []


def mineral_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [TAKE_MINERAL]


def settle_at_once(game: CardPosition, pending: Pending, action: Action) -> None:
    game.stack.pop()
    game.publish(action)
