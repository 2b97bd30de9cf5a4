"""The answer to one question put on /explore."""

from analyzer.stats.estimators.estimates import Gap, Rate
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES, MOST_GROUPS, Exploration, Figure
from analyzer.stats.reports.links import games_link
from analyzer.stats.reports.parts import (
    Cell,
    Plot,
    Report,
    Section,
    count_cell,
    effect_cell,
    few_games,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.stats.samples import DEFAULT_ROUND


def explore_report(result: Exploration[Figure]) -> Report:
    measure, dimension = MEASURES[result.measure], DIMENSIONS[result.dimension]
    rows = []
    for group in result.groups:
        link = games_link("explore", result.measure, result.dimension, group.key)
        if isinstance(group.figure, Gap):
            figure = effect_cell(group.figure, link)
        elif isinstance(group.figure, Rate):
            figure = rate_cell(group.figure, link)
        else:
            figure = (
                mean_cell(group.figure, link) if group.figure else count_cell(group.games, link)
            )
        rows.append([text_cell(group.label, link), figure])
    notes = ["These are raw figures: they show what goes together, and not what causes what."]
    if dimension.hindsight:
        notes.append(
            "This grouping depends on how the game went on. For one that is fixed early, group by "
            f"play style, or by the sector held after round {DEFAULT_ROUND}."
        )
    if result.more_groups:
        notes.append(f"Only the {MOST_GROUPS} groups with the most games are shown.")
    axis = f"{measure.title}, in percentage points" if measure.kind == "par" else measure.title
    section = Section(
        "explore",
        f"{measure.title}, by {dimension.title[0].lower()}{dimension.title[1:]}",
        _finding(rows, measure.title, dimension.title),
        "explore",
        f"{measure.logs} logs that note both",
        (dimension.title, measure.title),
        rows,
        "No game that meets the filters notes both of these.",
        " ".join(notes),
        Plot("bars" if measure.kind == "count" else "dots", (1,), axis),
    )
    answer = f"{section.finding}." if rows else section.empty
    return Report("Explore", answer, [section], few_games(result.games))


def _finding(rows: list[list[Cell]], measure: str, dimension: str) -> str:
    if not rows:
        return ""
    label, top = max(rows, key=lambda row: row[1].value or 0.0)
    group = f"{dimension.lower()} {label.text}" if label.text.isdigit() else f"“{label.text}”"
    if len(rows) == 1:
        return f"{measure}: {top.text} for the only group, {group}"
    words = f"{measure}: highest for {group}, at {top.text}{' points' * (top.kind == 'effect')}"
    if top.kind == "count":
        return words
    if (top.games or 0) < ENOUGH_GAMES or top.low is None:
        return f"{words}, on too few games to rely on"
    rest = [row[1] for row in rows if row[1] is not top]
    clear = all(cell.high is not None and cell.high < top.low for cell in rest)
    return words if clear else f"{words}, but not clearly above all the rest"
