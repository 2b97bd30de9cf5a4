"""What the game waits for. It is data, so a game can be stopped, copied and resumed anywhere."""

from typing import Final

from analyzer.game.actions import NOBODY
from analyzer.game.cards.effects import Clause

# A player decides these.
TURN: Final = "turn"
CHOOSE: Final = "choose"
DISCARD: Final = "discard"
SCRAP: Final = "scrap"
SCRAP_DISCARDED: Final = "scrap from discard"
COPY: Final = "copy"
SCOUT: Final = "scout"
MOVE: Final = "move"
JUMP: Final = "jump"
INFLICT: Final = "inflict"
LAY_MINE: Final = "lay mine"
TARGET: Final = "psychokinetic"
DIRECT: Final = "direct"  # what the targeted token does
COMMIT: Final = "commit"
GIVE: Final = "give"  # E11

# Chance or a rule settles these.
DEAL: Final = "deal"
DRAW: Final = "draw"
REVEAL: Final = "reveal"
FIND: Final = "find"
PREY: Final = "prey"  # the card that a hunt wins
VERDICT: Final = "verdict"
GAIN: Final = "influence"
LOSE: Final = "lose"
MINERAL: Final = "mineral"  # by our guess at the ability of Mines
MINERALS: Final = "minerals"
INFLICT_ALL: Final = "inflict all"  # one for each rival, whose seat is the amount
RAISE_DEFENCE: Final = "raise defence"
LOWER_DEFENCE: Final = "lower defence"

# These take no action, and are never left pending.
CLAUSE: Final = "clause"
CRYPTO: Final = "crypto"
MANEUVERS: Final = "maneuvers"
DISCOUNT: Final = "discount"
BUY_ON_TOP: Final = "next buy on top"
FORTRESS_TOKENS: Final = "fortress tokens"

# Nothing is due.
TURN_OVER: Final = "turn over"
GAME_OVER: Final = "game over"


class Pending:
    """Never changed once made, so copies of a game share it.

    `seat` is whose it is, and `decided` whether that player has the choice. `amount` counts cards,
    steps or tokens, or is the index of a Hunt token in `sector`.
    """

    def __init__(
        self,
        kind: str,
        seat: int,
        decided: bool,
        amount: int = 0,
        sector: int = 0,
        card: str = "",
        clause: Clause | None = None,
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.decided = decided
        self.amount = amount
        self.sector = sector
        self.card = card
        self.clause = clause

    def less(self, count: int) -> "Pending":
        """What is left of it after that many."""
        return Pending(self.kind, self.seat, self.decided, self.amount - count, self.sector)


def decision(kind: str, seat: int, amount: int = 1, sector: int = 0) -> Pending:
    return Pending(kind, seat, True, amount, sector)


def due(kind: str, seat: int, amount: int = 1, sector: int = 0) -> Pending:
    return Pending(kind, seat, False, amount, sector)


BETWEEN_TURNS: Final = due(TURN_OVER, NOBODY)
ENDED: Final = due(GAME_OVER, NOBODY)
