"""The answer to one question put on /explore."""

from dataclasses import replace

from analyzer.stats.estimators.estimates import Gap, Rate
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.questions.explore import (
    DIMENSIONS,
    MEASURES,
    MOST_GROUPS,
    Exploration,
    Figure,
    Group,
)
from analyzer.stats.reports.links import games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    WITH_TURNS,
    Cell,
    Dot,
    Picture,
    Plot,
    Report,
    Section,
    count_cell,
    effect_cell,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.wording import COMPARABLE, MOST_DOTS, PAR_TICK, certainty, quoted, tops
from analyzer.stats.samples import DEFAULT_ROUND
from analyzer.words import joined, phrase, say, say_n


def explore_report(result: Exploration[Figure]) -> Report:
    measure, dimension = MEASURES[result.measure], DIMENSIONS[result.dimension]
    rows = [
        [text_cell(dimension.words(group.label)), _cell(result, group)] for group in result.groups
    ]
    ranked = sorted(rows, key=lambda row: -(row[1].value or 0.0))
    notes = [say("These are raw figures: they show what goes together, and not what causes what.")]
    if measure.kind == "par":
        notes.append(say("They are extra wins in 100 games, against an average player."))
    remarks = []
    if dimension.hindsight:
        remarks.append(
            say(
                "This grouping depends on how the game went on. For one that is fixed early, group "
                "by play style, or by the sector held after round {round}.",
                round=DEFAULT_ROUND,
            )
        )
    if result.more_groups:
        remarks.append(
            say(
                "Only the {most} groups with the most games are shown, of {all:,}.",
                most=MOST_GROUPS,
                all=result.all_groups,
            )
        )
    axis = EFFECT_AXIS if measure.kind == "par" else measure.title
    section = Section(
        "explore",
        say("{measure}, by “{dimension}”", measure=measure.title, dimension=dimension.title),
        "",
        "explore",
        ANY_LOG if measure.results else WITH_TURNS,
        (dimension.title, measure.title),
        rows if dimension.ordered else ranked,
        say("No game that meets the filters notes both of these."),
        joined(notes),
        Plot("bars" if measure.kind == "count" and dimension.ordered else "dots", (1,), axis),
        open=True,
    )
    if not rows:
        return Report(say("Explore"), section.empty, [section])
    # A guest's one lucky game must not lead the page, while there are groups to compare.
    sound = [row for row in ranked if row[1].games is None or row[1].games >= COMPARABLE]
    if len(sound) < 2:
        sound = ranked
    if len(sound) < len(rows):
        remarks.append(
            say_n(
                "{n} group has fewer than {fewest} games, and is only in the table.",
                "{n} groups have fewer than {fewest} games, and are only in the table.",
                len(rows) - len(sound),
                fewest=COMPARABLE,
            )
        )
    shown = sorted(sound[:MOST_DOTS], key=rows.index) if dimension.ordered else sound[:MOST_DOTS]
    tick = 0.0 if measure.kind == "par" else None
    dots = [Dot(label, replace(cell, link=None), cell.text, tick) for label, cell in shown]
    answer, sure = _answer(result, sound)
    picture = Picture(axis, dots, PAR_TICK if measure.kind == "par" else "")
    return Report(say("Explore"), answer, [section], remarks, sure, picture)


def _cell(result: Exploration[Figure], group: Group[Figure]) -> Cell:
    names, figure = (result.measure, result.dimension, group.key), group.figure
    link = games_link("explore", *names)
    if isinstance(figure, Gap):
        return effect_cell(figure, link)
    if isinstance(figure, Rate):
        return rate_cell(figure, games_link("explore-true", *names))
    return mean_cell(figure, link) if figure else count_cell(group.games, link)


def _answer(result: Exploration[Figure], rows: list[list[Cell]]) -> tuple[str, str]:
    """What is highest, and how sure that is."""
    measure, dimension = MEASURES[result.measure].title, DIMENSIONS[result.dimension].title
    cells = {label.text: cell for label, cell in rows}
    first = tops({label: cell.value or 0.0 for label, cell in cells.items()})
    top = cells[first[0]]
    names = [
        say("{dimension} {number}", dimension=dimension, number=one) if one.isdigit() else one
        for one in first
    ]
    value = say("{wins} wins in 100 games", wins=top.text) if top.kind == "effect" else top.text
    if top.kind == "effect" and len(first) == 1 < len(rows):
        words = phrase("{groups} did best: {value}, against an average player.")
    elif len(rows) == 1:
        words = phrase("{measure}: {value} for the only group, {groups}.")
    elif len(first) > 1:
        words = phrase("{measure}: {groups} are level at the top, with {value}.")
    else:
        words = phrase("{measure}: highest for {groups}, with {value}.")
    answer = words(measure=measure, groups=quoted(names, 3), value=value)
    if top.games is None:
        return answer, say("This is a plain count.")
    if top.games < ENOUGH_GAMES or len(first) > 1 or len(rows) == 1:
        return answer, certainty(min(cells[one].games or 0 for one in first))
    rest = [cell.high for cell in cells.values() if cell is not top]
    clear = top.low is not None and all(high is not None and high < top.low for high in rest)
    lead = say("That lead is more than luck.") if clear else say("That lead may be luck.")
    return answer, joined([certainty(top.games), lead])
