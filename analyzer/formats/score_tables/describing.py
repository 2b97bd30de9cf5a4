"""Settles a table's layout: our guess, overruled by the user, and whose each score then is."""

from collections.abc import Iterator

from analyzer.formats.score_tables.finding import Found
from analyzer.formats.score_tables.guessing import guessed_layout
from analyzer.formats.score_tables.headings import read_heading
from analyzer.formats.score_tables.layout import PERSONAL, Column, Layout, Meaning, meaning_named
from analyzer.formats.score_tables.sample import SAMPLE
from analyzer.formats.score_tables.values import is_empty, mentions, mostly, usual_shape
from analyzer.formats.sources import Choices
from analyzer.game.names import fold
from analyzer.words import either, listed, say

_ONCE = ("date", "time", "duration", "game", "part", "starter", "variant", "title", "origin")


def layout_of(table: Found, choices: Choices) -> Layout:
    layout = guessed_layout(table, {})
    known = [one for one in choices.tables if set(one.keys) <= set(layout.keys)]
    answers = max(known, key=lambda one: len(one.keys), default=None)
    said = (
        {one.index: answers.meanings.get(one.key, "") for one in layout.columns} if answers else {}
    )
    for name, meaning in choices.columns:
        said |= {one.index: meaning for one in columns_called(name, layout)}
    given = {index: meaning_named(text) for index, text in said.items() if text}
    changed = [
        one.index for one in layout.columns if given.get(one.index, one.meaning) != one.meaning
    ]
    if changed:
        layout = guessed_layout(table, given)
        for column in layout.columns:
            column.chosen = column.index in changed
    layout.dates = answers.dates if answers else ""
    _share_out(layout, table)
    return layout


def columns_called(name: str, layout: Layout) -> list[Column]:
    """By their heading, or else by their letter."""
    headed = [one for one in layout.columns if fold(one.heading) == fold(name)]
    return headed or [one for one in layout.columns if one.label == name.strip().upper()]


def _share_out(layout: Layout, table: Found) -> None:
    """Pairs `Score 2` with `Player 2`, and the second `Score` with the second `Name`."""

    def cells(column: Column) -> list[str]:
        rows = (row[column.index] for _, row in table.rows[:SAMPLE] if row[column.index :])
        return [cell for cell in rows if not is_empty(cell)]

    seating = layout.seating
    if not layout.row:  # each line of plain text is a game, however many titles stand between
        layout.scored = {one.index for one in seating}
        return
    if not layout.of_kind("score"):
        layout.scored = {one.index for one in seating if usual_shape(cells(one)) == "scored"}
    winner = next(iter(layout.of_kind("winner")), None)
    lone = [one for one in layout.of_kind("score") if usual_shape(cells(one)) == "number"]
    if len(seating) == 1 and not layout.named:
        scored = bool(layout.scored)
        lists = [mentions(cell, several=True, scored=scored)[1:] for cell in cells(seating[0])]
        # `Kowalski, Jan` beside one score is one name.
        layout.row_a_player = not mostly(lists) or (len(lone) == 1 and not winner)
    for kind in PERSONAL:
        columns = [one for one in layout.of_kind(kind) if not one.meaning.of]
        for at, column in enumerate(columns):
            heading = read_heading(column.heading)
            matching = [
                one
                for one in layout.of_kind("winner", "loser") + seating
                if (one.kind == heading.of and not layout.row_a_player)
                or (heading.number and read_heading(one.heading).number == heading.number)
            ]
            if heading.of == "winner" and not matching:
                matching = [one for one in seating if one.kind == "finisher"]
            if not matching and len(columns) == len(seating) > 1:
                matching = [seating[at]]
            if not matching and winner and [column] == lone and not layout.row_a_player:
                matching = [winner]
            layout.owners[column.index] = matching[0] if matching else None


def questions(layout: Layout) -> Iterator[str]:
    """What the user must settle before any row can be read."""
    unclear = layout.of_kind("")
    for column in unclear[:8]:
        options = [say("“{meaning}”", meaning=one.words) for one in column.options]
        yield say(
            "Column {column} can be read in more than one way: {meanings}.",
            column=column.name,
            meanings=either(options),
        )
    if unclear:
        return
    if not layout.seating and len({one.meaning.of for one in layout.named}) < 2:
        yield say("No column of this table is known to name the players.")
    alike: dict[tuple[Meaning, int | None], list[Column]] = {}
    for column in layout.of_kind(*_ONCE, *PERSONAL):
        owner = layout.owners.get(column.index)
        # `Score 1` and `Score 2` may belong to the names in one cell.
        in_turn = column.index in layout.owners and not (owner or layout.row_a_player)
        tie = read_heading(column.heading).number if in_turn else owner.index if owner else None
        alike.setdefault((column.meaning, tie), []).append(column)
    for columns in alike.values():
        if len(columns) > 1:
            yield say(
                "Columns {columns} are all read as “{meaning}”, and only one can be.",
                columns=listed([one.name for one in columns], most=5),
                meaning=columns[0].meaning.words,
            )
