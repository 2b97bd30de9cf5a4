"""What a bot is shown: all that its player could know, and nothing else."""

from typing import Any

from analyzer.game.board import Player, Sector
from analyzer.game.cards import CardGame
from analyzer.game.cards.clauses import card_strength
from analyzer.game.cards.fights import bonus, strength
from analyzer.game.cards.markets import on_sale
from analyzer.game.cards.pending import Pending
from analyzer.game.cards.pieces import Fight
from analyzer.game.cards.rulebook import CardRule, Rulebook
from analyzer.game.cards.territory import conquest_cost, is_guarded
from analyzer.game.cards.view import view_of
from analyzer.game.map import Map
from analyzer.sim.chance import Dice, imagine


class Sight:
    """A live window on a game from one seat. What it returns is the game's own: only read it."""

    def __init__(self, game: CardGame, seat: int) -> None:
        self._game = game
        self.seat = seat
        self.book: Rulebook = game.book
        self.map: Map = game.board.map
        self.players: list[Player] = game.board.players
        self.sectors: list[Sector] = game.board.sectors
        self.me: Player = game.board.players[seat]
        self.great_hunt: bool = game.board.great_hunt

    @property
    def turn(self) -> int:
        return self._game.board.turn

    @property
    def pending(self) -> Pending:
        return self._game.pending

    @property
    def crypto(self) -> int:
        return self._game.crypto

    @property
    def maneuvers(self) -> int:
        return self._game.maneuvers

    @property
    def discount(self) -> int:
        """What comes off the cost of the next purchase."""
        return self._game.discount

    @property
    def hand(self) -> list[str]:
        return self._game.crews[self.seat].hand

    @property
    def fight(self) -> Fight | None:
        return self._game.fight

    @property
    def hunt_cards_left(self) -> int:
        return len(self._game.hunt_deck)

    def played(self, seat: int) -> list[str]:
        return self._game.crews[seat].played

    def hand_size(self, seat: int) -> int:
        return len(self._game.crews[seat].hand)

    def fortress_tokens(self, seat: int) -> int:
        return self._game.crews[seat].fortress_tokens

    def tokens(self, sector: int) -> list[int]:
        """The Hunt tokens in a sector: the difficulty of each that this player has seen, else 0."""
        here = self._game.tokens[sector]
        return [token.difficulty if token.seen_by(self.seat) else 0 for token in here]

    def on_sale(self, sector: int, crypto: int) -> list[CardRule]:
        return on_sale(self._game, sector, crypto)

    def conquest_cost(self, sector: Sector) -> int:
        return conquest_cost(self._game, sector)

    def is_guarded(self, sector: Sector) -> bool:
        return is_guarded(self._game, sector)

    def has_fought(self, seat: int) -> bool:
        return self._game.fought >> seat & 1 == 1

    def ability_is_ready(self, sector: Sector) -> bool:
        game = self._game
        return sector.name not in game.board.abilities_used + game.abilities_off

    def fight_bonus(self, seat: int, defending: bool) -> int:
        return bonus(self._game, seat, defending)

    def card_strength(self, rule: CardRule) -> int:
        """What a card would give if this player committed it now."""
        return card_strength(self._game, self.seat, rule)

    def my_strength(self) -> int:
        """What this player has put into the fight under way."""
        return strength(self._game, self.seat)

    def view(self) -> dict[str, Any]:
        """Hands, piles, markets and tokens as plain values, with `?` for what is hidden."""
        return view_of(self._game, self.seat)

    def imagine(self, dice: Dice) -> CardGame:
        """A game to try moves on: this one, with all that is hidden dealt afresh."""
        return imagine(self._game, self.seat, dice)
