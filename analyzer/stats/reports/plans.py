"""The pages on what players choose: cards, openings and strategies."""

from typing import Final

from analyzer.stats.questions.cards import Cards, CardStats
from analyzer.stats.questions.openings import Openings
from analyzer.stats.questions.strategies import Source, Strategies
from analyzer.stats.reports.links import OpeningLink, games_link
from analyzer.stats.reports.parts import (
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    FULL_ONLY,
    MISSING,
    RANKING_NOTE,
    WITH_TURNS,
    Plot,
    Report,
    Section,
    cautions,
    effect_cell,
    effect_cells,
    mean_cell,
    rate_cell,
    standouts,
    text_cell,
)

_NEEDS_TURNS: Final = "This needs table or full logs, and none meets the filters."
_SOURCES: Final = {
    "sectors": "Sectors",
    "fights": "Fights",
    "hunts": "Hunts",
    "cards": "Scrapped cards",
    "other": "Other sources",
}


def cards_report(result: Cards) -> Report:
    cards, at = result.cards, result.round
    got = [one for one in cards if one.bought and one.bought.count]
    finding = standouts({one.card: one.effect for one in got}, "card")
    rows = [
        [
            text_cell(one.card),
            rate_cell(one.bought, games_link("card", one.card)),
            mean_cell(one.first_round, games_link("card", one.card)),
            *effect_cells(one.effect, games_link("card-by", one.card, n=at)),
        ]
        for one in got
    ]
    empty = "No log names a card that was bought or hunted." if result.games else _NEEDS_TURNS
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
        answer = f"The commonest card is {got[0].card}, got in {rows[0][1].basis}. {finding}."
    return Report(
        "Cards",
        answer,
        [ranking, _hidden(cards, at)],
        cautions(result.games, (one.effect for one in got)),
    )


def _hidden(cards: list[CardStats], at: int) -> Section:
    rows = [
        [
            text_cell(name := one.card),
            rate_cell(one.taken_when_offered, games_link("offered", name), shared=True),
            effect_cell(one.drawn_early, games_link("drawn-by", name, n=at)),
            effect_cell(one.not_drawn_early, games_link("not-drawn-by", name, n=at)),
            effect_cell(one.drawn, games_link("drawn", name)),
            effect_cell(one.not_drawn, games_link("not-drawn", name)),
        ]
        for one in cards
        if one.taken_when_offered or one.drawn or one.not_drawn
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


def openings_report(result: Openings) -> Report:
    path, turn, branches = result.path, result.turn, result.openings
    finding = standouts({one.opening: one.effect for one in branches}, "opening")
    rows = []
    for one in branches:
        steps = [*path, one.opening]
        games = games_link("opening", *steps)
        deeper = games if result.last else OpeningLink(steps)
        rows.append(
            [
                text_cell(one.opening, deeper),
                rate_cell(one.played, games),
                *effect_cells(one.effect, games),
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
        f"Choose a row to see {'its games' if result.last else 'the turns that followed it'}. "
        f"{RANKING_NOTE}",
        Plot("dots", (2, 3), EFFECT_AXIS, most=10),
    )
    answer = empty
    if rows:
        name, played = rows[0][:2]
        answer = f"The commonest turn {turn} is “{name.text}”, in {played.basis}. {finding}."
    return Report(
        "Openings", answer, [section], cautions(result.games, (one.effect for one in branches))
    )


def strategies_report(result: Strategies) -> Report:
    sources, styles = _sources(result.sources), _styles(result)
    answer = f"{sources.finding}. {styles.finding}." if sources.rows else _NEEDS_TURNS
    return Report(
        "Strategies",
        answer,
        [sources, styles, _matchups(result)],
        cautions(result.games, (one.effect for one in result.styles)),
    )


def _sources(sources: list[Source]) -> Section:
    link, finding = games_link("logged"), ""
    rows = [
        [
            text_cell(_SOURCES[one.source]),
            mean_cell(one.winners, link),
            mean_cell(one.others, games_link("lost")),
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


def _styles(result: Strategies) -> Section:
    rows = [
        [
            text_cell(one.style),
            text_cell(one.rule.capitalize()),
            rate_cell(one.played, games_link("style", one.style)),
            *effect_cells(one.effect, games_link("style", one.style)),
        ]
        for one in result.styles
    ]
    at = result.round
    return Section(
        "styles",
        f"Play styles of the first {at} rounds",
        standouts({one.style: one.effect for one in result.styles}, "style"),
        "play-styles",
        WITH_TURNS,
        ("Style", "The first rule that fits", "Played by somebody", *EFFECT_COLUMNS),
        rows,
        f"No log notes a player's first {at} turns and goes on.",
        RANKING_NOTE,
        Plot("dots", (3, 4), EFFECT_AXIS),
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
