"""The pages on what players choose: cards, openings and strategies."""

from typing import Final

from analyzer.stats.estimators.intervals import Json
from analyzer.stats.reports.parts import (
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    FULL_ONLY,
    MISSING,
    RANKING_NOTE,
    WITH_TURNS,
    Link,
    Plot,
    Section,
    StatsReport,
    cautions,
    effect_cell,
    effect_cells,
    games_link,
    mean_cell,
    rate_cell,
    standouts,
    text_cell,
)

PATH_PARAMETERS: Final = ("after", "then")
_NEEDS_TURNS: Final = "This needs table or full logs, and none meets the filters."
_SOURCES: Final = {
    "sectors": "Sectors",
    "fights": "Fights",
    "hunts": "Hunts",
    "cards": "Scrapped cards",
    "other": "Other sources",
}


def cards_sheet(report: Json) -> StatsReport:
    cards, at = report["cards"], report["round"]
    got = [one for one in cards if one["bought"]["count"]]
    finding = standouts({one["card"]: one["effect"] for one in got}, "card")
    rows = [
        [
            text_cell(one["card"]),
            rate_cell(one["bought"], games_link("card", one["card"])),
            mean_cell(one["first_round"], games_link("card", one["card"])),
            *effect_cells(one["effect"], games_link("card-by", one["card"], n=at)),
        ]
        for one in got
    ]
    empty = "No log names a card that was bought or hunted." if report["games"] else _NEEDS_TURNS
    ranking = Section(
        "cards",
        f"Getting a card by round {at}",
        finding,
        "cards",
        WITH_TURNS,
        ("Card", "Ever got", "First got in round", *EFFECT_COLUMNS),
        rows,
        empty,
        "“Ever got” grows with a game's length, so the effects count only cards got by round "
        f"{at}. {RANKING_NOTE}",
        Plot("dots", (3, 4), EFFECT_AXIS, most=24, ranked=True),
    )
    answer = empty
    if got:
        answer = f"The commonest card is {got[0]['card']}, got in {rows[0][1].basis}. {finding}."
    return StatsReport(
        "Cards", answer, [ranking, _hidden(cards, at)], cautions(report["games"], got)
    )


def _hidden(cards: list[Json], at: int) -> Section:
    rows = [
        [
            text_cell(name := one["card"]),
            rate_cell(one["taken_when_offered"], games_link("offered", name), shared=True),
            effect_cell(one["drawn_early"], games_link("drawn-by", name, n=at)),
            effect_cell(one["not_drawn_early"], games_link("not-drawn-by", name, n=at)),
            effect_cell(one["drawn"], games_link("drawn", name)),
            effect_cell(one["not_drawn"], games_link("not-drawn", name)),
        ]
        for one in cards
        if one["taken_when_offered"] or one["drawn"] or one["not_drawn"]
    ]
    return Section(
        "drawn",
        "Offered and drawn",
        "",
        "offered-and-drawn",
        FULL_ONLY,
        (
            "Card",
            "Taken when offered",
            f"Drawn by round {at}",
            f"Owned, not drawn by round {at}",
            "Ever drawn",
            "Owned, never drawn",
        ),
        rows,
        "Only full logs show markets and hands. Simulated games are full logs.",
        "The last four columns are owners' win share against par, in points. “Ever” and “never” "
        "depend on "
        f"the game's length: a card bought on the last turn is never drawn. Prefer the round {at} "
        "pair.",
    )


def opening_link(path: list[str]) -> Link:
    return Link("/stats/openings", dict(zip(PATH_PARAMETERS, path, strict=False)))


