"""The story, line by line: each action, with its warnings and the log's comments in place."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from analyzer.game.actions import HIDDEN_VERBS, SHEET_VERBS
from analyzer.game.cards.secrecy import EVERYTHING, event_seen_by
from analyzer.game.events import InfluenceChanged, Irregular, Warned
from analyzer.game.log import Turn
from analyzer.game.replay import Replay, Step
from analyzer.game.story.narrator import Narrator
from analyzer.words import say

Kind = Literal["action", "hidden", "sheet", "comment", "warning", "correction", "irregular"]

# What stands before a line that remarks on an action.
REMARKS: Final[dict[str, str]] = {
    "warning": say("Warning:"),
    "correction": say("Correction:"),
    "irregular": say("Irregular:"),
}
_CORRECTIONS: Final = ("score-corrected", "control-corrected")


class Line(NamedTuple):
    """`step` is how many of the log's actions have been applied once this line is told.

    The kind `hidden` is an action that only a full log records.
    """

    step: int
    turn: int
    seat: int
    kind: Kind
    text: str
    changes: tuple[InfluenceChanged, ...] = ()

    def to_json(self) -> dict[str, object]:
        return {"step": self.step, "turn": self.turn, "kind": self.kind, "text": self.text}


def tell(game: Replay, viewer: int = EVERYTHING) -> Iterator[Line]:
    """The story of all that was applied, as one seat or the table knew it, or with everything."""
    header, turns = game.log.header, game.log.turns
    narrator = Narrator(header.players)
    # A comment in a full log may give a hand away, and nothing says whose.
    commented = header.detail != "full" or viewer == EVERYTHING
    if commented:
        yield from _comments(turns[0], 0, 0, 0)
    current = done = 0
    for step in game.steps():
        turn = turns[step.turn]
        if step.turn != current:
            current, done = step.turn, 0
            if commented:
                yield from _comments(turn, current, 0, step.number)
        done += 1
        yield from lines_of(step, viewer, narrator)
        if commented and turn.comments:
            yield from _comments(turn, current, done, step.number)


def _comments(turn: Turn, number: int, done: int, step: int) -> Iterator[Line]:
    for after, text in turn.comments:
        if min(after, len(turn.actions)) == done:
            yield Line(step, number, turn.seat, "comment", text)


def lines_of(step: Step, viewer: int, narrator: Narrator) -> Iterator[Line]:
    events = [event_seen_by(one, viewer) for one in step.events]
    verb, place = step.action.verb, (step.number, step.turn, step.seat)
    changes = tuple([event for event in events if isinstance(event, InfluenceChanged)])
    kind: Kind = "sheet" if verb in SHEET_VERBS else "hidden" if verb in HIDDEN_VERBS else "action"
    yield Line(*place, kind, narrator.tell(step.seat, step.action, events), changes)
    for event in events:
        if isinstance(event, Warned):
            kind = "correction" if event.code in _CORRECTIONS else "warning"
            yield Line(*place, kind, event.message)
        elif isinstance(event, Irregular):
            text = say("{breach} The table played it all the same.", breach=event.message)
            yield Line(*place, "irregular", text)
