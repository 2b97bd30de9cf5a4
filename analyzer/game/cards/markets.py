"""Buying, and replacing a market's cards (E3, E5)."""

from analyzer.game.actions import Action
from analyzer.game.cards.clauses import fire
from analyzer.game.cards.events import Discounted, Offered, PutOnTop, Refreshed, Revealed
from analyzer.game.cards.pending import REVEAL, Pending, due
from analyzer.game.cards.pieces import distinct, holds, take_out
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.qualifiers import BOUGHT
from analyzer.game.cards.rulebook import CardRule


def on_sale(game: CardPosition, sector: int, crypto: int) -> list[CardRule]:
    """What that much crypto buys in a sector. Tortuga sells the T piles beside its own cards."""
    found: list[CardRule] = []
    if game.board.map.kinds[sector] != "special":
        for index, rule in enumerate(game.book.piles):
            if rule.cost <= crypto and game.piles[index]:
                found.append(rule)
    for name in game.markets[sector].face_up:
        rule = game.book.cards[name]
        if rule.cost <= crypto and not _listed(found, rule):
            found.append(rule)
    return found


def _listed(rules: list[CardRule], rule: CardRule) -> bool:
    return any(one is rule for one in rules)


def note_offers(game: CardPosition) -> None:
    offered = game.offered
    known = len(offered)
    for rule in on_sale(game, game.player.ship, game.crypto + game.discount):
        if not holds(offered, rule.name):
            offered.append(rule.name)
    if len(offered) > known:
        game.board.events.append(Offered(game.board.seat, tuple(offered[known:])))


def offer_buy(game: CardPosition, legal: list[Action]) -> None:
    for rule in on_sale(game, game.player.ship, game.crypto + game.discount):
        legal.append(rule.buy)


def buy(game: CardPosition, action: Action) -> None:
    rule, seat = game.book.cards[action.cards[0]], game.board.seat
    note_offers(game)
    saved = min(rule.cost, game.discount)
    game.crypto -= rule.cost - saved
    game.publish(action)
    if saved:
        game.board.events.append(Discounted(seat, saved))
    if game.buy_on_top:
        game.crew.pile.put_on_top(game.crew.pile.discard.pop())
        game.board.events.append(PutOnTop(seat, rule.name))
    game.discount, game.buy_on_top = 0, False
    fire(game, seat, [rule.name], BOUGHT)
    if rule.deck == "T":
        game.piles[game.book.piles.index(rule)] -= 1
    else:
        _leave_market(game, rule.name)


def offer_refresh(game: CardPosition, legal: list[Action]) -> None:
    market = game.markets[game.player.ship]
    if game.crypto >= game.book.refresh_cost and market.pile.size():
        for name in distinct(market.face_up):
            legal.append(game.book.cards[name].refresh)


def refresh(game: CardPosition, action: Action) -> None:
    card = action.cards[0]
    game.crypto -= game.book.refresh_cost
    _leave_market(game, card)
    game.markets[game.player.ship].pile.discard.append(card)
    game.board.events.append(Refreshed(game.board.seat, game.here.name, card))


def _leave_market(game: CardPosition, card: str) -> None:
    sector = game.player.ship
    take_out(game.markets[sector].face_up, card)
    game.stack.append(due(REVEAL, game.board.seat, 1, sector))


def reveal_options(game: CardPosition, pending: Pending) -> list[Action]:
    sectors = (game.board.sectors[pending.sector].name,)
    cards = distinct(game.markets[pending.sector].pile.next_cards())
    return [Action("reveal", sectors=sectors, cards=(card,)) for card in cards]


def reveal(game: CardPosition, pending: Pending, action: Action) -> bool:
    """Says whether those cards could come up there."""
    market, name = game.markets[pending.sector], game.board.sectors[pending.sector].name
    if action.sectors != (name,) or not 0 < len(action.cards) <= pending.amount:
        return False
    if not market.pile.take(action.cards):
        return False
    market.face_up.extend(action.cards)
    game.advance(len(action.cards))
    game.board.events.append(Revealed(name, action.cards))
    return True
