"""A check or an import as a page shows it. It is plain data, so that a job can hand it over."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final

from flask import flash

from analyzer.formats.carried_aliases import CarriedAlias
from analyzer.formats.containers.decoding import ENCODING_PROBLEMS
from analyzer.game.actions import NOBODY
from analyzer.service.report import GameReport, summary
from analyzer.words import date_words, number, say, term
from dashboards.upload.form import TABLES_SHOWN, shown_table
from dashboards.upload.marking import marks
from dashboards.web.language import current_language

# The name that text in the page's own field goes by.
TYPED: Final = "the text"
GAMES_SHOWN: Final = 100
_OLD_ROWS_SHOWN: Final = 3
EDITABLE_CHARACTERS: Final = 300_000


def outcome_of(entries: Iterable[GameReport]) -> dict[str, Any]:
    """Counts every game. Of a big batch it shows the first, and the first that need attention."""
    counts: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    games, fresh, codes = [], set(), set[str]()
    tables: dict[tuple[str, ...], dict[str, Any]] = {}
    aliases, corrections, dates = dict[CarriedAlias, None](), 0, None
    for entry in entries:
        if entry.status == "valid" and (entry.already_stored or entry.id in fresh):
            entry.status = "duplicate"
        elif entry.status == "valid":
            fresh.add(entry.id)
        counts[entry.tally] += 1
        codes.update(problem.code for problem in entry.problems)
        aliases.update(dict.fromkeys(entry.aliases))
        corrections += bool(entry.corrects and entry.may_replace)
        if table := entry.table:
            dates = table.dates if table.dates_asked else dates
            if table.row and table.keys not in tables and len(tables) < TABLES_SHOWN:
                tables[table.keys] = shown_table("" if entry.file == TYPED else entry.file, table)
        kind: str = entry.status if entry.status in ("refused", "skipped") else "noted"
        kind = kind if entry.problems else entry.tally
        shown[kind] += 1
        # A table that is sent again is shown by what is new in it.
        if shown[kind] <= (_OLD_ROWS_SHOWN if entry.table and kind == "duplicate" else GAMES_SHOWN):
            games.append(_game(entry))
    games.sort(
        key=lambda game: (
            game["status"] != "refused",
            game["in_table"] and game["status"] == "duplicate" and not game["problems"],
        )
    )
    return {
        "counts": dict(counts),
        "summary": summary(counts),
        "games": games,
        "not_shown": counts.total() - len(games),
        "encoding_in_doubt": not codes.isdisjoint(ENCODING_PROBLEMS),
        "dates_asked": dates is not None or "date-waits" in codes,
        "dates": dates,
        "tables": list(tables.values()),
        "corrections": corrections,
        "aliases": [one._asdict() for one in aliases],
    }


def _game(entry: GameReport) -> dict[str, Any]:
    typed = entry.file == TYPED
    shown = marks(entry, typed)
    return entry.to_json() | {
        "problems": [mark._asdict() for mark in shown],
        "more_problems": len(entry.problems) - len(shown),
        "unit": "row" if entry.rows and (not entry.table or entry.table.row) else "line",
        "typed": typed,
        "day": date_words(entry.header.date) if entry.header and entry.header.date else None,
        "in_table": entry.table is not None,
        "row": entry.rows[0] if entry.table and not entry.table.turned else None,
        "tally": entry.tally,
        "corrects": entry.corrects,
        "facts": list(_facts(entry)),
        "scores": [None if score is None else number(score, 2) for score in entry.scores],
        "ranks": entry.header.ranks if entry.header else (),
        "sectors": [term(one.sector) for one in entry.header.sectors] if entry.header else [],
        "source": entry.source if len(entry.source) <= EDITABLE_CHARACTERS else "",
    }


def _facts(entry: GameReport) -> Iterator[str]:
    """What else was read of a result, so that a column's meaning shows in it."""
    header = entry.header
    if not header or header.detail != "result":
        return
    if header.time:
        yield f"{header.time:%H:%M}"
    if header.minutes:
        yield say("{minutes} min", minutes=header.minutes)
    if header.order_known:
        yield say("{player} started", player=header.players[0])
    for sector, seat in entry.holds.items():
        holder = say("nobody") if seat == NOBODY else header.players[seat]
        yield say("{sector}: {holder}", sector=term(sector), holder=holder)


def flash_warnings(entry: GameReport, *codes: str) -> None:
    """For warnings that the game's own page would not show."""
    for problem in entry.problems:
        if problem.code in codes:
            flash(current_language().render(problem.message).replace("`", ""), "warning")
