"""The table of players."""

from dataclasses import replace
from typing import Final

from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.estimators.ratings import AVERAGE, SETTLED_GAMES, Rating
from analyzer.stats.questions.players import Players, Standing
from analyzer.stats.reports.links import Link, PlayerLink, games_link
from analyzer.stats.reports.parts import (
    EVERY_LOG,
    Cell,
    Dot,
    Picture,
    Report,
    Section,
    count_cell,
    effect_cell,
    mean_cell,
    out_of,
    text_cell,
)
from analyzer.stats.reports.wording import MOST_DOTS, PAR_TICK, certainty, tops
from analyzer.stats.sums import Record
from analyzer.words import joined, listed, say

RECORD_COLUMNS: Final = (say("Wins"), say("An average player's wins"), say("Against par"))
RECORD_NOTE: Final = say("“Against par” is extra wins in 100 games, against an average player.")


def record_cells(entry: Record, link: Link) -> list[Cell]:
    return [count_cell(entry.wins), count_cell(entry.par), effect_cell(entry.against_par, link)]


def rating_cell(rating: Rating | None, link: Link | None = None) -> Cell:
    few = say("few games") if rating and rating.provisional else ""
    return replace(mean_cell(rating, link), mark=few)


def players_report(result: Players) -> Report:
    rows = [
        [
            text_cell(one.player, PlayerLink(one.player)),
            rating_cell(one.rating, games_link("player", one.player)),
            *record_cells(one, games_link("player", one.player)),
        ]
        for one in result.players
    ]
    note = say(
        "A rating comes from whom a player finished ahead of, and how good those rivals are. "
        "{average:g} is average. “Few games” is fewer than {settled}.",
        average=AVERAGE,
        settled=SETTLED_GAMES,
    )
    section = Section(
        "ratings",
        say("Ratings"),
        "",
        "ratings",
        EVERY_LOG,
        (say("Player"), say("Rating"), *RECORD_COLUMNS),
        rows,
        say("No game that meets the filters names a player."),
        joined([note, RECORD_NOTE]),
        open=True,
    )
    rated = [(one, one.rating) for one in result.players if one.rating]
    if not rated:
        return Report(say("Players"), section.empty, [section])
    dots = [
        Dot(name, replace(cell, link=None), cell.text, AVERAGE)
        for name, cell, *_ in rows[: min(MOST_DOTS, len(rated))]
    ]
    answer, sure = _top(rated)
    return Report(
        say("Players"),
        answer,
        [section],
        (),
        sure,
        Picture(say("The highest ratings"), dots, PAR_TICK),
    )


def _top(rated: list[tuple[Standing, Rating]]) -> tuple[str, str]:
    """A guest's one good evening does not lead the page, while somebody's rating is settled."""
    regulars = [(one, rating) for one, rating in rated if not rating.provisional] or rated
    answer, sure = _highest(regulars)
    above = [one.player for one, rating in rated if rating.mean >= regulars[0][1].mean]
    guests = [name for name in above if all(one.player != name for one, _ in regulars)]
    aside = say(
        "That leaves aside {players}, with fewer than {settled} games.",
        players=listed(guests, 3),
        settled=SETTLED_GAMES,
    )
    return joined([answer, aside if guests else ""]), sure


def _highest(rated: list[tuple[Standing, Rating]]) -> tuple[str, str]:
    first = tops({one.player: rating.mean for one, rating in rated})
    best, rating = rated[0]
    if len(first) > 1:
        return say("{players} share the highest rating.", players=listed(first, 3)), certainty(
            rating.games
        )
    answer = say(
        "{player} has the highest rating, and won {games}.",
        player=best.player,
        games=out_of(best.wins, best.games),
    )
    if rating.games < ENOUGH_GAMES or len(rated) == 1:
        return answer, certainty(rating.games)
    close = [one.player for one, other in rated[1:] if other.high >= rating.low]
    if close:
        return answer, say(
            "That may be luck: {players} could be as good.", players=listed(close, 3)
        )
    return answer, say("That lead is more than luck.")
