"""A game in progress, which takes one action at a time."""

from analyzer.game.actions import Action
from analyzer.game.board import Board
from analyzer.game.rules.apply import apply_public


class Engine:
    """The board layer alone. The card layer extends it, and calls it for whatever is public."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def begin_turn(self, seat: int) -> None:
        self.board.begin_turn(seat)

    def apply(self, action: Action) -> None:
        """Applies an action, or raises `Refusal` with nothing changed."""
        apply_public(self.board, action)

    def end_turn(self) -> None:
        """Closes a turn or the set-up, or raises `Refusal` if something is still due in it."""
        self.board.end_turn()
