"""A game as it was recorded: its header, and its actions turn by turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date as Date
from datetime import time as Time
from typing import Final, Literal, NamedTuple

from analyzer.game.actions import HIDDEN_VERBS, NOBODY, PASS, SHEET_VERBS, Action

Origin = Literal["played", "example", "simulated", "practice"]
Detail = Literal["result", "table", "full"]
Ending = Literal["influence", "tortuga", "early"]
Variant = Literal["standard", "great hunt"]

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 5
MAX_MINUTES: Final = 24 * 60


class Placement(NamedTuple):
    """A special sector and its place: `T1`, `T1-T2` (clockwise, so `T6-T1`), or not noted."""

    sector: str
    place: str = ""


class RingSector(NamedTuple):
    sector: str
    kind: Literal["", "trade", "turret"] = ""


class PackRef(NamedTuple):
    """A rules pack by name and, if noted, by its hash or the start of it."""

    name: str
    hash: str = ""


@dataclass(frozen=True)
class Header:
    players: tuple[str, ...]
    sectors: tuple[Placement, ...] = ()
    ring: tuple[RingSector, ...] = ()  # empty for the default, T1 to T6
    variant: Variant = "standard"
    order_known: bool = True
    date: Date | None = None
    winners: tuple[int, ...] = ()  # seats, only where a `winner` line names them
    ended: Ending | None = None
    origin: Origin = "played"
    detail: Detail = "table"
    pack: PackRef | None = None
    ref: str = ""
    title: str = ""
    place: str = ""
    ships: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()  # by seat, in a simulated game
    seed: int | None = None  # of a simulated game
    ranks: tuple[int, ...] = ()  # a result's places by seat, if noted: 1, 2, 2, 4
    minutes: int | None = None  # how long it took
    time: Time | None = None  # when it began, by the table's clock


class Comment(NamedTuple):
    after: int  # how many of the turn's actions come before it
    text: str


@dataclass
class Turn:
    seat: int
    actions: list[Action]
    comments: list[Comment] = field(default_factory=list)
    # Where each action stood in its file. Empty for a log that came from none.
    lines: list[int] = field(default_factory=list, compare=False, repr=False)

    def line(self, index: int) -> int | None:
        return self.lines[index] if index < len(self.lines) else None


@dataclass
class Log:
    """`turns[0]` is the set-up, which is nobody's, so that `turns[n]` is turn n.

    Every later turn has at least one action, and the seats go round without a gap. `end`, if it
    was recorded, is the very last action. A result has only the set-up, which holds its sheets.
    """

    header: Header
    turns: list[Turn] = field(default_factory=lambda: [Turn(NOBODY, [])])
    # The lines of the header's keys (`players`, `sectors`, ...) and, as `last`, the log's last.
    lines: dict[str, int] = field(default_factory=dict, compare=False, repr=False)

    @property
    def turn_count(self) -> int:
        return len(self.turns) - 1

    @property
    def action_count(self) -> int:
        return sum(len(turn.actions) for turn in self.turns)

    def actions(self) -> Iterator[Action]:
        for turn in self.turns:
            yield from turn.actions

    def as_table(self) -> "Log":
        """The same game as the table saw it: without the hidden actions."""
        if self.header.detail == "result":
            return self
        turns = [_public_part(turn) for turn in self.turns]
        return Log(replace(self.header, detail="table"), turns)


def round_of(turn: int, players: int) -> int:
    """The round that a turn lies in. The set-up is round 0."""
    return (turn + players - 1) // players


def _public_part(turn: Turn) -> Turn:
    actions = [action for action in turn.actions if action.verb not in HIDDEN_VERBS]
    idle = turn.seat != NOBODY and (not actions or actions[0].verb in SHEET_VERBS)
    comments = [
        Comment(idle + sum(action.verb not in HIDDEN_VERBS for action in turn.actions[:at]), text)
        for at, text in turn.comments
    ]
    return Turn(turn.seat, [PASS, *actions] if idle else actions, comments)
