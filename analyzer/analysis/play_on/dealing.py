"""A full position that agrees with all that the table saw, dealt for a turn of a table log."""

from collections import Counter
from dataclasses import replace

from analyzer.analysis.play_on.stand_ins import deck_sold_in, with_stand_ins
from analyzer.game import events as ev
from analyzer.game.board import Board, Player
from analyzer.game.cards import CardGame, new_game
from analyzer.game.cards.hand import FIFTH_SHIP
from analyzer.game.cards.pending import BETWEEN_TURNS, ENDED
from analyzer.game.cards.pieces import Crew, HuntToken, Market, Pile, take_out
from analyzer.game.cards.rulebook import rulebook_of
from analyzer.game.figures import DIFFICULTIES
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import UNKNOWN_CARD
from analyzer.game.replay import Replay
from analyzer.game.rules.deck import spelled
from analyzer.game.state import state_of
from analyzer.game.story.timeline import Timeline
from analyzer.game.story.words import card_term
from analyzer.sim.chance import Dice
from analyzer.words import listed, say, say_n

# What is left in each deck.
Stock = dict[str, list[str]]


class Dealer:
    """Deals the position after a turn, once for each seed. `invented` says what is made up."""

    def __init__(self, game: Replay, turn: int) -> None:
        step = Timeline(game).step_of(turn)
        board = next(engine.board for at, engine in game.walk() if at == step).copy()
        rulebook_of(game.pack)  # refuses a pack that cannot be played, in its own terms
        holdings = [board.removed, *[player.cards for player in board.players]]
        board.pack, self._models = with_stand_ins(game, [name for one in holdings for name in one])
        self.invented = self._invented(board, sum(one.get(UNKNOWN_CARD, 0) for one in holdings))
        board.header = replace(board.header, detail="full")
        board.removed = _respelled(board, board.removed)
        for player in board.players:
            player.cards = _respelled(board, player.cards)
        self._board = board
        self._movers = [one.seat for one in game.log.turns]
        self._events = [event for one in game.steps() if one.turn <= turn for event in one.events]

    def deal(self, seed: int) -> CardGame:
        """A game between two turns."""
        board, dice = self._board.copy(), Dice(seed, 4)
        game = new_game(board.header, board.pack)
        game.board = board
        game.over = board.is_decided()
        game.stack = [ENDED if game.over else BETWEEN_TURNS]
        stock = self._stock(game)
        game.crews = [self._crew(game, player, stock, dice) for player in board.players]
        for _ in range(board.removed.pop(UNKNOWN_CARD, 0)):
            # What players remove without a word is mostly their starting cards.
            card = dice.pick(game.book.decks["start"])
            board.removed[card] = board.removed.get(card, 0) + 1
        for sector in board.sectors:
            deck = stock.get(sector.name, [])
            face_up = [dice.take(deck) for _ in range(min(game.book.market_size, len(deck)))]
            game.markets[sector.number] = Market(Pile(deck, []), face_up)
        game.piles = [stock["T"].count(rule.name) for rule in game.book.piles]
        game.ships, game.hunt_deck = stock["ship"], stock["hunt"]
        self._lay_tokens(game, dice)
        return game

    def _invented(self, board: Board, unnamed: int) -> list[str]:
        told: list[str] = [
            say(
                "The hands, the order of the decks, the markets and the Hunt tokens' difficulties "
                "were dealt at random, since a table log does not record them."
            ),
            say("What cards do and cost is taken from the pack {pack}.", pack=board.pack.name),
        ]
        if any(sector.defence is None for sector in state_of(board).sectors):
            told.append(
                say("The defences are the pack's, plus the conquests and fortifying noted.")
            )
        if self._models:
            pairs = [
                say("{card} plays as {model}", card=card_term(name), model=card_term(model.name))
                for name, model in self._models.items()
            ]
            told.append(say("The pack lacks some cards, so {pairs}.", pairs=listed(pairs)))
        if unnamed:
            told.append(
                say_n(
                    "{n} card that the log does not name was drawn from the pack.",
                    "{n} cards that the log does not name were drawn from the pack.",
                    unnamed,
                )
            )
        return told

    def _stock(self, game: CardGame) -> Stock:
        stock = {deck: cards.copy() for deck, cards in game.book.decks.items()}
        for holding in (game.board.removed, *[player.cards for player in game.board.players]):
            for name in Counter(holding).elements():
                if name != UNKNOWN_CARD:
                    take_out(stock[game.book.cards[name].deck], name)
                if model := self._models.get(name):
                    take_out(stock[model.deck], model.name)
        return stock

    def _crew(self, game: CardGame, player: Player, stock: Stock, dice: Dice) -> Crew:
        ship = _ship_card(game, player, stock["ship"], dice)
        crew = self._go_through_deck(game, player.seat, ship, dice)
        owned = Counter(player.cards) + Counter(ship)
        piles = (crew.pile.discard, crew.pile.deck, crew.hand)
        # Where the log lost count of a card, the board's count stands.
        for card in (Counter(crew.cards()) - owned).elements():
            any(take_out(pile, card) for pile in piles)
        crew.pile.discard += (owned - Counter(crew.cards())).elements()
        decks = self._decks_of_unnamed(player)
        for pile in piles:
            for at in [at for at, card in enumerate(pile) if card == UNKNOWN_CARD]:
                source = stock[dice.take(decks)] or stock["T"] or game.book.decks["start"].copy()
                pile[at] = card = dice.take(source)
                player.cards[card] = player.cards.get(card, 0) + 1
        player.cards.pop(UNKNOWN_CARD, None)
        player.unnamed_hunts = 0
        crew.ship_card = "".join(ship)
        return crew

    def _go_through_deck(self, game: CardGame, seat: int, ship: list[str], dice: Dice) -> Crew:
        """Draws a hand for each turn so far, so that a new card waits for the next shuffle."""
        board = game.board
        crew = Crew(Pile(game.book.decks["start"] + ship, []))
        _draw(crew, board.pack.values[f"opening_hand_{seat + 1}"], dice)
        for event in self._events:
            if isinstance(event, ev.CardGained) and event.seat == seat:
                crew.pile.discard.append(spelled(board, event.card))
            elif isinstance(event, ev.CardLost) and event.seat == seat:
                card = spelled(board, event.card)
                any(take_out(pile, card) for pile in (crew.hand, crew.pile.deck, crew.pile.discard))
            elif isinstance(event, ev.TurnEnded) and self._movers[event.turn] == seat:
                crew.pile.discard += crew.hand
                crew.hand = []
                _draw(crew, game.book.hand_size, dice)
        return crew

    def _decks_of_unnamed(self, player: Player) -> list[str]:
        count = player.cards.get(UNKNOWN_CARD, 0)
        bought = [
            deck_sold_in(event.sector)
            for event in reversed(self._events)
            if isinstance(event, ev.CardGained)
            and (event.seat, event.card, event.how) == (player.seat, UNKNOWN_CARD, "bought")
        ]
        return (["hunt"] * player.unnamed_hunts + bought + ["T"] * count)[:count]

    def _lay_tokens(self, game: CardGame, dice: Dice) -> None:
        """Who has looked at which token follows the log. What they saw is dealt."""
        board, laid = game.board, sum(map(len, game.tokens))
        for event in self._events:
            _follow_token(game.tokens, board, event)
        for sector, tokens in zip(board.sectors, game.tokens, strict=True):
            tokens += [HuntToken(False) for _ in range(sector.hunt_tokens - len(tokens))]
            del tokens[sector.hunt_tokens :]
        on_board = [token for tokens in game.tokens for token in tokens]
        supply = game.unseen_tokens
        supply += [dice.pick(list(DIFFICULTIES)) for _ in range(len(on_board) - len(supply))]
        game.removed_tokens = [dice.take(supply) for _ in range(laid - len(on_board))]
        for token in on_board:
            if token.seen:
                token.difficulty = dice.take(supply)


