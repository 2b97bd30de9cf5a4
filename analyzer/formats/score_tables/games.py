"""Reads one game from its rows, through the table's layout."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from typing import Final, TypeVar, cast

from analyzer.formats.file_dates import date_of
from analyzer.formats.notation.header_syntax import read_sectors
from analyzer.formats.notation.naming import sector_of
from analyzer.formats.notation.times import read_minutes, read_time, time_in
from analyzer.formats.notation.vocabulary import CHOICES, NOBODY_WORDS, NOTHING_WORDS
from analyzer.formats.results import EXPANSION_TAG, Entrant, Holding, in_turn_order, result_log
from analyzer.formats.score_tables.grouping import Game, cell_of
from analyzer.formats.score_tables.headings import read_heading, summary_of
from analyzer.formats.score_tables.layout import Layout
from analyzer.formats.score_tables.people import BadCell, Cell, People, filled
from analyzer.formats.score_tables.sample import HIGHEST_LIKELY
from analyzer.formats.score_tables.values import (
    LEAP_YEAR,
    flag_of,
    mentions,
    number_of,
    place_of,
    with_year,
)
from analyzer.formats.spreadsheets.cells import UNCALCULATED, Row, lacks_value
from analyzer.game.log import MIN_PLAYERS, Header, Log, Origin, Variant
from analyzer.game.names import fold
from analyzer.problems import Problem, Refusal
from analyzer.words import either, say

T = TypeVar("T")

_IN_HOURS: Final = re.compile(r"\b(?:h|hrs?|hours|godz|godziny)\b")
_PAD_ROWS: Final = {"time": "duration", "clock": "time"}  # topics that go by another name as kinds
_NO_PARTS: Final = ("date", "time", "clock", "duration", "winner", "place", "note", "seat", "other")


class TableGame:
    """`read` raises `BadCell`."""

    def __init__(self, layout: Layout, game: Game) -> None:
        self._layout, self._game, self._rows = layout, game, game.rows
        self._label = next(iter(layout.of_kind("part")), None)
        self.warnings: list[Problem] = []

    def read(self) -> Log:
        self._check_values()
        people = People(self._layout, [self._total()] if self._label else self._rows)
        if len(people.entrants) < MIN_PLAYERS:
            message = say("This game has fewer than two players. Add the others, or delete it.")
            raise BadCell(None, "player-count", message)
        self._note_winners(people)
        self._note_order(people)
        self._doubt_zeros(people.entrants)
        for one in people.entrants:
            if (one.score or 0) > HIGHEST_LIKELY:
                message = say(
                    "{player} has a score of {score:g}, far more than it takes to win. "
                    "Is it a slip?",
                    player=one.name,
                    score=one.score or 0,
                )
                self._warn("unlikely-score", message)
        return result_log(self._about(), people.entrants, self._holdings(people))

    def _warn(self, code: str, message: str) -> None:
        self.warnings.append(Problem("warning", self._rows[0][0], code, message))

    def _check_values(self) -> None:
        read = [one for one in self._layout.columns if one.kind not in ("ignore", "note")]
        for cell in filled(self._rows, read):
            if cell.text == UNCALCULATED:
                message = say(
                    "Its formula was saved without a result. Open the file in a spreadsheet "
                    "program and save it again, or type the value in."
                )
                raise BadCell(cell, "cell-without-value", message)
            if lacks_value(cell.text):
                raise BadCell(cell, "cell-without-value", say("Type the value in its place."))

    def _cells(self, kind: str) -> Iterator[Cell]:
        """In a score pad, a row may do what a column does in other tables."""
        yield from filled(self._rows, self._layout.of_kind(kind))
        for row in self._rows if self._label else ():
            topic = self._topic(row)
            if topic in _NO_PARTS and _PAD_ROWS.get(topic, topic) == kind:
                yield from filled([row], self._layout.named)

    def _topic(self, row: Row) -> str:
        return read_heading(cell_of(row, self._label)).topic if self._label else ""

    def _total(self) -> Row:
        """A pad's row of totals, or else the sums of its parts."""
        assert self._label
        kinds = [summary_of(cell_of(row, self._label)) for row in self._rows]
        parts = [
            row
            for row, kind in zip(self._rows, kinds, strict=True)
            if not kind and self._topic(row) not in _NO_PARTS
        ]
        sums: dict[int, float] = {}
        for cell in filled(parts, self._layout.named):
            if number_of(cell.text) is None and "total" not in kinds:
                raise BadCell(
                    cell, "bad-score", say("That is not a number, so it cannot be added up.")
                )
            sums[cell.column.index] = sums.get(cell.column.index, 0) + (number_of(cell.text) or 0)
        if "total" not in kinds:
            for row in self._rows:
                if self._topic(row) == "other":
                    message = say(
                        'The row "{label}" is not added to the scores. If it should be, add a row '
                        "of totals.",
                        label=cell_of(row, self._label)[:40],
                    )
                    self._warn("part-not-added", message)
            width = max(sums, default=0) + 1
            return self._rows[0][0], [f"{sums[at]:g}" if at in sums else "" for at in range(width)]
        total = self._rows[kinds.index("total")]
        for column in self._layout.named:
            noted, added = number_of(cell_of(total, column)), sums.get(column.index)
            if added and not cell_of(total, column):
                raise BadCell(
                    Cell(total[0], column, ""), "bad-score", say("Add this player's total.")
                )
            if None not in (noted, added) and noted != added:
                message = say(
                    "{player}'s parts add up to {added:g}, and the total says {total:g}. The "
                    "total stands.",
                    player=column.meaning.of,
                    added=added or 0,
                    total=noted or 0,
                )
                self._warn("total-differs", message)
        return total

    def _value(self, kind: str, read: Callable[[Cell], T]) -> T | None:
        """What a game's rows say of it, in one row or alike in all."""
        found = None
        for cell in self._cells(kind):
            try:
                value = read(cell)
            except Refusal as refusal:
                raise BadCell(cell, refusal.code, refusal.message) from refusal
            if found is not None and value is not None and value != found:
                message = say("An earlier row of this game says otherwise. Make them agree.")
                raise BadCell(cell, "rows-disagree", message)
            found = found if value is None else value
        return found

    def _note_winners(self, people: People) -> None:
        layout, entrants = self._layout, people.entrants
        for cell in self._cells("place") if self._label else ():
            people.find(cell, cell.column.meaning.of).rank = place_of(cell.text) or 0
        cells = [one for one in self._cells("winner") if one.column not in layout.seating]
        if layout.row_a_player:
            self._value(
                "winner",
                lambda cell: (
                    None if flag_of(cell.text) is not None else frozenset(people.winners_in(cell))
                ),
            )
        people.check_marks([one for one in cells if flag_of(one.text) is None])
        for cell in cells:
            mark = flag_of(cell.text) if cell.column.meaning.of or layout.row_a_player else None
            if mark is None:
                people.note_winner(cell, self._rows)
            elif mark:
                marked = (
                    [people.find(cell, cell.column.meaning.of)]
                    if self._label
                    else people.by_row[cell.row]
                )
                marked[0].won = True
        scores = [one.score for one in entrants if one.score is not None]
        if len(scores) == len(entrants):
            # Where the scores tell the winner, a game is the same with that column or without.
            if all(one.won == (one.score == max(scores)) for one in entrants):
                for one in entrants:
                    one.won = False
        elif not any(one.won or one.rank for one in entrants):
            message = say("This game has neither a winner nor a score for every player. Add one.")
            raise BadCell(None, "no-result", message)

    def _doubt_zeros(self, entrants: list[Entrant]) -> None:
        """Some tables have a 0 where others leave the cell empty."""
        listed = len({one.meaning.of for one in self._layout.named})
        zeros = [one.name for one in entrants if one.score == 0]
        if zeros and not self._label and len(entrants) == listed > MIN_PLAYERS:
            message = say(
                "{player} counts as playing, with a score of 0. For someone who was not there, "
                "leave the cell empty.",
                player=zeros[0],
            )
            self._warn("zero-score", message)

    def _note_order(self, people: People) -> None:
        def starter(cell: Cell) -> Entrant | None:
            mark = flag_of(cell.text) if self._layout.row_a_player else None
            if mark is None:
                return people.find(cell, cell.text)
            return people.by_row[cell.row][0] if mark else None

        entrants = people.entrants
        for cell in self._cells("seat") if self._label else ():
            people.find(cell, cell.column.meaning.of).seat = place_of(cell.text) or 0
        seated = any(one.seat for one in entrants)
        if (first := self._value("starter", starter)) and not first.seat:
            first.seat = 1
        if seated and in_turn_order(entrants) is None:
            message = say(
                "The seats are not the numbers from 1 to {count}, so the turn order "
                "is left unknown.",
                count=len(entrants),
            )
            self._warn("seats-unclear", message)

    def _holdings(self, people: People) -> list[Holding]:
        held: dict[tuple[str, int], Entrant | None] = {}

        def hold(cell: Cell, sector: str, holder: Entrant | None) -> None:
            key = (
                sector,
                read_heading(cell.column.heading).number if cell.column.kind == "holder" else 0,
            )
            if holder and held.get(key) not in (None, holder):
                message = say("Only one player can hold a sector. Keep one.")
                raise BadCell(cell, "bad-holds", message)
            held[key] = held.get(key) or holder

        for cell in self._cells("holder"):
            mark = flag_of(cell.text) if self._layout.row_a_player else None
            if mark or fold(cell.text) in NOBODY_WORDS or mark is False:
                hold(cell, cell.column.meaning.of, people.by_row[cell.row][0] if mark else None)
            elif cell.text != "?":
                hold(cell, cell.column.meaning.of, people.find(cell, cell.text))
        for cell, entrant in people.holdings:
            for one in mentions(cell.text, several=True, scored=False):
                try:
                    if fold(one.name) not in NOTHING_WORDS:
                        hold(cell, sector_of(one.name), entrant)
                except Refusal as refusal:
                    raise BadCell(cell, refusal.code, refusal.message) from refusal
        return [Holding(sector, holder, round) for (sector, round), holder in held.items()]

    def _about(self) -> Header:
        order, above = self._layout.dates, self._game.dated_by[1]
        day = self._value("date", lambda cell: _date(cell, order))
        if day is None and above:
            day = date_of(above, order)
        elif day is None and self._layout.row and self._layout.of_kind("date"):
            self._warn("no-date", say("This game's date is empty, so it is stored with none."))
        header = Header(
            (),
            date=day,
            time=self._value("time", lambda cell: read_time(cell.text))
            or next(filter(None, (time_in(cell.text) for cell in self._cells("date"))), None),
            minutes=self._value("duration", _minutes),
            sectors=self._value("sectors", lambda cell: read_sectors(cell.text)) or (),
            variant=cast(Variant, self._value("variant", _choice) or "standard"),
            origin=cast(Origin, self._value("origin", _choice) or "played"),
            title=next((cell.text for cell in self._cells("title")), ""),
            place=next((cell.text for cell in self._cells("location")), ""),
            notes=tuple(dict.fromkeys(cell.text for cell in self._cells("note"))),
        )
        expanded = any(
            flag_of(cell.text) is not False and fold(cell.text) not in NOTHING_WORDS
            for cell in self._cells("expansion")
        )
        return replace(header, tags=(EXPANSION_TAG,)) if expanded else header


def _date(cell: Cell, order: str) -> date:
    if with_year(cell.text, LEAP_YEAR):
        message = say("This date has no year. Add it, or put the year in a title above the games.")
        raise Refusal("no-year", message)
    return date_of(cell.text, order)


def _minutes(cell: Cell) -> int | None:
    if number_of(cell.text) == 0:
        return None
    in_hours = _IN_HOURS.search(fold(cell.column.heading)) and number_of(cell.text) is not None
    return read_minutes(f"{cell.text} h" if in_hours else cell.text.removesuffix(".0"))


def _choice(cell: Cell) -> str:
    choices, word = CHOICES[cell.column.kind], fold(cell.text)
    if cell.column.kind == "variant":
        hunt = (
            flag_of(word)
            if "hunt" in fold(cell.column.heading) or "lowy" in fold(cell.column.heading)
            else None
        )
        word = (
            "great hunt"
            if hunt
            else "standard"
            if hunt is False or word in ("base", "normal", "basic")
            else word
        )
    if word not in choices:
        known = either(list(dict.fromkeys(choices.values())))
        raise Refusal(f"bad-{cell.column.kind}", say("Write {choices}.", choices=known))
    return choices[word]
