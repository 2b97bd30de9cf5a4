"""The page on sources of influence and play styles."""

from dataclasses import replace
from typing import Final

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.labels import style_words
from analyzer.stats.questions.strategies import Source, Strategies
from analyzer.stats.reports.links import games_link
from analyzer.stats.reports.parts import (
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    MISSING,
    WITH_TURNS,
    Dot,
    Picture,
    Plot,
    Report,
    Section,
    effect_cells,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.wording import (
    NOTE_TURNS,
    effects_note,
    ranking_certainty,
    standouts,
    tops,
)
from analyzer.words import joined, listed, number, say, say_n

_SOURCES: Final = {
    "sectors": say("Sectors"),
    "fights": say("Fights"),
    "hunts": say("Hunts"),
    "cards": say("Scrapped cards"),
    "other": say("Other sources"),
}
_RULES: Final = {
    "Hunter": say("Won a hunt, and hunted at least as often as they attacked"),
    "Raider": say("Started a fight"),
    "Conqueror": say("Conquered two sectors or more"),
    "Builder": say("Bought or scrapped four cards or more"),
    "Drifter": say("Did none of these"),
}


def strategies_report(result: Strategies) -> Report:
    sources, styles = _sources(result.sources), _styles(result)
    sections = [sources, styles, _matchups(result)]
    if not sources.rows:
        return Report(
            say("Strategies"), say("No game that counts was recorded turn by turn."), sections
        )
    means = {name.text: cell.value or 0.0 for name, cell, _ in sources.rows}
    first = tops(means)
    most = say_n(
        "{sources} gave winners the most: {part} of their {total} influence, on average.",
        "{sources} gave winners the most: each {part} of their {total} influence, on average.",
        len(first),
        sources=listed(first),
        part=number(means[first[0]]),
        total=number(sum(means.values())),
    )
    effects = [one.effect for one in result.styles]
    judged = any(one.verdict != "too few" for one in effects)
    early = say("It is too early to say which play styles go with winning.")
    plain = say("No play style clearly goes with winning or losing.") if judged else early
    named = any(one.verdict in ("strong", "weak") for one in effects)
    dots = [Dot(name, replace(cell, link=None), cell.text) for name, cell, _ in sources.rows]
    return Report(
        say("Strategies"),
        joined([most, styles.finding if named else plain]),
        sections,
        certainty=ranking_certainty(result.games, effects),
        picture=Picture(say("Where winners' influence came from"), dots),
    )


def _sources(sources: list[Source]) -> Section:
    rows = [
        [
            text_cell(_SOURCES[one.source]),
            mean_cell(one.winners, games_link("logged")),
            mean_cell(one.others, games_link("lost")),
        ]
        for one in sources
    ]
    return Section(
        "sources",
        say("Where influence comes from"),
        "",
        "sources-of-influence",
        WITH_TURNS,
        (say("Source"), say("Winners"), say("The others")),
        rows,
        NOTE_TURNS,
        say(
            "This describes how games ended, and not what wins them. "
            "The play styles rest on fixed rounds."
        ),
        Plot("dots", (1, 2), say("Influence at the end")),
        table=False,
    )


def _styles(result: Strategies) -> Section:
    effects: dict[str, Effect] = {style_words(one.style): one.effect for one in result.styles}
    rows = [
        [
            text_cell(style_words(one.style)),
            text_cell(_RULES[one.style]),
            rate_cell(one.played, games_link("style", one.style)),
            *effect_cells(one.effect, games_link("style", one.style)),
        ]
        for one in result.styles
    ]
    at = result.round
    unstyled = result.games - max(
        [one.played.games for one in result.styles if one.played], default=0
    )
    short = say_n(
        "{n} game was over by then or has unnoted turns, and is left out.",
        "{n:,} games were over by then or have unnoted turns, and are left out.",
        unstyled,
    )
    return Section(
        "styles",
        say("Play styles of the first {rounds} rounds", rounds=at),
        standouts(effects),
        "play-styles",
        WITH_TURNS,
        (say("Style"), say("The first rule that fits"), say("Played by somebody"), *EFFECT_COLUMNS),
        rows,
        say("Record a game's first {rounds} rounds to fill this.", rounds=at),
        joined([short if unstyled else "", effects_note(result.scope)]),
        Plot("dots", (3, 4), EFFECT_AXIS),
        conclusion=5,
    )


def _matchups(result: Strategies) -> Section:
    names = [one.style for one in result.styles]
    cells = {
        (one.style, one.against): rate_cell(
            one.ahead, games_link("matchup", one.style, one.against), shared=True
        )
        for one in result.matchups
    }
    rows = [
        [
            text_cell(style_words(one)),
            *[cells.get((one, other), text_cell(MISSING)) for other in names],
        ]
        for one in names
    ]
    return Section(
        "matchups",
        say("Match-ups"),
        "",
        "match-ups",
        WITH_TURNS,
        (say("Style"), *[say("Ahead of {style}", style=style_words(name)) for name in names]),
        rows,
        say("No two styles have met yet."),
        say("How often the row's style finished ahead of the column's. Even is 50%."),
    )
