"""A player's own cards: drawing, playing, reserving, removing, and the end of the turn."""

from typing import Final

from analyzer.game.actions import Action, shared_action
from analyzer.game.cards.clauses import fire, start
from analyzer.game.cards.events import Discarded, Drew, Reserved, Retrieved, ShipDealt
from analyzer.game.cards.markets import note_offers
from analyzer.game.cards.pending import DRAW, Pending, due
from analyzer.game.cards.pieces import distinct, take_out
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.qualifiers import SCRAPPED
from analyzer.game.log import MAX_PLAYERS

DONE: Final = Action("done")
FIFTH_SHIP: Final = "Stingray"


def deal_options(game: CardPosition, pending: Pending) -> list[Action]:
    ships = distinct(game.ships)
    # E2: the fifth player takes the expansion's deck.
    if len(game.crews) == MAX_PLAYERS and FIFTH_SHIP in ships:
        if pending.seat == MAX_PLAYERS - 1:
            ships = [FIFTH_SHIP]
        elif game.ships.count(FIFTH_SHIP) == 1:
            ships.remove(FIFTH_SHIP)
    return [shared_action("deal", pending.seat, cards=(ship,)) for ship in ships]


def deal(game: CardPosition, pending: Pending, action: Action) -> None:
    crew, ship = game.crews[pending.seat], action.cards[0]
    take_out(game.ships, ship)
    crew.ship_card = ship
    crew.pile.deck.append(ship)
    game.stack.pop()
    game.board.events.append(ShipDealt(pending.seat, ship))


def draw_options(game: CardPosition, pending: Pending) -> list[Action]:
    cards = distinct(game.crews[pending.seat].pile.next_cards())
    return [shared_action("draw", game.named(pending.seat), cards=(card,)) for card in cards]


def draw(game: CardPosition, pending: Pending, action: Action) -> bool:
    """Says whether that player could draw those cards. What is left of the draw stays due."""
    crew, cards = game.crews[pending.seat], action.cards
    if action.player != game.named(pending.seat) or not 0 < len(cards) <= pending.amount:
        return False
    shuffled = len(cards) > len(crew.pile.deck)
    if not crew.pile.take(cards):
        return False
    crew.hand.extend(cards)
    game.advance(len(cards))
    game.board.events.append(Drew(pending.seat, cards, shuffled))
    return True


def can_play(game: CardPosition, action: Action) -> bool:
    """What `offer_play` would list, without the list: half of all actions are plays."""
    card = action.cards[0] if action.cards else ""
    for name in game.crew.hand:
        if name == card:
            return action == game.book.cards[name].play
    return False


def offer_play(game: CardPosition, legal: list[Action]) -> None:
    for name in distinct(game.crew.hand):
        legal.append(game.book.cards[name].play)


def play(game: CardPosition, action: Action) -> None:
    crew, seat = game.crew, game.board.seat
    rule = game.book.cards[action.cards[0]]
    take_out(crew.hand, rule.name)
    crew.played.append(rule.name)
    game.plays += 1
    game.crypto += rule.crypto
    game.maneuvers += rule.maneuvers
    game.board.events.append(rule.played[seat])
    if rule.clauses:
        start(game, seat, rule.name, rule.clauses)


def offer_reserve(game: CardPosition, legal: list[Action]) -> None:
    if game.crypto >= game.book.reserve_cost:
        for name in distinct(game.crew.hand):
            legal.append(game.book.cards[name].reserve)


def reserve(game: CardPosition, action: Action) -> None:
    card = action.cards[0]
    game.crypto -= game.book.reserve_cost
    take_out(game.crew.hand, card)
    game.crew.reserve.append(card)
    game.just_reserved += 1
    game.board.events.append(Reserved(game.board.seat, card))


def offer_retrieve(game: CardPosition, legal: list[Action]) -> None:
    earlier = len(game.crew.reserve) - game.just_reserved
    if earlier:
        for name in distinct(game.crew.reserve[:earlier]):
            legal.append(game.book.cards[name].retrieve)


def retrieve(game: CardPosition, action: Action) -> None:
    card = action.cards[0]
    take_out(game.crew.reserve, card)
    game.crew.hand.append(card)
    game.board.events.append(Retrieved(game.board.seat, card))


def scraps(game: CardPosition) -> list[Action]:
    """Removing each card that is in hand or was played this turn."""
    return scraps_of(game, game.crew.played + game.crew.hand)


def scraps_of(game: CardPosition, cards: list[str]) -> list[Action]:
    found: list[Action] = []
    for name in distinct(cards):
        rule = game.book.cards[name]
        found.append(rule.great_hunt_scrap if game.board.great_hunt else rule.scrap)
    return found


def offer_scrap(game: CardPosition, legal: list[Action]) -> None:
    if game.maneuvers >= game.book.scrap_cost:
        legal.extend(scraps(game))


def scrap(game: CardPosition, action: Action) -> None:
    game.maneuvers -= game.book.scrap_cost
    remove(game, action)


def remove(game: CardPosition, action: Action) -> None:
    # A copy that was played has given what it can, so it goes first.
    if not take_out(game.crew.played, action.cards[0]):
        take_out(game.crew.hand, action.cards[0])
    publish_scrap(game, action)


def publish_scrap(game: CardPosition, action: Action) -> None:
    game.publish(action)
    if not game.over:
        fire(game, game.board.seat, [action.cards[0]], SCRAPPED)


def discard_options(game: CardPosition, pending: Pending) -> list[Action]:
    cards = distinct(game.crews[pending.seat].hand)
    return [shared_action("discard", game.named(pending.seat), cards=(card,)) for card in cards]


def discard(game: CardPosition, pending: Pending, action: Action) -> None:
    crew, card = game.crews[pending.seat], action.cards[0]
    take_out(crew.hand, card)
    crew.pile.discard.append(card)
    game.advance(1)
    game.board.events.append(Discarded(pending.seat, card))


def offer_done(game: CardPosition, legal: list[Action]) -> None:
    legal.append(DONE)


def done(game: CardPosition, action: Action) -> None:
    crew = game.crew
    note_offers(game)
    crew.pile.discard.extend(crew.played)
    crew.pile.discard.extend(crew.hand)
    crew.played = []
    crew.hand = []
    game.crypto = game.maneuvers = game.discount = 0
    game.buy_on_top = False
    game.stack.pop()
    game.stack.append(due(DRAW, game.board.seat, game.book.hand_size))
