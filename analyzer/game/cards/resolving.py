"""The rule of each step of an effect, and the small choices that effects and mines bring."""

from typing import Final

from analyzer.game.actions import Action, shared_action
from analyzer.game.cards.clauses import clause_of, schedule, start
from analyzer.game.cards.effects import option_text
from analyzer.game.cards.events import Chose, Copied
from analyzer.game.cards.hand import publish_scrap, remove, scraps, scraps_of
from analyzer.game.cards.hunting import SCOUT, first_unseen, look
from analyzer.game.cards.markets import note_offers
from analyzer.game.cards.pending import Pending
from analyzer.game.cards.pieces import distinct, take_out
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.territory import TAKE_MINERAL, add_moves
from analyzer.game.events import CardGained, DefenceLowered, Fortified
from analyzer.game.rules.tokens import minerals_left

_LAY_MINE: Final = Action("lay mine")


def gain_crypto(game: CardPosition, pending: Pending) -> None:
    game.crypto += pending.amount


def gain_maneuvers(game: CardPosition, pending: Pending) -> None:
    game.maneuvers += pending.amount


def gain_discount(game: CardPosition, pending: Pending) -> None:
    game.discount += pending.amount


def buy_on_top(game: CardPosition, pending: Pending) -> None:
    game.buy_on_top = True


def gain_fortress_tokens(game: CardPosition, pending: Pending) -> None:
    count = min(pending.amount, game.fortress_bank)
    game.fortress_bank -= count
    game.crews[pending.seat].fortress_tokens += count


def choose_options(game: CardPosition, pending: Pending) -> list[Action]:
    named, options = game.named(pending.seat), clause_of(pending).options
    return [shared_action("choose", named, amount=at + 1) for at in range(len(options))]


def choose(game: CardPosition, pending: Pending, action: Action) -> None:
    option = clause_of(pending).options[(action.amount or 1) - 1]
    game.stack.pop()
    schedule(game, pending, option)
    game.board.events.append(Chose(pending.seat, pending.card, option_text(option)))


def scrap_options(game: CardPosition, pending: Pending) -> list[Action]:
    return scraps(game)


def scrap(game: CardPosition, pending: Pending, action: Action) -> None:
    game.advance(1)
    remove(game, action)


def discarded_options(game: CardPosition, pending: Pending) -> list[Action]:
    return scraps_of(game, game.crew.pile.discard)


def scrap_discarded(game: CardPosition, pending: Pending, action: Action) -> None:
    game.advance(1)
    take_out(game.crew.pile.discard, action.cards[0])
    publish_scrap(game, action)


def copy_options(game: CardPosition, pending: Pending) -> list[Action]:
    others = game.crew.played.copy()
    take_out(others, pending.card)
    rules = [game.book.cards[card] for card in distinct(others)]
    useful = [rule for rule in rules if rule.crypto or rule.maneuvers or rule.copied]
    return [shared_action("copy", cards=(rule.name,)) for rule in useful]


def copy(game: CardPosition, pending: Pending, action: Action) -> None:
    rule = game.book.cards[action.cards[0]]
    game.stack.pop()
    game.crypto += rule.crypto
    game.maneuvers += rule.maneuvers
    game.board.events.append(Copied(pending.seat, rule.name))
    start(game, pending.seat, rule.name, rule.copied)


def scout_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [SCOUT] if first_unseen(game, game.player.ship) >= 0 else []


def scout(game: CardPosition, pending: Pending, action: Action) -> None:
    game.advance(1)
    look(game, game.player.ship)
    game.publish(action)


def move_options(game: CardPosition, pending: Pending) -> list[Action]:
    legal: list[Action] = []
    add_moves(game, legal)
    return legal


def jump_options(game: CardPosition, pending: Pending) -> list[Action]:
    elsewhere = [one.name for one in game.board.sectors if one is not game.here]
    return [shared_action("push", pending.seat, (name,)) for name in elsewhere]


def fly(game: CardPosition, pending: Pending, action: Action) -> None:
    note_offers(game)
    take_one_step(game, pending, action)


def inflict_options(game: CardPosition, pending: Pending) -> list[Action]:
    if not game.board.failure_bank:
        return []
    return [
        shared_action("inflict", seat) for seat in range(len(game.crews)) if seat != pending.seat
    ]


def inflict_all_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [shared_action("inflict", pending.amount)] if game.board.failure_bank else []


def lay_mine_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [_LAY_MINE] if game.player.mine_tokens else []


def take_one_step(game: CardPosition, pending: Pending, action: Action) -> None:
    game.advance(1)
    _publish_for(game, pending.seat, action)


def give_options(game: CardPosition, pending: Pending) -> list[Action]:
    """E11: the owner of a mine that found the bank empty may pass on a hand card."""
    cards = distinct(game.crews[pending.seat].hand)
    return [shared_action("receive", pending.seat, cards=(card,)) for card in cards]


def give(game: CardPosition, pending: Pending, action: Action) -> None:
    take_out(game.crews[pending.seat].hand, action.cards[0])
    game.advance(1)
    game.publish(action)


def gain_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [shared_action("gain", game.named(pending.seat), amount=pending.amount)]


def lose_options(game: CardPosition, pending: Pending) -> list[Action]:
    amount = min(pending.amount, game.board.players[pending.seat].tokens)
    return [shared_action("lose", game.named(pending.seat), amount=amount)] if amount > 0 else []


def mineral_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [TAKE_MINERAL]


def minerals_options(game: CardPosition, pending: Pending) -> list[Action]:
    amount = min(pending.amount, minerals_left(game.board))
    return (
        [shared_action("gain mineral", game.named(pending.seat), amount=amount)] if amount else []
    )


def raise_options(game: CardPosition, pending: Pending) -> list[Action]:
    sector = game.board.sectors[game.board.players[pending.seat].ship]
    amount = min(pending.amount, game.board.pack.max_defence[sector.name] - sector.defence)
    named: tuple[str, ...] = () if sector is game.here else (sector.name,)
    return [shared_action("fortify", sectors=named, amount=amount)] if amount > 0 else []


def lower_options(game: CardPosition, pending: Pending) -> list[Action]:
    sector = game.board.sectors[game.board.players[pending.seat].ship]
    amount = min(pending.amount, sector.defence)
    named: tuple[str, ...] = () if sector is game.here else (sector.name,)
    return [shared_action("lower defence", sectors=named, amount=amount)] if amount else []


def settle_at_once(game: CardPosition, pending: Pending, action: Action) -> None:
    game.stack.pop()
    _publish_for(game, pending.seat, action)


def _publish_for(game: CardPosition, seat: int, action: Action) -> None:
    """The board takes every deed for the mover's. That of a defender's card is the defender's."""
    first = len(game.board.events)
    game.publish(action)
    if seat == game.board.seat:
        return
    for event in game.board.events[first:]:
        if isinstance(event, CardGained):
            event.giver = seat
        elif isinstance(event, (Fortified, DefenceLowered)):
            event.seat = seat
