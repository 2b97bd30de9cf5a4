"""The page on cards."""

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.questions.cards import Cards, CardStats
from analyzer.stats.reports.links import games_link
from analyzer.stats.reports.parts import (
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    FULL_ONLY,
    WITH_TURNS,
    Picture,
    Plot,
    Report,
    Section,
    effect_cell,
    effect_cells,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.wording import (
    MOST_DOTS,
    effects_note,
    ranking_certainty,
    rate_dot,
    standout_picture,
    standouts,
    tops,
)
from analyzer.stats.samples import MOST_RANKED
from analyzer.words import joined, listed, say, say_n, term


def cards_report(result: Cards) -> Report:
    at = result.round
    got = [(one, one.bought) for one in result.cards if one.bought and one.bought.count]
    effects: dict[str, Effect] = {term(one.card): one.effect for one, _ in got}
    rows = [
        [
            text_cell(term(one.card)),
            rate_cell(bought, games_link("card", one.card)),
            mean_cell(one.first_round, games_link("card", one.card)),
            *effect_cells(one.effect, games_link("card-by", one.card, n=at)),
        ]
        for one, bought in got
    ]
    note = say(
        "“Ever got” grows with a game's length, so the effects count "
        "only cards got by round {round}.",
        round=at,
    )
    most = say("Only the {most} commonest cards have effects.", most=MOST_RANKED)
    ranking = Section(
        "cards",
        say("Getting a card by round {round}", round=at),
        "",
        "cards",
        WITH_TURNS,
        (say("Card"), say("Ever got"), say("First got in round"), *EFFECT_COLUMNS),
        rows,
        say("Record which cards are bought to fill this."),
        joined([note, effects_note(result.scope), most if len(rows) > MOST_RANKED else ""]),
        Plot("dots", (3, 4), EFFECT_AXIS, most=24, ranked=True),
        conclusion=5 if any(one.verdict != "too few" for one in effects.values()) else 1,
    )
    sections = [ranking, _hidden(result.cards, at)]
    if not got:
        return Report(
            say("Cards"),
            say("No game that counts names a card that was bought or hunted."),
            sections,
        )
    first = tops({term(one.card): bought.count for one, bought in got})
    commonest = say_n(
        "The commonest card is {cards}, got in {games}.",
        "The commonest cards are {cards}, each got in {games}.",
        len(first),
        cards=listed(first, 3),
        games=rows[0][1].basis,
    )
    short = say_n(
        "{n} game was over by round {round}, so it is in no card's effect.",
        "{n:,} games were over by round {round}, so they are in no card's effect.",
        result.too_short,
        round=at,
    )
    dots = [
        rate_dot(text_cell(term(one.card)), bought, games_link("card", one.card))
        for one, bought in got[:MOST_DOTS]
    ]
    return Report(
        say("Cards"),
        joined([commonest, standouts(effects)]),
        sections,
        [short] if result.too_short else [],
        ranking_certainty(result.games, effects.values()),
        standout_picture(effects) or Picture(say("Games in which somebody got it"), dots),
    )


def _hidden(cards: list[CardStats], at: int) -> Section:
    rows = [
        [
            text_cell(term(name := one.card)),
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
        say("Offered and drawn"),
        "",
        "offered-and-drawn",
        FULL_ONLY,
        (
            say("Card"),
            say("Taken when offered"),
            say("Drawn by round {round}", round=at),
            say("Owned, not drawn by round {round}", round=at),
            say("Ever drawn"),
            say("Owned, never drawn"),
        ),
        rows,
        say("This needs markets and hands, which only practice and simulated games show."),
        say(
            "The last four columns are owners' extra wins in 100 games. “Ever” and “never” depend "
            "on the game's length: a card bought on the last turn is never drawn. Prefer the pair "
            "for round {round}.",
            round=at,
        ),
    )
