"""What each column of a score table means."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from analyzer.game.names import sector_name
from analyzer.problems import Refusal
from analyzer.words import either, say, term

# Each kind of column, by the name that a user's option has for it.
KINDS: Final = {
    "ignore": say("Not read"),
    "date": say("The date"),
    "player": say("A player, or several"),
    "score": say("A player's score"),
    "winner": say("The winner's name"),
    "won": say("Whether a player won"),
    "place": say("A player's place"),
    "finisher": say("Who took this place"),
    "loser": say("Who lost"),
    "seat": say("A player's turn: 1 for the first"),
    "seated": say("Players, in turn order"),
    "starter": say("Who started"),
    "number": say("The game's number"),
    "game": say("Which board game it was"),
    "part": say("A part of the score, or the total"),
    "holder": say("Who held a sector"),
    "holds": say("The sectors that a player held"),
    "sectors": say("The special sectors in play"),
    "expansion": say("Whether the expansion was in play"),
    "variant": say("The variant"),
    "duration": say("How long it took"),
    "time": say("The time of day"),
    "ship": say("A player's ship"),
    "title": say("The game's title"),
    "location": say("Where it was played"),
    "note": say("A note"),
    "origin": say("Whether it is a real game or an example"),
}
SEATING: Final = ("player", "seated", "finisher", "loser")  # their cells name who played
PERSONAL: Final = ("score", "place", "won", "seat", "ship", "holds")  # about one of those
NAMED: Final = ("score", "place", "won")  # which may be about the one person in their heading


class Meaning(NamedTuple):
    kind: str  # empty for a column that the user must explain
    of: str = ""  # the player of a `NAMED` kind, or the sector of a `holder`

    def __str__(self) -> str:
        return f"{self.kind}:{self.of}" if self.of else self.kind

    @property
    def words(self) -> str:
        if not self.of:
            return KINDS.get(self.kind) or say("Not clear")
        return {
            "score": say("{player}'s score", player=self.of),
            "place": say("{player}'s place", player=self.of),
            "won": say("Whether {player} won", player=self.of),
            "holder": say("Who held {sector}", sector=term(self.of)),
        }[self.kind]


IGNORE: Final = Meaning("ignore")
UNCLEAR: Final = Meaning("")


def meaning_named(text: str) -> Meaning:
    """Such as `winner`, `score:Iga` or `holder:Wreck Bay`."""
    kind, _, of = (part.strip() for part in text[:300].partition(":"))
    kind = kind.lower()
    if kind == "holder" and (sector := sector_name(of)):
        return Meaning(kind, sector)
    if kind in KINDS and kind != "holder" and (kind in NAMED or not of):
        return Meaning(kind, of)
    known = [*(one for one in KINDS if one != "holder"), "score:NAME", "holder:SECTOR"]
    message = say(
        '"{text}" is not a meaning of a column. Choose {known}.',
        text=text[:40],
        known=either(known),
    )
    raise Refusal("bad-columns", message)


@dataclass(eq=False)
class Column:
    index: int
    label: str  # its letter
    heading: str
    key: str  # what tells it from the others in the next version of the sheet
    examples: tuple[str, ...]
    meaning: Meaning = IGNORE
    options: tuple[Meaning, ...] = ()  # what an unclear one most likely means
    chosen: bool = False  # the user said otherwise than we would have guessed

    @property
    def kind(self) -> str:
        return self.meaning.kind

    @property
    def name(self) -> str:
        return f'{self.label} ("{self.heading[:40]}")' if self.heading else self.label


class Answers(NamedTuple):
    """What a user has said about a table. It holds for any table with all of these columns."""

    keys: tuple[str, ...]
    meanings: Mapping[str, str]  # by a column's key
    dates: str = ""


@dataclass
class Layout:
    row: int  # of the headings, or 0 for lines of plain text
    columns: list[Column]
    turned: bool = False  # the table has a column a game, so its `columns` are the file's rows
    dates: str = ""  # the order of day and month, where that matters
    dates_asked: bool = False  # the table itself does not settle it
    # For each `PERSONAL` column, the column that names its player. None is for all of a row's.
    owners: dict[int, Column | None] = field(default_factory=dict)
    row_a_player: bool = False
    scored: set[int] = field(default_factory=set)  # the columns whose names have scores beside them

    def of_kind(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if column.kind in kinds]

    @property
    def named(self) -> list[Column]:
        return [column for column in self.of_kind(*NAMED) if column.meaning.of]

    @property
    def seating(self) -> list[Column]:
        """Beside losers or runners-up, the winner is named nowhere else."""
        ranked = self.of_kind("finisher", "loser") and not self.of_kind("player", "seated")
        return self.of_kind(*SEATING, "winner") if ranked else self.of_kind(*SEATING)

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(column.key for column in self.columns)

    @property
    def answers(self) -> Answers:
        """An empty column may be a new player's, so it is guessed again once it has cells."""
        told = self.columns if any(one.chosen for one in self.columns) else []
        meanings = {one.key: str(one.meaning) for one in told if one.chosen or one.examples}
        return Answers(self.keys, meanings, self.dates if self.dates_asked else "")

    def cell(self, row: int, column: Column) -> str:
        return f"{letter(row - 1)}{column.label}" if self.turned else f"{column.label}{row}"

    def to_json(self) -> list[dict[str, object]]:
        return [
            {"column": one.label, "heading": one.heading, "meaning": str(one.meaning) or None}
            for one in self.columns
        ]


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