def _respelled(board: Board, cards: dict[str, int]) -> dict[str, int]:
    return dict(Counter(spelled(board, name) for name in Counter(cards).elements()))


def _ship_card(game: CardGame, player: Player, ships: list[str], dice: Dice) -> list[str]:
    """One card, or none if the player has lost it or the pack has no ships."""
    if not player.has_ship_card or not ships:
        return []
    header = game.board.header
    noted = dict(enumerate([spelled(game.board, name) for name in header.ships]))
    if len(header.players) == MAX_PLAYERS:
        noted.setdefault(MAX_PLAYERS - 1, FIFTH_SHIP)
    ship = noted.get(player.seat, "")
    if ship not in ships:
        ship = dice.pick([one for one in ships if one not in noted.values()] or ships)
    ships.remove(ship)
    return [ship]


def _draw(crew: Crew, count: int, dice: Dice) -> None:
    pile = crew.pile
    for _ in range(min(count, pile.size())):
        if not pile.deck:
            pile.deck, pile.discard = pile.discard, []
        crew.hand.append(dice.take(pile.deck))


def _follow_token(tokens: list[list[HuntToken]], board: Board, event: ev.Event) -> None:
    at = board.map.index
    match event:
        case ev.Scouted(seat, sector):
            for token in [one for one in tokens[at[sector]] if not one.seen_by(seat)][:1]:
                token.seen |= 1 << seat
        case ev.Hunted(seat, sector) | ev.Fought(seat, _, sector, _, True) if tokens[at[sector]]:
            here = tokens[at[sector]]
            here.remove(max(here, key=lambda token: token.seen_by(seat)))
        case ev.Herded(_, origin, sector) if tokens[at[origin]]:
            tokens[at[sector]].append(tokens[at[origin]].pop(0))
        case ev.Summoned(_, sector):
            tokens[at[sector]].append(HuntToken(False))
