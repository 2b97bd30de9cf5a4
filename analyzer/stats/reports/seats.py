"""The page on the shape of games."""

from math import inf
from typing import Final

from analyzer.stats.drill_down import GameSet
from analyzer.stats.estimators.estimates import Gap, Mean
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.questions.seats import BIG_COMEBACK, Seat, Seats, Shape
from analyzer.stats.reports.links import GamesLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    WITH_TURNS,
    Cell,
    Picture,
    Plot,
    Report,
    Section,
    effect_cell,
    mean_cell,
    out_of,
    rate_cell,
    text_cell,
    verdict_cell,
)
from analyzer.stats.reports.wording import NOTE_TURNS, PAR_TICK, certainty, par_words, wins_dot
from analyzer.words import joined, listed, number, percent, say

_SHAPE: Final = (
    say("Rounds"),
    say("Ended on influence"),
    say("Ended by Tortuga"),
    say("Won from {gap} or more behind", gap=BIG_COMEBACK),
)
_VARIANTS: Final = {"standard": say("Standard"), "great hunt": say("Great Hunt")}


def seats_report(result: Seats) -> Report:
    title, length = say("Seats and endings"), _length(result)
    sections = [
        _seats(result.seats),
        length,
        _deficits(result),
        _endings(result),
        _leaders(result),
        _variants(result),
    ]
    if not result.seats:
        unknown = say("No game that counts notes its turn order.")
        games = result.length.games if result.length else 0
        return Report(
            title, joined([unknown, length.finding]), sections, certainty=certainty(games)
        )
    # The first seat of the commonest size of game, or of a size in which the seat matters.
    usual = max(
        result.seats, key=lambda one: (one.verdict in ("strong", "weak"), one.win_share.games)
    ).players
    own = [one for one in result.seats if one.players == usual]
    won = own[0].win_share
    first = say(
        "With {count} players, whoever began won {games}.",
        count=usual,
        games=out_of(won.count, won.games),
    )
    dots = [wins_dot(say("Seat {seat}", seat=one.seat + 1), _gap(one)) for one in own]
    return Report(
        title,
        joined([first, _seats_finding(result.seats)]),
        sections,
        certainty=certainty(won.games),
        picture=Picture(say("Wins by seat, with {count} players", count=usual), dots, PAR_TICK),
    )


def _seat(entry: Seat) -> str:
    return say("Seat {seat} of {count}", seat=entry.seat + 1, count=entry.players)


def _gap(seat: Seat) -> Gap:
    won, par = seat.win_share, seat.par
    return Gap(won.rate - par, won.low - par, won.high - par, won.games, won.rate, par)


def _seats_finding(entries: list[Seat]) -> str:
    above, below = (
        listed(
            [
                say("seat {seat} of {count}", seat=one.seat + 1, count=one.players)
                for one in entries
                if one.verdict == side
            ],
            3,
        )
        for side in ("strong", "weak")
    )
    if above and below:
        return say(
            "Players win more from {above}, and less from {below}.", above=above, below=below
        )
    if above:
        return say("Players win more from {seats}.", seats=above)
    if below:
        return say("Players win less from {seats}.", seats=below)
    if all(one.verdict == "too few" for one in entries):
        return say("It is too early to say whether the seat matters.")
    return say("No seat is clearly better or worse.")


def _seats(entries: list[Seat]) -> Section:
    rows = [
        [
            text_cell(_seat(one)),
            rate_cell(one.win_share, link := games_link("ordered", size=one.players), shared=True),
            text_cell(percent(one.par)),
            effect_cell(_gap(one), link),
            verdict_cell(one.verdict),
        ]
        for one in entries
    ]
    return Section(
        "seats",
        say("Turn order"),
        "",
        "seats",
        ANY_LOG,
        (say("Seat"), say("Win share"), say("Par"), say("Against par"), say("Verdict")),
        rows,
        say("Note the players in their turn order to fill this."),
        say("Par is an average player's share. “Against par” is extra wins in 100 games."),
        Plot("dots", (3,), EFFECT_AXIS),
        conclusion=4,
    )


