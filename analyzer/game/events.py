"""What an action did. The story, the ledger and the fact tables are all told from these.

Players are seats and sectors are names, so an event can be read without the board.
The common ones spell out `__init__`: mypyc cannot compile the one that `dataclass` writes.
"""

from dataclasses import dataclass
from typing import Literal

from analyzer.game.actions import Outcome

InfluenceCause = Literal["sector", "fight", "monster", "hunt", "scrap", "other", "correction"]
Arrival = Literal["bought", "hunted", "mine", "sabotage", "inflicted", "received"]


class Event:
    """The base of every event."""


@dataclass(init=False)
class Entered(Event):
    """One step of a flight. `inferred` is a step of a route that the log did not spell out."""

    seat: int
    origin: str
    sector: str
    inferred: bool

    def __init__(self, seat: int, origin: str, sector: str, inferred: bool) -> None:
        self.seat = seat
        self.origin = origin
        self.sector = sector
        self.inferred = inferred


@dataclass
class Pushed(Event):
    seat: int
    origin: str
    sector: str


@dataclass
class MineLaid(Event):
    seat: int
    sector: str


@dataclass
class MineHit(Event):
    """`failure` is false where the bank had no System Failure left to give (E11)."""

    seat: int
    owner: int
    sector: str
    failure: bool


@dataclass
class MineTokensTaken(Event):
    seat: int
    count: int


@dataclass(init=False)
class ControlChanged(Event):
    """Either seat may be NOBODY. `corrected` is a change that a `holds` line made."""

    sector: str
    previous: int
    controller: int
    corrected: bool

    def __init__(self, sector: str, previous: int, controller: int, corrected: bool) -> None:
        self.sector = sector
        self.previous = previous
        self.controller = controller
        self.corrected = corrected


@dataclass
class Fortified(Event):
    seat: int
    sector: str
    amount: int


@dataclass
class DefenceLowered(Event):
    seat: int
    sector: str
    amount: int


@dataclass(init=False)
class InfluenceChanged(Event):
    """`subject` is the sector or the card that the change came from, if any."""

    seat: int
    change: int
    total: int
    cause: InfluenceCause
    subject: str

    def __init__(
        self, seat: int, change: int, total: int, cause: InfluenceCause, subject: str
    ) -> None:
        self.seat = seat
        self.change = change
        self.total = total
        self.cause = cause
        self.subject = subject


@dataclass(init=False)
class MineralTaken(Event):
    seat: int
    sector: str
    from_pool: bool

    def __init__(self, seat: int, sector: str, from_pool: bool) -> None:
        self.seat = seat
        self.sector = sector
        self.from_pool = from_pool


@dataclass(init=False)
class MineralsSpent(Event):
    seat: int
    count: int

    def __init__(self, seat: int, count: int) -> None:
        self.seat = seat
        self.count = count


@dataclass(init=False)
class CardGained(Event):
    """`giver` is the player who caused it, or NOBODY. `inferred` is a forgotten purchase."""

    seat: int
    card: str
    how: Arrival
    sector: str
    giver: int
    inferred: bool

    def __init__(
        self, seat: int, card: str, how: Arrival, sector: str, giver: int, inferred: bool
    ) -> None:
        self.seat = seat
        self.card = card
        self.how = how
        self.sector = sector
        self.giver = giver
        self.inferred = inferred


@dataclass(init=False)
class CardLost(Event):
    seat: int
    card: str
    how: Literal["scrapped", "given", "destroyed"]

    def __init__(
        self, seat: int, card: str, how: Literal["scrapped", "given", "destroyed"]
    ) -> None:
        self.seat = seat
        self.card = card
        self.how = how


@dataclass(init=False)
class Scouted(Event):
    """`surveyed` is System Shell's ability (E8)."""

    seat: int
    sector: str
    surveyed: bool

    def __init__(self, seat: int, sector: str, surveyed: bool) -> None:
        self.seat = seat
        self.sector = sector
        self.surveyed = surveyed


@dataclass
class Hunted(Event):
    seat: int
    sector: str
    card: str


@dataclass
class Fought(Event):
    """`outcome` is the attacker's. With `monster`, Psychokinetic's token did the fighting (E13)."""

    seat: int
    defender: int
    sector: str
    outcome: Outcome
    monster: bool


@dataclass
class Sabotaged(Event):
    seat: int
    victim: int
    card: str
    bank_empty: bool


@dataclass
class Herded(Event):
    seat: int
    origin: str
    sector: str


@dataclass
class Summoned(Event):
    seat: int
    sector: str


@dataclass
class Left(Event):
    seat: int


@dataclass(init=False)
class Warned(Event):
    """The action applied, but our count of the board disagrees with it."""

    code: str
    message: str

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = message


@dataclass
class Irregular(Event):
    """The action broke a rule, and applied because it ends in `!`."""

    code: str
    message: str


@dataclass(init=False)
class TurnEnded(Event):
    """The last event of each turn's last action. `influence` is by seat."""

    turn: int
    influence: tuple[int, ...]

    def __init__(self, turn: int, influence: tuple[int, ...]) -> None:
        self.turn = turn
        self.influence = influence
