"""What an experiment found, as far as a sector's answer needs it."""

from typing import Final

from msgspec import Struct

# An interval no wider than this on each side settles a comparison, even if it holds 0.
SETTLED: Final = 0.04


class Change(Struct, frozen=True):
    """A difference between two arms' win shares, with its 95% interval."""

    estimate: float
    low: float
    high: float

    @property
    def settled(self) -> bool:
        return self.low > 0 or self.high < 0 or self.high - self.low <= 2 * SETTLED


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
