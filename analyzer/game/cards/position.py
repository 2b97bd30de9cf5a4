"""The whole state of a game with its cards, and the one way from it to the board layer."""

from analyzer.game.actions import NOBODY, Action
from analyzer.game.board import Board, Player, Sector
from analyzer.game.cards.pending import BETWEEN_TURNS, GIVE, Pending, decision
from analyzer.game.cards.pieces import Crew, Fight, HuntToken, Market
from analyzer.game.cards.rulebook import Rulebook
from analyzer.game.engine import Engine
from analyzer.game.events import CardGained, ControlChanged, InfluenceChanged, MineHit
from analyzer.game.rules.apply import apply_public


class CardPosition(Engine):
    """The state alone. `CardGame` adds the rules."""

    def __init__(self, board: Board, book: Rulebook) -> None:
        super().__init__(board)
        self.book = book
        self.crews: list[Crew] = []
        self.markets: list[Market] = []  # by sector; a T sector's is empty
        self.piles: list[int] = []  # the cards left in each of `book.piles`
        self.ships: list[str] = []  # the ship cards not dealt
        self.hunt_deck: list[str] = []
        self.tokens: list[list[HuntToken]] = []  # by sector, in order of arrival
        self.unseen_tokens: list[int] = []  # difficulties that no token has shown yet
        self.removed_tokens: list[int] = []
        self.fortress_bank = book.fortress_tokens
        self.abilities_off: list[str] = []  # sectors, for experiments
        self.stack: list[Pending] = [BETWEEN_TURNS]  # the last is due first
        self.fight: Fight | None = None
        self.over = False
        # The rest lasts for one turn.
        self.crypto = 0
        self.maneuvers = 0
        self.plays = 0
        self.discount = 0  # off the next purchase
        self.buy_on_top = False
        self.just_reserved = 0  # the reserve's last cards, which cannot come back yet
        self.fought = 0  # one bit for each rival challenged
        self.free_conquests = 0  # one bit for each sector whose owner was beaten in it
        self.offered: list[str] = []

    def copy_into(self, other: "CardPosition") -> None:
        other.crews = [crew.copy() for crew in self.crews]
        other.markets = [market.copy() for market in self.markets]
        other.piles = self.piles.copy()
        other.ships = self.ships.copy()
        other.hunt_deck = self.hunt_deck.copy()
        other.tokens = [[token.copy() for token in here] for here in self.tokens]
        other.unseen_tokens = self.unseen_tokens.copy()
        other.removed_tokens = self.removed_tokens.copy()
        other.fortress_bank = self.fortress_bank
        other.abilities_off = self.abilities_off.copy()
        other.stack = self.stack.copy()
        other.fight = None if self.fight is None else self.fight.copy()
        other.over = self.over
        other.crypto = self.crypto
        other.maneuvers = self.maneuvers
        other.plays = self.plays
        other.discount = self.discount
        other.buy_on_top = self.buy_on_top
        other.just_reserved = self.just_reserved
        other.fought = self.fought
        other.free_conquests = self.free_conquests
        other.offered = self.offered.copy()

    @property
    def pending(self) -> Pending:
        return self.stack[-1]

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.board.players[self.board.seat]

    @property
    def crew(self) -> Crew:
        return self.crews[self.board.seat]

    @property
    def here(self) -> Sector:
        return self.board.sectors[self.player.ship]

    def named(self, seat: int) -> int:
        """What an action's `for` holds: nobody, unless that seat acts out of turn."""
        return NOBODY if seat == self.board.seat else seat

    def controlled(self, seat: int, kind: str) -> int:
        """How many sectors of a kind ("trade", "turret") a player controls."""
        count = 0
        kinds = self.board.map.kinds
        for sector in self.board.sectors:
            if sector.controller == seat and kinds[sector.number] == kind:
                count += 1
        return count

    def advance(self, count: int) -> None:
        """Ticks off that many of what is pending."""
        pending = self.stack.pop()
        if pending.amount > count:
            self.stack.append(pending.less(count))

    def publish(self, action: Action) -> None:
        """Has the board layer apply a public action, and follows up what it did."""
        events = self.board.events
        start = len(events)
        apply_public(self.board, action)
        for index in range(start, len(events)):
            event = events[index]
            if isinstance(event, CardGained):
                self.crews[event.seat].pile.discard.append(event.card)
            elif isinstance(event, (InfluenceChanged, ControlChanged)):
                self.over = self.board.is_decided()
            elif isinstance(event, MineHit) and not event.failure:
                self.stack.append(decision(GIVE, event.owner))
