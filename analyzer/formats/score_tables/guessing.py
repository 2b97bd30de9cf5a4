"""Describes a table from its headings and its first rows. What could be read two ways is asked."""

import re
from collections.abc import Mapping
from typing import Final

from analyzer.formats.score_tables.finding import Found
from analyzer.formats.score_tables.layout import (
    IGNORE,
    Column,
    Layout,
    Meaning,
)
from analyzer.formats.score_tables.named_columns import read_as_names
from analyzer.formats.score_tables.sample import WINNING_SCORE, Sample
from analyzer.formats.score_tables.values import (
    LEAP_YEAR,
    flag_of,
    hour_of,
    mentions,
    mostly,
    number_of,
    with_year,
)
from analyzer.game.names import WRECK_BAY, fold

_OTHERS: Final = re.compile("opponent|others|przeciwni|pozostali")
# The kind of a column with this topic: by the usual shape of its cells, or else by `""`.
_BY_SHAPE: Final = {
    "time": {"date": "date", "": "duration"},
    "clock": {
        "date": "date",
        "text": "starter",
        "flag": "starter",
        "number": "starter",
        "": "time",
    },
    "player": {"number": "ignore", "": "player"},
    "score": {"flag": "won", "text": "winner", "": "score"},
    "total": {"": "score"},
    "place": {"text": "location", "": "place"},
    "seat": {"text": "seated", "scored": "seated", "": "seat"},
    "number": {"date": "date", "": "number"},
    "sectors": {"number": "ignore", "": "sectors"},
    "holds": {"number": "ignore", "": "holds"},
    "standing": {"": "ignore"},
    "other": {"": "ignore"},
    "tally": {"": "ignore"},
}


def guessed_layout(table: Found, given: Mapping[int, Meaning]) -> Layout:
    """`given` are the meanings that the user has named, by column. The rest is guessed to fit."""
    return _Guess(table, given).layout


def is_tortuga(game: str) -> bool:
    name = fold(game[:200])
    return bool(re.search("tortug|2199|wreck bay|zatoka wrakow", name)) and "1667" not in name


