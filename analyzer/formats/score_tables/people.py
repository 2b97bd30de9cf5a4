"""Who played in a table's game, and how each of them did."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from analyzer.formats.notation.naming import Roster
from analyzer.formats.notation.quoting import protect, quote
from analyzer.formats.results import Entrant
from analyzer.formats.score_tables.grouping import cell_of
from analyzer.formats.score_tables.headings import read_heading
from analyzer.formats.score_tables.layout import PERSONAL, Column, Layout
from analyzer.formats.score_tables.values import (
    flag_of,
    is_empty,
    listed_in,
    mentions,
    number_of,
    place_of,
    shape_of,
    unstarred,
)
from analyzer.formats.spreadsheets.cells import Row
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import fold, is_anonymous, person_key
from analyzer.problems import Refusal, with_suggestion
from analyzer.words import listed, say

_LEVEL: Final = ("tie", "tied", "draw", "remis", "both", "all", "shared", "oboje", "obaj")


class Cell(NamedTuple):
    row: int
    column: Column
    text: str


class BadCell(Exception):
    """What is wrong with a game's cell, or with its rows as a whole."""

    def __init__(self, cell: Cell | None, code: str, message: str) -> None:
        super().__init__(cell, code, message)
        self.cell, self.refusal = cell, Refusal(code, message)


def filled(rows: list[Row], columns: list[Column]) -> Iterator[Cell]:
    cells = (Cell(row[0], column, cell_of(row, column)) for row in rows for column in columns)
    return (cell for cell in cells if not is_empty(cell.text))


