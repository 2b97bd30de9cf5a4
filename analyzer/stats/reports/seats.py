"""The page on the shape of games."""

from typing import Final

from analyzer.stats.estimators.estimates import Gap
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.questions.seats import BIG_COMEBACK, Seat, Seats, Shape
from analyzer.stats.reports.links import games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    WITH_TURNS,
    Cell,
    Plot,
    Report,
    Section,
    effect_cell,
    few_games,
    mean_cell,
    rate_cell,
    text_cell,
    verdict_cell,
)
from analyzer.words import listed, percent

_NEEDS_TURNS: Final = "This needs table or full logs."
_SHAPE: Final = (
    "Rounds",
    "Ended on influence",
    "Ended by Tortuga",
    f"Won from {BIG_COMEBACK} or more behind",
)


def seats_report(result: Seats) -> Report:
    seats, length = _seats(result.seats), _length(result)
    sections = [
        seats,
        length,
        _deficits(result),
        _endings(result),
        _leaders(result),
        _variants(result),
    ]
    findings = [f"{one.finding}." for one in (seats, length) if one.has_figures]
    answer = " ".join(findings) or "No game that meets the filters notes its turn order or length."
    return Report("Seats and endings", answer, sections, few_games(result.games))


def _seat(entry: Seat) -> str:
    return f"Seat {entry.seat + 1} of {entry.players}"


def _seats(entries: list[Seat]) -> Section:
    above, below = (
        [_seat(one).lower() for one in entries if one.verdict == side]
        for side in ("strong", "weak")
    )
    clear = [
        f"{words} par from {listed(names, 3)}"
        for words, names in (("above", above), ("below", below))
        if names
    ]
    if clear:
        finding = "Players do " + ", and ".join(clear)
    elif all(one.verdict == "too few" for one in entries):
        finding = "Too few games to say whether the seat matters"
    else:
        finding = "No seat is clearly better or worse than par"
    rows = []
    for one in entries:
        link, won, par = (
            games_link("seat-won", n=one.seat + 1, players=one.players),
            one.win_share,
            one.par,
        )
        gap = Gap(won.rate - par, won.low - par, won.high - par, won.games, won.rate, par)
        rows.append(
            [
                text_cell(_seat(one)),
                rate_cell(won, link, shared=True),
                text_cell(percent(par)),
                effect_cell(gap, link),
                verdict_cell(one.verdict),
            ]
        )
    return Section(
        "seats",
        "Turn order",
        finding,
        "seats",
        "every log whose turn order is known",
        ("Seat", "Win share", "Par", "Against par", "Verdict"),
        rows,
        "No game notes its turn order.",
        "",
        Plot("dots", (3,), "Win share above par, in percentage points"),
    )


def _length(result: Seats) -> Section:
    rows = [
        [
            text_cell(str(one.rounds)),
            rate_cell(one.share, games_link("length", n=one.rounds)),
        ]
        for one in result.lengths
    ]
    mean = mean_cell(result.length)
    return Section(
        "length",
        "Game length",
        f"Games lasted {mean.text} rounds on average, in {mean.basis} with turns",
        "length-and-endings",
        WITH_TURNS,
        ("Rounds", "Games"),
        rows,
        _NEEDS_TURNS,
        "",
        Plot("bars", (1,), "Share of games"),
        False,
    )


def _deficits(result: Seats) -> Section:
    rows = [
        [
            text_cell(str(one.behind)),
            rate_cell(one.share, games_link("deficit", n=one.behind)),
        ]
        for one in result.deficits
    ]
    often = rate_cell(result.comebacks).basis
    finding = f"The winner came from {BIG_COMEBACK} or more behind in {often}"
    return Section(
        "comebacks",
        "Comebacks",
        finding,
        "comebacks",
        WITH_TURNS,
        ("The winner's worst deficit", "Games"),
        rows,
        _NEEDS_TURNS,
        "Longer games leave more time to fall behind. The table of leaders below uses a fixed "
        "round.",
        Plot("bars", (1,), "Share of games"),
        False,
    )


def _shape(entry: Shape | Seats, **filters: object) -> list[Cell]:
    return [
        mean_cell(entry.length, games_link("logged", n=0, **filters)),
        *[
            rate_cell(entry.endings[way], games_link("all", n=0, ended=way, **filters))
            for way in ("influence", "tortuga")
        ],
        rate_cell(entry.comebacks, games_link("comeback", n=0, **filters)),
    ]


def _endings(result: Seats) -> Section:
    rows = [
        [text_cell(f"{one.players} players"), *_shape(one, players=one.players)]
        for one in result.by_players
    ]
    fell = result.endings["tortuga"]
    return Section(
        "endings",
        "Endings",
        f"Tortuga fell in {rate_cell(fell).basis}" if fell else "",
        "length-and-endings",
        ANY_LOG,
        ("Players", *_SHAPE),
        [[text_cell("All"), *_shape(result)], *rows],
        "No game notes how it ended.",
    )


def _leaders(result: Seats) -> Section:
    at = result.round
    link = games_link("uneven", n=at)
    rows = [
        [text_cell(words), effect_cell(gap, link)]
        for gap, words in ((result.leader, "In the lead"), (result.last, "In last place"))
    ]
    return Section(
        "leaders",
        f"Leading and trailing after round {at}",
        "",
        "comebacks",
        ANY_LOG,
        (f"After round {at}", "Win share against par, in points"),
        rows,
        f"No game notes uneven scores after round {at} and goes on.",
    )


def _variants(result: Seats) -> Section:
    standard, hunt = result.variants
    spans = [
        (one.low, one.mean, one.high)
        for one in (standard.length, hunt.length)
        if one and one.games >= ENOUGH_GAMES and one.low is not None and one.high is not None
    ]
    if len(spans) < 2:
        finding = "Too few games of one variant or both to compare them"
    elif spans[1][2] < spans[0][0] or spans[1][0] > spans[0][2]:
        gap = spans[1][1] - spans[0][1]
        finding = (
            f"Great Hunt games were {abs(gap):.1f} rounds {'longer' if gap > 0 else 'shorter'}"
        )
    else:
        finding = "The two variants do not clearly differ in length"
    rows = [
        [text_cell(one.variant.title()), *_shape(one, variant=one.variant)]
        for one in (standard, hunt)
    ]
    return Section(
        "variants",
        "The Great Hunt against the standard game",
        finding,
        "variants",
        ANY_LOG,
        ("Variant", *_SHAPE),
        rows,
        "No game notes its length or ending.",
        "Filter by player count if the two were played at different tables.",
    )
