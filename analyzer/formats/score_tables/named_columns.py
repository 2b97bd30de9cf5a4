"""Guesses for a table that has a column for each player, with the name as its heading."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final

from analyzer.formats.score_tables.headings import summary_of
from analyzer.formats.score_tables.layout import (
    IGNORE,
    Column,
    Meaning,
)
from analyzer.formats.score_tables.sample import HIGHEST_LIKELY, WINNING_SCORE, Sample
from analyzer.formats.score_tables.values import (
    mostly,
    number_of,
    place_of,
)
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import fold

_NAME: Final = re.compile(r"[^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,2}")
_ABOUT_A_SCORE: Final = re.compile(r"[~(<>]?\d.{0,7}")
_NAMES_TOO: Final = ("nick", "min", "day", "best", "win", "victor", "p", "g", "s")


def read_as_names(sample: Sample, unknown: list[Column]) -> None:
    """With no column of names, the headings are the players."""
    layout = sample.layout
    for column in layout.of_kind("score", "place", "seat", "won"):
        if not column.meaning.of:
            column.meaning = IGNORE  # such as a row's total, or the winning score
    people = [
        one
        for one in unknown
        if sample.shape(one) in ("number", "flag") and sample.headings[one.index].topic != "round"
        if one.heading or not (one is layout.columns[0] or sample.counts_rows(one))
    ]
    for column in unknown:  # cells such as `12ish` or `ill` must not cost a player their games
        cells = sample.cells(column)
        if (
            column.heading
            and sample.shape(column) in ("text", "scored", "numbers")
            and (
                mostly([_ABOUT_A_SCORE.fullmatch(one) for one in cells])
                or any(number_of(one) is not None for one in cells)
            )
        ):
            sample.ask(column, Meaning("score", column.heading), "ignore")
    texts = [one for one in unknown if one.kind and sample.shape(one) == "text"]
    if len(texts) > 1 and _repeat_each_other(sample, texts):
        for column in texts:
            sample.ask(column, "player", "winner", "ignore")
        for column in people:
            sample.ask(column, "score", "place", "ignore")
        return
    for column in people:
        column.meaning = sample.named(column)
    plain = [one for one in people if one.kind == "score" and one.meaning.of == one.heading]
    if len(plain) + 1 < len(people):
        for column in plain:  # a bare heading among the likes of `Iga's score`
            if sample.headings[column.index].topic == "" and not any(
                one is not column and one.meaning.of == column.heading for one in people
            ):
                sample.ask(column, column.meaning, "ignore")
    _scores_or_places(sample, plain)
    _strangers(sample, people)
    _pad(sample, people)
    for column in layout.columns if people else ():
        if fold(column.heading) in _NAMES_TOO and _may_be_scores(sample, column):
            sample.ask(column, Meaning("score", column.heading), column.meaning)


def _may_be_scores(sample: Sample, column: Column) -> bool:
    numbers = list(map(number_of, sample.cells(column)))
    return mostly([it is not None and it <= HIGHEST_LIKELY for it in numbers])


def _repeat_each_other(sample: Sample, columns: list[Column]) -> bool:
    """Columns of names share their words, or stand each before a number."""
    counts = Counter(cell for one in columns for cell in set(sample.cells(one)))
    numeric = {one.index for one in sample.layout.columns if sample.shape(one) == "number"}
    return max(counts.values()) > 1 or all(one.index + 1 in numeric for one in columns)


def _numbers(sample: Sample, columns: Sequence[Column]) -> list[dict[str, float]]:
    """Each row's numbers, by their headings."""
    rows = (
        {one.heading: number_of(cells[one.index]) for one in columns if cells[one.index :]}
        for cells in sample.rows
    )
    return [{name: it for name, it in row.items() if it is not None} for row in rows]


def _scores_or_places(sample: Sample, columns: list[Column]) -> None:
    """No game ends with everyone on 5 or less, so such numbers may be places or marks."""
    highest = max((it for row in _numbers(sample, columns) for it in row.values()), default=0)
    for column in columns if highest <= MAX_PLAYERS and not sample.has_total else ():
        name = column.heading
        if all(place_of(cell) and cell[-1].isalpha() for cell in sample.cells(column)):  # 2nd
            column.meaning = Meaning("place", name)
        else:
            sample.ask(column, *(Meaning(kind, name) for kind in ("place", "won", "score")))


def _strangers(sample: Sample, people: list[Column]) -> None:
    """A column that is unlike the players' own may be something else, such as pizzas eaten."""
    capitals = mostly([one.heading[:1].isupper() for one in people])
    scored = [one for one in people if one.kind == "score"]
    rows = _numbers(sample, scored)
    numbers = {one: [row[one.heading] for row in rows if one.heading in row] for one in scored}
    unlikely = [
        one
        for one, own in numbers.items()
        if mostly([it > HIGHEST_LIKELY or it % 1 for it in own])
        or (len(own) == len(rows) > 2 and max(own) <= MAX_PLAYERS and not sample.has_total)
    ]
    for column in [one for one in people if one.kind]:
        if (
            not _NAME.fullmatch(column.meaning.of)
            or (capitals and column.heading[:1].islower())
            or (column.kind == "won" and column.meaning.of == column.heading and scored)
            or (column in unlikely and len(scored) - len(unlikely) > 1)
        ):
            sample.ask(column, column.meaning, "ignore")


def _pad(sample: Sample, people: list[Column]) -> None:
    """Above a total stand the parts of one game's score, or else whole games."""
    layout = sample.layout
    totalled = [one for one in layout.columns if "total" in map(summary_of, sample.cells(one))]
    labels = next(
        (one for one in totalled if one.meaning == IGNORE),
        layout.columns[0] if layout.columns else None,
    )
    if not labels or labels in people or layout.of_kind("date", "winner", "number", "game"):
        return
    has_total = sample.has_total or labels in totalled
    topic = sample.headings[labels.index].topic
    if sample.shape(labels) == "date" or not (has_total or topic == "round"):
        return
    whole = [max(row.values()) >= WINNING_SCORE for row in _numbers(sample, people) if row]
    labels.meaning = Meaning("part")
    if mostly(whole) or not has_total:
        sample.ask(labels, "part", "number")
