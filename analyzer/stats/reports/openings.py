"""The page on one level of the tree of openings."""

from analyzer.stats.labels import opening_words
from analyzer.stats.questions.openings import Openings
from analyzer.stats.reports.links import OpeningLink, games_link
from analyzer.stats.reports.parts import (
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    WITH_TURNS,
    Picture,
    Plot,
    Report,
    Section,
    effect_cells,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.wording import (
    NOTE_TURNS,
    effects_note,
    first_of,
    quoted,
    ranking_certainty,
    rate_dot,
    standout_picture,
    standouts,
    tops,
)
from analyzer.words import joined, say, say_n


def openings_report(result: Openings) -> Report:
    turn, branches = result.turn, result.openings
    effects = {opening_words(one.opening): one.effect for one in branches}
    rows, dots = [], []
    for one in branches:
        steps = [*result.path, one.opening]
        games = games_link("opening", *steps)
        name = text_cell(opening_words(one.opening), games if result.last else OpeningLink(steps))
        rows.append([name, rate_cell(one.played, games), *effect_cells(one.effect, games)])
        dots += [rate_dot(name, one.played, games)] if one.played else []
    title = say("Turn {turn}", turn=turn)
    onward = "" if result.last else say("Choose a turn to see those that followed it.")
    section = Section(
        "openings",
        title,
        "",
        "openings",
        WITH_TURNS,
        (title, say("Played by somebody"), *EFFECT_COLUMNS),
        rows,
        NOTE_TURNS,
        joined([onward, first_of(len(rows), len(rows) + result.more), effects_note(result.scope)]),
        Plot("dots", (2, 3), EFFECT_AXIS, most=10),
        conclusion=4 if any(one.verdict != "too few" for one in effects.values()) else 1,
    )
    short = say_n(
        "{n} more game ended in round {round}, and is left out.",
        "{n:,} more games ended in round {round}, and are left out.",
        result.too_short,
        round=turn,
    )
    remarks = [short] if result.too_short else []
    if not rows:
        nothing = say("No game that counts notes such a turn {turn} and goes on.", turn=turn)
        return Report(say("Openings"), nothing, [section], remarks)
    first = tops({name: effect.games for name, effect in effects.items()})
    commonest = say_n(
        "The commonest way to play turn {turn} is {openings}, in {games}.",
        "The commonest ways to play turn {turn} are {openings}, each in {games}.",
        len(first),
        turn=turn,
        openings=quoted(first),
        games=rows[0][1].basis,
    )
    return Report(
        say("Openings"),
        joined([commonest, standouts(effects)]),
        [section],
        remarks,
        ranking_certainty(result.games, effects.values()),
        standout_picture(effects) or Picture(say("Games in which somebody played it"), dots[:4]),
    )
