"""What the card layer adds to the board's events. `secrecy.py` says who may know each."""

from dataclasses import dataclass

from analyzer.game.events import Event


@dataclass
class ShipDealt(Event):
    seat: int
    card: str


@dataclass(init=False)
class Drew(Event):
    """`shuffled` says that the deck ran out, and the discard pile became the new one."""

    seat: int
    cards: tuple[str, ...]
    shuffled: bool

    def __init__(self, seat: int, cards: tuple[str, ...], shuffled: bool) -> None:
        self.seat = seat
        self.cards = cards
        self.shuffled = shuffled


@dataclass
class Played(Event):
    seat: int
    card: str


@dataclass
class Chose(Event):
    seat: int
    card: str
    option: str


@dataclass
class Copied(Event):
    seat: int
    card: str


@dataclass
class Triggered(Event):
    """A card's `when` clauses fire. `trigger` is a key of `TRIGGERS`. All see the card."""

    seat: int
    card: str
    trigger: str


@dataclass
class Discounted(Event):
    """The card just bought cost that much less."""

    seat: int
    amount: int


@dataclass
class PutOnTop(Event):
    """The card just bought went on top of the deck."""

    seat: int
    card: str


@dataclass
class Discarded(Event):
    """By a card's effect. The discards at a turn's end have no event."""

    seat: int
    card: str


@dataclass
class Reserved(Event):
    seat: int
    card: str


@dataclass
class Retrieved(Event):
    seat: int
    card: str


@dataclass(init=False)
class Revealed(Event):
    """Cards turned face up in a sector's market."""

    sector: str
    cards: tuple[str, ...]

    def __init__(self, sector: str, cards: tuple[str, ...]) -> None:
        self.sector = sector
        self.cards = cards


@dataclass
class Refreshed(Event):
    seat: int
    sector: str
    card: str


@dataclass(init=False)
class Offered(Event):
    """Cards on sale that the player could afford on buying, moving on or ending the turn.

    A card is offered at most once a turn, and always before its purchase.
    """

    seat: int
    cards: tuple[str, ...]

    def __init__(self, seat: int, cards: tuple[str, ...]) -> None:
        self.seat = seat
        self.cards = cards


@dataclass(init=False)
class TokenSeen(Event):
    """`seat` is NOBODY where a token is turned up for the whole table."""

    seat: int
    sector: str
    difficulty: int

    def __init__(self, seat: int, sector: str, difficulty: int) -> None:
        self.seat = seat
        self.sector = sector
        self.difficulty = difficulty


@dataclass
class Pursued(Event):
    seat: int
    sector: str
    difficulty: int


@dataclass(init=False)
class AbilityUsed(Event):
    """Of Vortex, Laboratory, Mines or Fortress."""

    seat: int
    sector: str

    def __init__(self, seat: int, sector: str) -> None:
        self.seat = seat
        self.sector = sector


@dataclass
class Challenged(Event):
    seat: int
    defender: int
    monster: bool


@dataclass(init=False)
class Committed(Event):
    seat: int
    card: str

    def __init__(self, seat: int, card: str) -> None:
        self.seat = seat
        self.card = card


@dataclass
class Boosted(Event):
    """A Fortress token spent on the fight."""

    seat: int


@dataclass
class Showdown(Event):
    """Both sides' cards turned up, and their strengths with every bonus. `Fought` follows."""

    seat: int
    defender: int
    attack_cards: tuple[str, ...]
    defence_cards: tuple[str, ...]
    attack: int
    defence: int