class People:
    def __init__(self, layout: Layout, rows: list[Row]) -> None:
        self._layout = layout
        self.entrants: list[Entrant] = []
        self.holdings: list[tuple[Cell, Entrant]] = []  # the cells that list a player's sectors
        self.by_row: dict[int, list[Entrant]] = {}
        self._by_column: dict[int, list[Entrant]] = {}
        for row in rows:
            self._read_row(row)

    def _read_row(self, row: Row) -> None:
        layout, start = self._layout, len(self.entrants)
        self._by_column = {}
        for cell in filled([row], layout.seating):
            self._by_column[cell.column.index] = self._seat(cell)
        for cell in filled([row], layout.named):
            name = cell.column.meaning.of
            if fold(cell.text) == "x" and cell.column.kind != "won":
                continue  # crossed out
            own = [one for one in self.entrants if person_key(one.name) == person_key(name)]
            self._note(cell, own[0] if own else self._add(cell, name), cell.text)
        self.by_row[row[0]] = self.entrants[start:]
        for kind in PERSONAL:
            cells = [
                one for one in filled([row], layout.of_kind(kind)) if not one.column.meaning.of
            ]
            shared = [one for one in cells if not layout.owners.get(one.column.index)]
            for cell in cells:
                self._share_out(cell, self._owners(cell, self.entrants[start:], len(shared) > 1))

    def _seat(self, cell: Cell) -> list[Entrant]:
        layout, column = self._layout, cell.column
        alone = len(layout.seating) == 1 and not layout.row_a_player
        several = alone or column.kind in ("winner", "loser", "finisher")
        same_kind = layout.of_kind(column.kind)
        offset = int(column.kind == "finisher" and bool(layout.of_kind("winner")))
        number = read_heading(column.heading).number or same_kind.index(column) + 1 + offset
        seated = []
        for at, one in enumerate(
            mentions(cell.text, several=several, scored=column.index in layout.scored)
        ):
            if number_of(one.name) is not None:
                raise BadCell(cell, "bad-name", say("It has a number where a name belongs."))
            entrant = self._add(cell, one.name)
            entrant.score, entrant.won = one.score, one.starred or column.kind == "winner"
            entrant.rank = one.place if column.kind != "seated" else 0
            if column.kind == "seated" and not layout.row_a_player:
                entrant.seat = at + 1 if alone else number
            elif column.kind == "finisher" or (
                column.kind == "winner" and layout.of_kind("finisher")
            ):
                entrant.rank = 1 if column.kind == "winner" else number
            seated.append(entrant)
        return seated

    def _add(self, cell: Cell, name: str) -> Entrant:
        if "\ufffd" in name:
            message = say("A name here has a character that is not text. Type the name again.")
            raise BadCell(cell, "bad-name", message)
        if name == "?":
            name = f"?{sum(is_anonymous(one.name) for one in self.entrants) + 1}"
        if any(person_key(one.name) == person_key(name) for one in self.entrants):
            advice = say(
                "{player} is in this game twice. If these are two games, put an empty row between "
                "them, or give each game a number. If two people, tell their names apart.",
                player=name[:40],
            )
            raise BadCell(cell, "same-player-twice", advice)
        if len(self.entrants) == MAX_PLAYERS:
            advice = say(
                "That makes more than {most} players in one game. Leave the cells of absent "
                "players empty, and put an empty row between games.",
                most=MAX_PLAYERS,
            )
            raise BadCell(cell, "player-count", advice)
        self.entrants.append(Entrant(name.replace("\n", " ")))
        return self.entrants[-1]

    def _owners(self, cell: Cell, in_row: list[Entrant], in_turn: bool) -> list[Entrant]:
        owner = self._layout.owners.get(cell.column.index)
        if owner is None:
            number = read_heading(cell.column.heading).number
            return in_row[number - 1 : number] if in_turn or (number and in_row[1:]) else in_row
        return self._by_column.get(owner.index, [])

    def _share_out(self, cell: Cell, owners: list[Entrant]) -> None:
        owner = self._layout.owners.get(cell.column.index)
        if owner and owner not in self._layout.seating:
            return  # the winner's, which `note_winner` reads
        if cell.column.kind == "score" and shape_of(cell.text) == "scored":
            for one in mentions(cell.text, several=True, scored=True):
                entrant = self.find(cell, one.name)
                entrant.score, entrant.won = one.score, entrant.won or one.starred
                entrant.rank = one.place or entrant.rank
            return
        if not owners:
            if number_of(cell.text) != 0:  # an unused pair is often left at 0
                raise BadCell(cell, "no-name", say("No player's name goes with it. Add the name."))
            return
        values = [cell.text]
        if len(owners) > 1:
            worded = cell.column.kind in ("ship", "holds")
            values = cell.text.replace(";", ",").split(",") if worded else listed_in(cell.text)
        if len(values) != len(owners):
            message = say(
                "It must have one value for each of {players}.",
                players=listed([one.name for one in owners]),
            )
            raise BadCell(cell, "value-count", message)
        for entrant, value in zip(owners, values, strict=True):
            self._note(cell, entrant, value.strip())

    def _note(self, cell: Cell, entrant: Entrant, value: str) -> None:
        kind = cell.column.kind
        if value == "?":
            return
        if kind == "score":
            entrant.score, entrant.won = number_of(value), entrant.won or unstarred(value)[1]
            if entrant.score is None:
                message = say("That is not a score. Write a number, or ? if it was not noted.")
                raise BadCell(cell, "bad-score", message)
        elif kind == "won":
            if (won := flag_of(value)) is None and fold(value) not in _LEVEL:
                raise BadCell(
                    cell,
                    "bad-winner",
                    say("Write yes for a winner, and no or nothing for the rest."),
                )
            entrant.won = entrant.won or won is not False
        elif kind in ("place", "seat"):
            if not (number := place_of(value)):
                raise BadCell(
                    cell, f"bad-{kind}", say("Write a number from 1 to {most}.", most=MAX_PLAYERS)
                )
            setattr(entrant, "rank" if kind == "place" else "seat", number)
        elif kind == "ship":
            entrant.ship = value
        else:
            self.holdings.append((cell, entrant))

    def _found(self, name: str) -> Entrant | None:
        seat = Roster(tuple(one.name for one in self.entrants)).find(protect(quote(name)))
        if seat is not None:
            return self.entrants[seat]
        # `2` or `Player 2` stands for whoever is in that column.
        heading = read_heading(name)
        number = heading.number if heading.topic == "player" else place_of(name)
        slots = [
            one
            for one in self._layout.seating
            if number and read_heading(one.heading).number == number
        ]
        return next(iter(self._by_column.get(slots[0].index, [])), None) if slots else None

    def find(self, cell: Cell, name: str) -> Entrant:
        if entrant := self._found(name):
            return entrant
        names = [one.name for one in self.entrants]
        message = say(
            '"{name}" is not in this game, whose players are {players}.',
            name=name[:40],
            players=listed(names),
        )
        raise BadCell(cell, "unknown-player", with_suggestion(message, name[:120], names))

    def winners_in(self, cell: Cell) -> list[Entrant]:
        """For a tie they are those on top."""
        if entrant := self._found(unstarred(cell.text)[0]):
            return [entrant]
        if fold(cell.text) in _LEVEL:
            best = max(one.score or 0 for one in self.entrants)
            level = [one for one in self.entrants if (one.score or 0) == best]
            if len(level) > 1:
                return level
            raise BadCell(cell, "bad-winner", say("The scores are not level. Name the winners."))
        scored = shape_of(cell.text) == "scored"
        return [
            self.find(cell, one.name) for one in mentions(cell.text, several=True, scored=scored)
        ]

    def check_marks(self, cells: list[Cell]) -> None:
        """Whoever has a star or a flag must be among the winners that these cells name."""
        named = [one for cell in cells for one in self.winners_in(cell)]
        if cells and (others := [one for one in self.entrants if one.won and one not in named]):
            message = say(
                "Another cell marks {player} as a winner. Make them agree.", player=others[0].name
            )
            raise BadCell(cells[0], "bad-winner", message)

    def note_winner(self, cell: Cell, rows: list[Row]) -> None:
        """With the winner's own score, if a column has it."""
        owners = self._layout.owners
        theirs = [one for one in self._layout.columns if owners.get(one.index) is cell.column]
        for winner in self.winners_in(cell):
            winner.won = True
            for own in filled(rows, theirs):
                self._note(own, winner, own.text)
