"""Describes a table from its headings and its first rows. What could be read two ways is asked."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Final

from analyzer.formats.score_tables.finding import Found
from analyzer.formats.score_tables.headings import read_heading, summary_of
from analyzer.formats.score_tables.layout import (
    IGNORE,
    UNCLEAR,
    Column,
    Layout,
    Meaning,
    letter,
)
from analyzer.formats.score_tables.values import (
    flag_of,
    hour_of,
    is_empty,
    mentions,
    mostly,
    number_of,
    place_of,
    usual_shape,
)
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import WRECK_BAY, fold

SAMPLE: Final = 500
_WINNING_SCORE: Final = 15
_HIGHEST_LIKELY: Final = 40
_NAME: Final = re.compile(r"[^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,2}")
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
}


def guessed_layout(table: Found, given: Mapping[int, Meaning]) -> Layout:
    """`given` are the meanings that the user has named, by column. The rest is guessed to fit."""
    return _Guess(table, given).layout


def is_tortuga(game: str) -> bool:
    name = fold(game[:200])
    return bool(re.search("tortug|2199|wreck bay|zatoka wrakow", name)) and "1667" not in name


class _Guess:
    def __init__(self, table: Found, given: Mapping[int, Meaning]) -> None:
        self._table = table
        rows = [cells for _, cells in table.rows if sum(map(bool, cells)) > (table.row > 0)]
        self._rows = [cells for cells in rows[:SAMPLE] if not any(map(summary_of, cells))]
        self._has_total = any(
            summary_of(next(filter(None, cells))) == "total" for cells in rows[:SAMPLE]
        )
        self._values: dict[int, list[str]] = {}
        # A player may join late, so each column's first cells are taken wherever they are.
        for cells in chain(self._rows or rows[:SAMPLE], rows[SAMPLE:]):
            for at, cell in enumerate(cells):
                if cell and not is_empty(cell) and len(self._values.setdefault(at, [])) < SAMPLE:
                    self._values[at].append(cell)
        self.layout = Layout(table.row, self._columns(), table.turned)
        self._headings = {one.index: read_heading(one.heading) for one in self.layout.columns}
        unknown = [column for column in self.layout.columns if not self._by_heading(column)]
        self._packed_scores()
        if len(self.layout.seating) > 1 and len(marks := self.layout.of_kind("won")) == 1:
            marks[0].meaning = Meaning("winner")  # a 1 for `Player 1`
        self._overrule(given)
        unknown = [one for one in unknown if one.index not in given and one.kind != "player"]
        if self.layout.seating:
            self._beside_players(unknown)
        else:
            self._by_names(unknown)
        self._the_rest([column for column in unknown if column.meaning == IGNORE])
        self._overrule(given)

    def _overrule(self, given: Mapping[int, Meaning]) -> None:
        for column in self.layout.columns:
            column.meaning = given.get(column.index, column.meaning)

    def _columns(self) -> list[Column]:
        headings, seen, columns = dict(enumerate(self._table.headings)), Counter[str](), []
        for at in sorted({*self._values, *(at for at in headings if headings[at])}):
            heading = " ".join(headings.get(at, "").split())[:100]
            label = str(at + 1) if self._table.turned else letter(at)
            seen[key := fold(heading) or f"({label})"] += 1
            key += f" ({seen[key]})" if seen[key] > 1 else ""
            examples = tuple(cell[:40] for cell in self._values.get(at, ())[:3])
            columns.append(Column(at, label, heading, key, examples))
        return columns

    def _cells(self, column: Column) -> list[str]:
        return self._values.get(column.index, [])

    def _shape(self, column: Column) -> str:
        return usual_shape(self._cells(column))

    def _ask(self, column: Column, *options: str | Meaning) -> None:
        column.meaning = UNCLEAR
        column.options = tuple(Meaning(one) if isinstance(one, str) else one for one in options)

    def _by_heading(self, column: Column) -> bool:
        """False if the heading alone does not say what the column is."""
        heading, cells, shape = (
            self._headings[column.index],
            self._cells(column),
            self._shape(column),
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
            self._ask(column, "place", "seat")
        elif topic == "time" and shape == "clock":
            hours = [hour for hour in map(hour_of, cells) if hour is not None]
            column.meaning = Meaning("time" if min(hours) > 7 else "duration")
            if min(hours) <= 7 and max(hours) > 4:
                self._ask(column, "time", "duration")
        elif topic == "date" and shape == "text" and fold(column.heading) in ("day", "dzien"):
            column.meaning = IGNORE  # of the week
        return True

    def _game(self, column: Column) -> None:
        all_cells = (cells[column.index] for _, cells in self._table.rows if cells[column.index :])
        if any(map(is_tortuga, all_cells)):
            column.meaning = Meaning("game")
        elif self._shape(column) in ("number", "scored", ""):
            column.meaning = Meaning("number")
        else:
            self._ask(column, "game", "title")

    def _packed_scores(self) -> None:
        """`Iga 15, Radek 11` needs no other column of names."""
        seated = self.layout.of_kind("seated")
        for starter in self.layout.of_kind("starter") if seated else ():
            if self._shape(starter) in ("text", "scored") and "1" not in seated[0].heading:
                starter.meaning = Meaning("seated")  # `First player`, beside a second
        if len(seated) == 1 and self._headings[seated[0].index].number == 1:
            seated[0].meaning = Meaning("starter")
        for column in [] if self.layout.seating else self.layout.columns:
            lists = [
                len(mentions(cell, several=True, scored=True)) > 1 for cell in self._cells(column)
            ]
            if (
                column.kind in ("score", "ignore")
                and self._shape(column) == "scored"
                and mostly(lists)
            ):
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
        names = set().union(*map(self._names_in, self._rows))
        numeric = [one for one in unknown if self._shape(one) == "number"]
        for column in numeric:
            column.meaning = IGNORE
            if fold((meaning := self._named(column)).of) in names:
                column.meaning = meaning
        layout = self.layout
        scored = layout.of_kind("score") or any(
            self._shape(one) == "scored" for one in layout.seating
        )
        for column in numeric:
            topic = self._headings[column.index].topic
            if topic == "round" and not layout.of_kind("number"):
                column.meaning = Meaning("number")
            elif not scored and topic != "round" and not self._counts_rows(column):
                self._ask(column, "score", "place", "ignore")
        if len(layout.seating) == 1 and not layout.of_kind("number", "date"):
            # Rows of one name each need something to group them by.
            for column in numeric:
                cells = self._cells(column)
                if column.meaning == IGNORE and cells[:1] == cells[1:2] and len(set(cells)) > 1:
                    self._ask(column, "number", "ignore")

    def _named(self, column: Column) -> Meaning:
        heading = self._headings[column.index]
        kind = {"place": "place", "winner": "won"}.get(heading.topic, "score")
        name = heading.of if heading.topic not in ("", "holder") else column.heading
        return Meaning("won" if self._shape(column) == "flag" else kind, name)

    def _counts_rows(self, column: Column) -> bool:
        numbers = list(map(number_of, self._cells(column)))
        start = int(numbers[0] or 0) if numbers else 2
        return start < 2 and numbers == list(range(start, start + len(numbers)))

    def _by_names(self, unknown: list[Column]) -> None:
        """With no column of names, the headings are the players."""
        layout = self.layout
        for column in layout.of_kind("score", "place", "seat", "won"):
            if not column.meaning.of:
                column.meaning = IGNORE  # such as a row's total, or the winning score
        people = [
            one
            for one in unknown
            if self._shape(one) in ("number", "flag") and self._headings[one.index].topic != "round"
            if one.heading or not (one is layout.columns[0] or self._counts_rows(one))
        ]
        texts = [one for one in unknown if self._shape(one) == "text"]
        if len(texts) > 1 and self._repeat_each_other(texts):
            for column in texts:
                self._ask(column, "player", "winner", "ignore")
            for column in people:
                self._ask(column, "score", "place", "ignore")
            return
        for column in people:
            column.meaning = self._named(column)
        plain = [one for one in people if one.kind == "score" and one.meaning.of == one.heading]
        if len(plain) + 1 < len(people):
            for column in plain:  # a bare heading among the likes of `Iga's score`
                if self._headings[column.index].topic == "" and not any(
                    one is not column and one.meaning.of == column.heading for one in people
                ):
                    self._ask(column, column.meaning, "ignore")
        self._scores_or_places(plain)
        self._strangers(people)
        self._pad(people)

    def _repeat_each_other(self, columns: list[Column]) -> bool:
        """Columns of names share their words, or stand each before a number."""
        counts = Counter(cell for one in columns for cell in set(self._cells(one)))
        numeric = {one.index for one in self.layout.columns if self._shape(one) == "number"}
        return max(counts.values()) > 1 or all(one.index + 1 in numeric for one in columns)

    def _numbers(self, columns: Sequence[Column]) -> list[dict[str, float]]:
        """Each row's numbers, by their headings."""
        rows = (
            {one.heading: number_of(cells[one.index]) for one in columns if cells[one.index :]}
            for cells in self._rows
        )
        return [{name: it for name, it in row.items() if it is not None} for row in rows]

    def _scores_or_places(self, columns: list[Column]) -> None:
        """No game ends with everyone on 5 or less, so such numbers may be places or marks."""
        highest = max((it for row in self._numbers(columns) for it in row.values()), default=0)
        for column in columns if highest <= MAX_PLAYERS and not self._has_total else ():
            name = column.heading
            if all(place_of(cell) and cell[-1].isalpha() for cell in self._cells(column)):  # 2nd
                column.meaning = Meaning("place", name)
            else:
                self._ask(column, *(Meaning(kind, name) for kind in ("place", "won", "score")))

    def _strangers(self, people: list[Column]) -> None:
        """A column that is unlike the players' own may be something else, such as pizzas eaten."""
        capitals = mostly([one.heading[:1].isupper() for one in people])
        scored = [one for one in people if one.kind == "score"]
        rows = self._numbers(scored)
        numbers = {one: [row[one.heading] for row in rows if one.heading in row] for one in scored}
        unlikely = [
            one
            for one, own in numbers.items()
            if mostly([it > _HIGHEST_LIKELY or it % 1 for it in own])
            or (len(own) == len(rows) > 3 and max(own) <= MAX_PLAYERS and not self._has_total)
        ]
        for column in [one for one in people if one.kind]:
            if (
                not _NAME.fullmatch(column.meaning.of)
                or (capitals and column.heading[:1].islower())
                or (column.kind == "won" and column.meaning.of == column.heading and scored)
                or (column in unlikely and len(scored) - len(unlikely) > 1)
            ):
                self._ask(column, column.meaning, "ignore")

    def _pad(self, people: list[Column]) -> None:
        """Above a total stand the parts of one game's score, or else whole games."""
        first = self.layout.columns[0] if self.layout.columns else None
        if not first or first in people or self.layout.of_kind("date", "winner", "number", "game"):
            return
        topic, shape = self._headings[first.index].topic, self._shape(first)
        if shape == "date" or not (self._has_total or topic == "round"):
            return
        whole = [max(row.values()) >= _WINNING_SCORE for row in self._numbers(people) if row]
        first.meaning = Meaning("part")
        if mostly(whole) or not self._has_total:
            self._ask(first, "part", "number")

    def _the_rest(self, columns: list[Column]) -> None:
        layout = self.layout
        for column in columns:
            cells, shape = self._cells(column), self._shape(column)
            if shape == "date" and not layout.of_kind("date"):
                column.meaning = Meaning("date")
            elif any("2199" in cell and is_tortuga(cell) for cell in cells):
                column.meaning = IGNORE if layout.of_kind("game") else Meaning("game")
            elif not layout.of_kind("winner", "won") and self._names_a_player(column):
                self._ask(column, "winner", "ignore")
        # In a row for a whole game, a yes under a sector's name says only that it was in play.
        for column in layout.of_kind("holder") if len(layout.seating) != 1 else ():
            if mostly([flag_of(cell) is not None for cell in self._cells(column)]):
                column.meaning = Meaning("expansion") if column.meaning.of == WRECK_BAY else IGNORE

    def _names_a_player(self, column: Column) -> bool:
        rows = [cells for cells in self._rows if cells[column.index :] and cells[column.index]]
        return mostly([fold(cells[column.index]) in self._names_in(cells) for cells in rows])
