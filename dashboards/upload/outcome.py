"""A check or an import as a page shows it. It is plain data, so that a job can hand it over."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Final

from flask import flash

from analyzer.formats.containers.decoding import ENCODING_PROBLEMS
from analyzer.service.report import GameReport, Status, summary
from dashboards.upload.marking import marks

# The name that text in the page's own field goes by.
TYPED: Final = "the text"
GAMES_SHOWN: Final = 100
EDITABLE_CHARACTERS: Final = 300_000


def outcome_of(entries: Iterable[GameReport]) -> dict[str, Any]:
    """Counts every game. Of a big batch it shows the first, and the first that need attention."""
    counts: Counter[Status] = Counter()
    shown: Counter[str] = Counter()
    games, fresh, codes = [], set(), set[str]()
    for entry in entries:
        if entry.status == "valid" and (entry.already_stored or entry.id in fresh):
            entry.status = "duplicate"
        elif entry.status == "valid":
            fresh.add(entry.id)
        counts[entry.status] += 1
        codes.update(problem.code for problem in entry.problems)
        kind = "refused" if entry.status == "refused" else "noted" if entry.problems else "plain"
        shown[kind] += 1
        if shown[kind] <= GAMES_SHOWN:
            games.append(_game(entry))
    games.sort(key=lambda game: game["status"] != "refused")
    return {
        "counts": dict(counts),
        "summary": summary(counts),
        "games": games,
        "encoding_in_doubt": not codes.isdisjoint(ENCODING_PROBLEMS),
        "not_shown": counts.total() - len(games),
    }


def _game(entry: GameReport) -> dict[str, Any]:
    shown = marks(entry, entry.file == TYPED)
    return entry.to_json() | {
        "problems": [mark._asdict() for mark in shown],
        "more_problems": len(entry.problems) - len(shown),
        "unit": "row" if entry.rows else "line",
        "typed": entry.file == TYPED,
        "scores": [None if score is None else f"{score:g}" for score in entry.scores],
        "sectors": [one.sector for one in entry.header.sectors] if entry.header else [],
        "source": entry.source if len(entry.source) <= EDITABLE_CHARACTERS else "",
    }


def flash_warnings(entry: GameReport, *codes: str) -> None:
    """For warnings that the game's own page would not show."""
    for problem in entry.problems:
        if problem.code in codes:
            flash(problem.message.replace("`", ""), "warning")
