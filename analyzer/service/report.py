"""The report of a check or an import: one entry for each game, in file order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from analyzer.game.log import Header
from analyzer.problems import Problem
from analyzer.words import joined, say

if TYPE_CHECKING:
    from analyzer.formats.carried_aliases import CarriedAlias
    from analyzer.formats.score_tables.layout import Layout

Status = Literal["stored", "valid", "duplicate", "refused", "skipped"]
# The warnings that offer to replace a stored game.
OFFERS = ("same-date-and-players", "may-correct", "new-comments", "replaced", "play-stored-twice")


@dataclass
class GameReport:
    """What became of one game. `header` is None where not even that could be read."""

    file: str
    status: Status
    id: str | None = None
    problems: list[Problem] = field(default_factory=list)
    line: int | None = None  # where the game starts in its file
    header: Header | None = None
    turns: int = 0
    winners: tuple[int, ...] = ()
    scores: tuple[float | None, ...] = ()
    holds: dict[str, int] = field(default_factory=dict)  # as a result notes them at its end
    already_stored: bool = False
    may_replace: tuple[str, ...] = ()  # stored games that this may be a correction of
    replaced: str | None = None
    remarks: tuple[str, ...] = ()  # its comments and other words that the id leaves out
    source: str = ""  # kept only with problems, to show them in place
    rows: Sequence[int] = ()  # as in `Reading`, like the next three
    table: "Layout | None" = None
    aliases: "tuple[CarriedAlias, ...]" = ()  # those that the store lacks
    file_number: int = 0
    updated: bool = False  # it revises a stored game, and adds none
    corrects: str = ""  # the one of `may_replace` that an update would replace with this row

    @property
    def tally(self) -> str:
        """What it is counted as in a summary."""
        if not self.updated:
            return self.status
        return "updated" if self.status == "stored" else "changed"

    def warn(self, code: str, message: str) -> None:
        self.problems.append(Problem("warning", None, code, message))

    def to_json(self) -> dict[str, Any]:
        header = self.header or Header(())
        return {
            "file": self.file,
            "status": self.status,
            "id": self.id,
            "problems": [problem.to_json() for problem in self.problems],
            "line": self.line,
            "title": header.title,
            "date": header.date and header.date.isoformat(),
            "origin": self.header and header.origin,
            "detail": self.header and header.detail,
            "players": list(header.players),
            "winners": [header.players[seat] for seat in self.winners],
            "turns": self.turns,
            "already_stored": self.already_stored,
            "may_replace": list(self.may_replace),
            "replaced": self.replaced,
            "columns": self.table.to_json() if self.table else [],
            "aliases": [one._asdict() for one in self.aliases],
        }


def summary(counts: Counter[str]) -> str:
    """Such as "3 stored, 1 refused."."""
    words = {
        "stored": say("{count:,} stored", count=counts["stored"]),
        "valid": say("{count:,} valid", count=counts["valid"]),
        "updated": say("{count:,} updated", count=counts["updated"]),
        "changed": say("{count:,} changed since stored", count=counts["changed"]),
        "duplicate": say("{count:,} already stored", count=counts["duplicate"]),
        "skipped": say("{count:,} skipped", count=counts["skipped"]),
        "refused": say("{count:,} refused", count=counts["refused"]),
    }
    parts = [text for status, text in words.items() if counts[status]]
    return say("{counts}.", counts=joined(parts, ", ")) if parts else say("No game was found.")
