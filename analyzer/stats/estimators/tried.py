"""What an experiment found, as far as a sector's answer needs it."""

from msgspec import Struct


class Change(Struct, frozen=True):
    """A difference between two arms' win shares, with its 95% interval."""

    estimate: float
    low: float
    high: float


class Tried(Struct, frozen=True):
    """Bots played on with the holder's sector kept, lost, and lost but paid for in tokens."""

    id: str
    games: int
    round: int
    players: str
    pack: str
    bots: list[str]
    kept: float
    lost: float
    paid: float
    over_lost: Change
    over_paid: Change
