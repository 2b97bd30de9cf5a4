"""A game that is being recorded: its set-up, and each change made to its turns since."""

from typing import Any, Final

import msgspec

from analyzer.game.actions import NOBODY, Action
from analyzer.game.log import Comment, Header, Log, Turn
from analyzer.words.message import Message, from_wire, to_wire

FORMAT: Final = 1


class Revision(msgspec.Struct, frozen=True):
    """All that one turn holds from now on. A number past the last turn starts the next."""

    turn: int
    actions: tuple[Action, ...] = ()
    comments: tuple[Comment, ...] = ()


class Edit(msgspec.Struct, frozen=True):
    """What one tap changed, and so what one undo takes back.

    A `label` that is not notation is kept in `wording` too, where it can still be translated.
    """

    label: str
    revisions: tuple[Revision, ...]
    wording: list[Any] | None = None

    @classmethod
    def called(cls, label: Message, *revisions: Revision) -> "Edit":
        return cls(str(label), revisions, to_wire(label))

    @property
    def words(self) -> str:
        said: str = from_wire(self.wording or self.label)
        return said


class Draft(msgspec.Struct):
    """`taps` holds the id of every tap taken, so that one sent again changes nothing."""

    id: str
    by: str
    changed: float
    header: Header
    edits: list[Edit] = []
    undone: list[Edit] = []
    taps: list[str] = []
    revision: int = 0
    format: int = FORMAT

    def log(self) -> Log:
        """The game as tapped. Its last turn is the one in play, and may be empty."""
        turns = [Turn(NOBODY, []), Turn(0, [])]
        for edit in self.edits:
            for revision in edit.revisions:
                seat = self.seat_of(revision.turn)
                turn = Turn(seat, list(revision.actions), list(revision.comments))
                turns[revision.turn : revision.turn + 1] = [turn]
        return Log(self.header, turns)

    def seat_of(self, turn: int) -> int:
        return (turn - 1) % len(self.header.players) if turn else NOBODY
