"""What a reader gives for each game in a file, and the refusals that all readers share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, Protocol

from analyzer.formats.carried_aliases import CarriedAlias
from analyzer.formats.score_tables.layout import Layout
from analyzer.game.log import Log
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal
from analyzer.words import say

USUAL_LIMITS: Final = Limits()
PIECE_SIZE: Final = 128 * 1024

_LIMITS: Final = {
    "line_characters": ("line-too-long", say("characters in a line or a cell")),
    "name_characters": ("name-too-long", say("characters in a name")),
    "game_actions": ("too-many-actions", say("actions in a game")),
    "nesting": ("nested-too-deep", say("levels of nesting")),
    "unpacked_mb": ("too-large-unpacked", say("MB, unpacked")),
    "archive_files": ("too-many-files", say("files in an archive")),
}


@dataclass
class Reading:
    """One game of a file. `log` is None if it was refused or skipped, and `problems` says why."""

    file: str
    log: Log | None
    problems: list[Problem] = field(default_factory=list)
    source: str = ""  # this game's own text, and nothing else of the file
    skipped: bool = False  # an app's play with no usable result, or a table's row that is no game
    packs: tuple[Pack, ...] = ()  # the pack that the game names, if the file carries it
    line: int | None = None  # where `source` starts in its file, if that is a text
    rows: Sequence[int] = ()  # for a spreadsheet, the row that each line of `source` came from
    table: Layout | None = None  # of the score table that it stands in
    play_refs: tuple[str, ...] = ()  # the ids that an app has had for this play
    aliases: tuple[CarriedAlias, ...] = ()
    file_number: int = 0  # tells two files of one name apart


def refused(file: str, refusal: Refusal, line: int | None = None) -> Reading:
    return Reading(file, None, [refusal.at(line)])


def past_limit(what: str, limit: str, limits: Limits) -> Refusal:
    """`limit` is a field of `Limits`, and `what` the subject of the sentence."""
    code, unit = _LIMITS[limit]
    message = say(
        "{what} is past the limit of {most:,} {unit}. "
        "Make it smaller, or raise the setting {setting}.",
        what=what,
        most=getattr(limits, limit),
        unit=unit,
        setting=Limits.setting(limit),
    )
    return Refusal(code, message)


class Piece(Protocol):
    """Whole games, cut from a file but not yet parsed. It can be sent to another process."""

    @property
    def size(self) -> int:
        """About how many bytes of input it stands for."""

    def read(self) -> Iterator[Reading]: ...


@dataclass
class Answered:
    """A piece whose readings are known already."""

    readings: list[Reading]
    size: int = 1

    def read(self) -> Iterator[Reading]:
        # Copies, since whoever reads may add to them, and a piece can be read twice.
        return (replace(one, problems=list(one.problems)) for one in self.readings)
