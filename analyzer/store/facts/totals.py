"""The running totals for one card, one seat and one sector of a game."""

from analyzer.game.actions import NOBODY
from analyzer.game.names import TORTUGA
from analyzer.store.facts.habits import OPENING_TURNS


class CardTally:
    """One card, for one player."""

    def __init__(self) -> None:
        self.bought = 0
        self.hunted = 0
        self.scrapped = 0
        self.first_round: int | None = None
        self.first_drawn_round: int | None = None


class SeatTally:
    def __init__(self) -> None:
        self.ship = TORTUGA
        self.from_fights = 0
        self.from_hunts = 0
        self.from_cards = 0
        self.conquests = 0
        self.attacks = 0
        self.hunts = 0
        self.scraps = 0
        self.failures = 0
        self.first_failure_round: int | None = None
        self.deficit = 0
        self.unnoted = False
        self.style: str | None = None
        self.openings: list[str | None] = [None] * OPENING_TURNS
        self.cards: dict[str, CardTally] = {}

    def card(self, name: str) -> CardTally:
        tally = self.cards.get(name)
        if tally is None:
            tally = self.cards[name] = CardTally()
        return tally


class SectorTally:
    def __init__(self) -> None:
        self.first_round: int | None = None
        self.last_holder = NOBODY
        self.changes = 0