def openings_sheet(report: Json) -> StatsReport:
    path, turn, branches = report["path"], report["turn"], report["openings"]
    finding = standouts({one["opening"]: one["effect"] for one in branches}, "opening")
    rows = []
    for one in branches:
        steps = [*path, one["opening"]]
        games = games_link("opening", *steps)
        deeper = games if report["last"] else opening_link(steps)
        rows.append(
            [
                text_cell(one["opening"], deeper),
                rate_cell(one["played"], games),
                *effect_cells(one["effect"], games),
            ]
        )
    empty = f"No table or full log that meets the filters notes such a turn {turn} and goes on."
    section = Section(
        "openings",
        f"Turn {turn}",
        finding,
        "openings",
        WITH_TURNS,
        (f"Turn {turn}", "Played by somebody", *EFFECT_COLUMNS),
        rows,
        empty,
        f"Choose a row to see {'its games' if report['last'] else 'the turns that followed it'}. "
        f"{RANKING_NOTE}",
        Plot("dots", (2, 3), EFFECT_AXIS, most=10),
    )
    answer = empty
    if rows:
        name, played = rows[0][:2]
        answer = f"The commonest turn {turn} is “{name.text}”, in {played.basis}. {finding}."
    return StatsReport("Openings", answer, [section], cautions(report["games"], branches))


def strategies_sheet(report: Json) -> StatsReport:
    sources, styles = _sources(report["sources"]), _styles(report)
    answer = f"{sources.finding}. {styles.finding}." if sources.rows else _NEEDS_TURNS
    return StatsReport(
        "Strategies",
        answer,
        [sources, styles, _matchups(report)],
        cautions(report["games"], report["styles"]),
    )


def _sources(sources: list[Json]) -> Section:
    link, finding = games_link("logged"), ""
    rows = [
        [
            text_cell(_SOURCES[one["source"]]),
            mean_cell(one["winners"], link),
            mean_cell(one["others"], games_link("lost")),
        ]
        for one in sources
    ]
    if rows:
        top = max(rows, key=lambda row: row[1].value or 0.0)
        total = sum(row[1].value or 0.0 for row in rows)
        part = f"{top[1].text} of their {total:.1f} influence on average"
        finding = f"{top[0].text} gave winners the most: {part}"
    return Section(
        "sources",
        "Where influence comes from",
        finding,
        "sources-of-influence",
        WITH_TURNS,
        ("Source", "Winners", "The others"),
        rows,
        _NEEDS_TURNS,
        "This describes how games ended, and not what wins them. The styles below rest on fixed "
        "rounds.",
        Plot("dots", (1, 2), "Influence at the end"),
        table=False,
    )


def _styles(report: Json) -> Section:
    rows = [
        [
            text_cell(one["style"]),
            text_cell(one["rule"].capitalize()),
            rate_cell(one["played"], games_link("style", one["style"])),
            *effect_cells(one["effect"], games_link("style", one["style"])),
        ]
        for one in report["styles"]
    ]
    at = report["round"]
    return Section(
        "styles",
        f"Play styles of the first {at} rounds",
        standouts({one["style"]: one["effect"] for one in report["styles"]}, "style"),
        "play-styles",
        WITH_TURNS,
        ("Style", "The first rule that fits", "Played by somebody", *EFFECT_COLUMNS),
        rows,
        f"No log notes a player's first {at} turns and goes on.",
        RANKING_NOTE,
        Plot("dots", (3, 4), EFFECT_AXIS),
    )


def _matchups(report: Json) -> Section:
    names = [one["style"] for one in report["styles"]]
    cells = {
        (one["style"], one["against"]): rate_cell(
            one["ahead"], games_link("matchup", one["style"], one["against"]), shared=True
        )
        for one in report["matchups"]
    }
    rows = [
        [text_cell(one), *[cells.get((one, other), text_cell(MISSING)) for other in names]]
        for one in names
    ]
    return Section(
        "matchups",
        "Match-ups",
        "",
        "match-ups",
        WITH_TURNS,
        ("Style", *[f"Ahead of {name}" for name in names]),
        rows,
        "No two styles have met yet.",
        "How often the row's style finished ahead of the column's. Even is 50%.",
    )