class _Guess(Sample):
    def __init__(self, table: Found, given: Mapping[int, Meaning]) -> None:
        super().__init__(table)
        unknown = [column for column in self._main_columns() if not self._by_heading(column)]
        self._packed_scores()
        if len(self.layout.seating) > 1 and len(marks := self.layout.of_kind("won")) == 1:
            marks[0].meaning = Meaning("winner")  # a 1 for `Player 1`
        if self.layout.of_kind("winner") and len(lone := self.layout.seating) == 1:
            lone[0].meaning = Meaning("loser") if _OTHERS.match(lone[0].key) else lone[0].meaning
        self._overrule(given)
        unknown = [one for one in unknown if one.index not in given and one.kind != "player"]
        if self.layout.seating:
            self._beside_players(unknown)
        else:
            read_as_names(self, unknown)
        self._the_rest([column for column in unknown if column.meaning == IGNORE])
        self._overrule(given)

    def _overrule(self, given: Mapping[int, Meaning]) -> None:
        for column in self.layout.columns:
            column.meaning = given.get(column.index, column.meaning)

    def _main_columns(self) -> list[Column]:
        """Without the standings that may be kept beside the games, past an empty column."""
        columns = self.layout.columns
        for at in range(2, len(columns)):
            if columns[at].index > columns[at - 1].index + 1:
                first, *rest = (self.headings[one.index].topic for one in columns[at:])
                if first in ("player", "") and "standing" in rest:
                    return columns[:at]
        return columns

    def _by_heading(self, column: Column) -> bool:
        """False if the heading alone does not say what the column is."""
        heading, cells, shape = (
            self.headings[column.index],
            self.cells(column),
            self.shape(column),
        )
        topic, is_named = heading.topic, heading.of not in ("", "winner", "loser")
        flags = bool(cells) and all(flag_of(cell) is not None for cell in cells)
        if topic == "holder":
            is_holder = shape != "number" or flags
            column.meaning = Meaning("holder", heading.of) if is_holder else IGNORE
            return is_holder
        if not topic or topic == "round" or is_named:
            return False
        kinds = _BY_SHAPE.get(topic, {})
        column.meaning = Meaning(kinds.get(shape) or kinds.get("") or topic)
        if topic == "game":
            self._game(column)
        elif topic == "title" and any(map(is_tortuga, cells)):
            column.meaning = Meaning("game")
        elif topic == "winner" and flags:
            column.meaning = Meaning("won")
        elif topic == "place" and heading.number and heading.ordinal and shape != "number":
            column.meaning = Meaning("finisher")
        elif (topic == "player" and heading.ordinal and shape != "number") or (
            topic == "seat" and heading.number and not shape
        ):
            column.meaning = Meaning("seated")
        elif topic == "position":
            self.ask(column, "place", "seat")
        elif topic == "time" and shape == "clock":
            hours = [hour for hour in map(hour_of, cells) if hour is not None]
            column.meaning = Meaning("time" if min(hours) > 7 else "duration")
            if min(hours) <= 7 and max(hours) > 4:
                self.ask(column, "time", "duration")
        elif topic == "date" and shape == "text" and fold(column.heading) in ("day", "dzien"):
            column.meaning = IGNORE  # of the week
        return True

    def _game(self, column: Column) -> None:
        all_cells = (cells[column.index] for _, cells in self.table.rows if cells[column.index :])
        if any(map(is_tortuga, all_cells)):
            column.meaning = Meaning("game")
        elif self.shape(column) in ("number", "scored", ""):
            column.meaning = Meaning("number")
        else:
            self.ask(column, "game", "title")

    def _packed_scores(self) -> None:
        """`Iga 15, Radek 11` needs no other column of names."""
        seated = self.layout.of_kind("seated")
        for starter in self.layout.of_kind("starter") if seated else ():
            if self.shape(starter) in ("text", "scored") and "1" not in seated[0].heading:
                starter.meaning = Meaning("seated")  # `First player`, beside a second
        if len(seated) == 1 and self.headings[seated[0].index].number == 1:
            seated[0].meaning = Meaning("starter")
        for column in [] if self.layout.seating else self.layout.columns:
            lists = [mentions(cell, several=True, scored=True) for cell in self.cells(column)]
            are_scores = column.kind in ("score", "ignore") and self.shape(column) == "scored"
            if mostly([named[1:] and (are_scores or named[0].place) for named in lists]):
                column.meaning = Meaning("player")
                return

    def _names_in(self, cells: list[str]) -> set[str]:
        """The folded names of those who play in a row."""
        seating = [one.index for one in self.layout.seating if one.index < len(cells)]
        listed = (
            mention.name
            for at in seating
            for scored in (False, True)
            for mention in mentions(cells[at][:500], several=True, scored=scored)
        )
        return {*map(fold, listed), *(fold(one.meaning.of) for one in self.layout.named)}

    def _beside_players(self, unknown: list[Column]) -> None:
        """Beside names, numbers under a heading that we do not know may be their scores."""
        names = set().union(*map(self._names_in, self.rows))
        numeric = [one for one in unknown if self.shape(one) == "number"]
        for column in numeric:
            column.meaning = IGNORE
            if fold((meaning := self.named(column)).of) in names:
                column.meaning = meaning
        layout = self.layout
        scored = layout.of_kind("score") or any(
            self.shape(one) == "scored" for one in layout.seating
        )
        high = [
            one
            for one in numeric
            if any((number_of(cell) or 0) >= WINNING_SCORE for cell in self.cells(one))
        ]
        for column in numeric:
            topic = self.headings[column.index].topic
            if topic == "round" and not layout.of_kind("number"):
                column.meaning = Meaning("number")
            elif len(layout.seating) == 1 and high and column not in high:
                continue  # a part of the score, at most
            elif not scored and topic != "round" and not self.counts_rows(column):
                self.ask(column, "score", "place", "ignore")
        if len(layout.seating) == 1 and not layout.of_kind("number", "date"):
            # Rows of one name each need something to group them by.
            for column in numeric:
                cells = self.cells(column)
                if column.meaning == IGNORE and cells[:1] == cells[1:2] and len(set(cells)) > 1:
                    self.ask(column, "number", "ignore")

    def _the_rest(self, columns: list[Column]) -> None:
        layout = self.layout
        first = layout.columns[0] if layout.columns else None
        if first and first.meaning == IGNORE and not layout.of_kind("date"):
            days = [with_year(cell, LEAP_YEAR) for cell in self.cells(first)[:20]]
            first.meaning = Meaning("date") if mostly(days) else IGNORE
        for column in columns:
            cells, shape = self.cells(column), self.shape(column)
            if shape == "date" and not layout.of_kind("date"):
                column.meaning = Meaning("date")
            elif any("2199" in cell and is_tortuga(cell) for cell in cells):
                column.meaning = IGNORE if layout.of_kind("game") else Meaning("game")
            elif not layout.of_kind("winner", "won") and self._names_a_player(column):
                self.ask(column, "winner", "ignore")
        # A yes for a whole game, under a sector's name, says only that it was in play.
        for column in layout.of_kind("holder"):
            if mostly([flag_of(cell) is not None for cell in self.cells(column)]):
                in_play = Meaning("expansion") if column.meaning.of == WRECK_BAY else IGNORE
                if len(layout.seating) != 1:
                    column.meaning = in_play
                elif self._marks_whole_games(column):
                    self.ask(column, in_play, column.meaning)

    def _marks_whole_games(self, column: Column) -> bool:
        """Whether a game that has a yes mostly has one in each player's row."""
        keys = self.layout.of_kind("number") or self.layout.of_kind("date")
        games: dict[tuple[str, ...], list[bool | None]] = {}
        for cells in self.rows if keys else ():
            row = dict(enumerate(cells))
            game = tuple(row.get(one.index, "") for one in keys)
            games.setdefault(game, []).append(flag_of(row.get(column.index, "")))
        return mostly([all(marks) and marks[1:] for marks in games.values() if any(marks)])

    def _names_a_player(self, column: Column) -> bool:
        rows = [cells for cells in self.rows if cells[column.index :] and cells[column.index]]
        return mostly([fold(cells[column.index]) in self._names_in(cells) for cells in rows])
