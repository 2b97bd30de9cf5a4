"""How one seat came out of a game."""

from analyzer.game.actions import NOBODY
from analyzer.game.result import Result


def share_of(result: Result, seat: int) -> float:
    return 1 / len(result.winners) if seat in result.winners else 0.0


def lead_of(result: Result, seat: int) -> float | None:
    """A player's influence minus the best rival's, if every score is known."""
    scores = [score for score in result.scores if score is not None]
    if seat == NOBODY or len(scores) < len(result.scores):
        return None
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :])
