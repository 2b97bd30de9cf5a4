"""A game's text before it is parsed, and what the rest of its file settles about its date."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from analyzer.formats.file_dates import (
    DATE_ORDERS,
    date_in,
    date_of,
    is_ambiguous,
    orders_shown,
    settled_order,
    year_first,
)
from analyzer.formats.notation.splitting import GameText
from analyzer.game.log import Log
from analyzer.limits import MB
from analyzer.problems import Fix, Problem, Refusal
from analyzer.words import say

_DATE_LINE: Final = re.compile(
    r"(?i)\n[^\na-z]{0,40}+dat[ea][^\n\w:]{0,9}+:[* ]*+([^\n#]{0,20}?\b[0-9]{1,2}[/-][^\n#]{3,60})"
)
_MOST_HELD: Final = 64 * MB  # of games that wait for a later date to settle theirs


class Unread(NamedTuple):
    """One made from a spreadsheet has the row of each line, and their faults."""

    game: GameText
    rows: Sequence[int] = ()
    problems: Sequence[Problem] = ()
    sheet: str = ""  # the name of a workbook's sheet, unless it is the first
    no_players: Problem | None = None  # what the sheet's layout tells, should the game have none

    def line_at(self, offset: int) -> int:
        before = self.game.text.count("\n", 0, offset)
        return self.rows[before] if self.rows else self.game.first_line + before

    def with_text(self, text: str, *problems: Problem) -> "Unread":
        game = self.game._replace(text=text)
        return self._replace(game=game, problems=[*self.problems, *problems])


def with_dates_settled(games: Iterable[Unread], chosen: str) -> Iterator[Unread]:
    """Writes out dates such as 3/6/2026, so that each game reads alone as it does in its file."""
    shown: set[str] = set()
    held: list[tuple[Unread, tuple[int, int] | None]] = []
    size = 0
    for unread in games:
        found = _DATE_LINE.search(f"\n{unread.game.text}")
        typed = found[1].strip(" .") if found else ""
        shown |= orders_shown([typed])
        span = (found.start(1) - 1, found.end(1) - 1) if found and is_ambiguous(typed) else None
        if not (held or span):
            yield unread
            continue
        held.append((unread, span))
        size += len(unread.game.text) + 500
        if size > _MOST_HELD:
            yield from _settled(held, settled_order(shown, chosen))
            held, size = [], 0
    yield from _settled(held, settled_order(shown, chosen))


def _settled(held: list[tuple[Unread, tuple[int, int] | None]], order: str) -> Iterator[Unread]:
    """With no order, the first such date is left for the notation to ask about."""
    asked = 0
    for unread, span in held:
        if span is None or not (order or asked):
            asked = asked or (unread.line_at(span[0]) if span else 0)
            yield unread
            continue
        text, (start, end) = unread.game.text, span
        if order:
            yield unread.with_text(text[:start] + year_first(text[start:end], order) + text[end:])
        else:
            message = say(
                "This date waits for the answer about the one on line {line}.", line=asked
            )
            waits = Problem("error", unread.line_at(start), "date-waits", message)
            yield unread.with_text(text, waits)


def title_date_offer(log: Log, unread: Unread) -> list[Problem]:
    """Only an offer, since a date is part of the id, and the game may be stored without it."""
    header = log.header
    typed = "" if header.date else date_in(header.title)
    at = unread.game.text.find(typed) if typed else -1
    if at < 0:
        return []
    end = unread.game.text.find("\n", at)
    rest = unread.game.text[at : end if end >= 0 else None].partition("#")[0].rstrip()
    try:
        days = dict.fromkeys(date_of(typed, order) for order in DATE_ORDERS)
    except Refusal:
        return []
    message = say(
        'The title has "{date}", but this game has no `date` line, so it is stored with no date.',
        date=typed,
    )
    fixes = tuple(Fix(rest, f"{rest}\ndate: {day}") for day in days)
    return [Problem("warning", unread.line_at(at), "date-in-title", message, fixes)]