def _length(result: Seats) -> Section:
    rows = [
        [text_cell(str(one.rounds)), rate_cell(one.share, games_link("length", n=one.rounds))]
        for one in result.lengths
    ]
    mean = mean_cell(result.length)
    finding = say(
        "Games lasted {rounds} rounds on average, over {games} with turns.",
        rounds=mean.text,
        games=mean.basis,
    )
    return Section(
        "length",
        say("Game length"),
        finding if rows else "",
        "length-and-endings",
        WITH_TURNS,
        (say("Rounds"), say("Games")),
        rows,
        NOTE_TURNS,
        plot=Plot("bars", (1,), say("Share of games")),
        table=False,
    )


def _deficits(result: Seats) -> Section:
    rows = [
        [text_cell(str(one.behind)), rate_cell(one.share, games_link("deficit", n=one.behind))]
        for one in result.deficits
    ]
    return Section(
        "comebacks",
        say("Comebacks"),
        say(
            "The winner came from {gap} or more behind in {games}.",
            gap=BIG_COMEBACK,
            games=rate_cell(result.comebacks).basis,
        ),
        "comebacks",
        WITH_TURNS,
        (say("The winner's worst deficit"), say("Games")),
        rows,
        NOTE_TURNS,
        say(
            "Longer games leave more time to fall behind. The table of leaders uses a fixed round."
        ),
        Plot("bars", (1,), say("Share of games")),
        table=False,
    )


def _shape(entry: Shape | Seats, **filters: object) -> list[Cell]:
    def link(kind: str, **more: object) -> GamesLink:
        return GamesLink(GameSet(kind), filters | more)

    return [
        mean_cell(entry.length, link("logged")),
        *[
            rate_cell(entry.endings[way], link("all", ended=way))
            for way in ("influence", "tortuga")
        ],
        rate_cell(entry.comebacks, link("comeback")),
    ]


def _endings(result: Seats) -> Section:
    rows = [
        [text_cell(say("{count} players", count=one.players)), *_shape(one, players=one.players)]
        for one in result.by_players
    ]
    fell = result.endings["tortuga"]
    return Section(
        "endings",
        say("Endings"),
        say("Tortuga fell in {games}.", games=rate_cell(fell).basis) if fell else "",
        "length-and-endings",
        ANY_LOG,
        (say("Players"), *_SHAPE),
        [[text_cell(say("All")), *_shape(result)], *rows],
        say("Note the final scores to fill this."),
        conclusion=3,
    )


def _leaders(result: Seats) -> Section:
    at = result.round
    link = games_link("uneven", n=at)
    rows = [
        [text_cell(say("In the lead")), effect_cell(result.leader, link)],
        [text_cell(say("In last place")), effect_cell(result.last, link)],
    ]
    finding = ""
    if led := result.leader:
        won = say("The leader won {games}.", games=out_of(led.win_share * led.games, led.games))
        finding = joined([won, par_words(led)])
    return Section(
        "leaders",
        say("Leading and trailing after round {round}", round=at),
        finding,
        "comebacks",
        ANY_LOG,
        (say("After round {round}", round=at), EFFECT_AXIS),
        rows,
        say("Note every score after round {round} to fill this.", round=at),
    )


def _variants(result: Seats) -> Section:
    standard, hunt = result.variants
    rows = [
        [text_cell(_VARIANTS[one.variant]), *_shape(one, variant=one.variant)]
        for one in (standard, hunt)
    ]
    return Section(
        "variants",
        say("The Great Hunt against the standard game"),
        _longer(standard.length, hunt.length),
        "variants",
        ANY_LOG,
        (say("Variant"), *_SHAPE),
        rows if standard.games and hunt.games else [],
        say("Play both variants to fill this."),
        say("Filter by player count if the two were played at different tables."),
    )


def _longer(standard: Mean | None, hunt: Mean | None) -> str:
    if not (standard and hunt and min(standard.games, hunt.games) >= ENOUGH_GAMES):
        return say("There are too few games to compare them.")
    gap = number(abs(hunt.mean - standard.mean))
    if (hunt.low or 0.0) > (standard.high or inf):
        return say("Great Hunt games were {gap} rounds longer.", gap=gap)
    if (hunt.high or inf) < (standard.low or 0.0):
        return say("Great Hunt games were {gap} rounds shorter.", gap=gap)
    return say("They do not clearly differ in length.")
