"""Sectors side by side."""

from collections.abc import Sequence
from typing import Final

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.questions.sector_results import AtTheEnd, Headline, SectorEnd, Sectors
from analyzer.stats.reports.links import SectorLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    Cell,
    Picture,
    Plot,
    Report,
    Section,
    effect_cells,
    out_of,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.wording import (
    COMPARABLE,
    certainty,
    effects_note,
    rate_dot,
    standouts,
    tops,
)
from analyzer.words import joined, listed, say, term

END_COLUMNS: Final = (say("Decided"), say("Winner held"))
NOTE_HOLDERS: Final = say("Note who holds each sector at the end to fill this.")


def end_cells(entry: AtTheEnd, name: str, size: int = 0) -> list[Cell]:
    return [
        rate_cell(entry.decided, games_link("decided", name, size=size)),
        rate_cell(entry.winner_held, games_link("winner-held", name, size=size)),
    ]


def margins_picture(entries: Sequence[SectorEnd], marked: str = "") -> Picture | None:
    dots = [
        rate_dot(
            _named(one), one.decided, games_link("decided", one.sector), marked=one.sector == marked
        )
        for one in entries
        if one.decided and one.sector in (*SPECIAL_SECTORS, marked)
    ]
    return Picture(say("Games in which it was the margin"), dots) if dots else None


def sectors_report(result: Sectors) -> Report:
    entries, at = result.sectors, result.round
    effects: dict[str, Effect] = {term(one.sector): one.effect for one in entries}
    # Holders can win more than par, and still less than the sector's influence would predict.
    yardstick = say("That is beside a player with as much influence from elsewhere.")
    named = any(one.verdict in ("strong", "weak") for one in effects.values())
    ranking = Section(
        "effects",
        say("Holding a sector after round {round}", round=at),
        joined([standouts(effects), yardstick if named else ""]),
        "effect-adjusted",
        ANY_LOG,
        (say("Sector"), *EFFECT_COLUMNS),
        [
            [_named(one), *effect_cells(one.effect, games_link("held", one.sector, n=at))]
            for one in entries
        ],
        say("Note who holds each sector after round {round} to fill this.", round=at),
        effects_note(result.scope, list(effects.values())),
        Plot("dots", (1, 2), EFFECT_AXIS),
        conclusion=3,
    )
    answer, sure = _most_decisive(entries)
    ends = _comparison(entries, "", "")
    return Report(
        say("Sectors"), answer, [ends, ranking], certainty=sure, picture=margins_picture(entries)
    )


def beside(result: Headline) -> Section:
    name, own = result.sector, result.decided
    entries = [one for one in result.sectors if one.sector in (*SPECIAL_SECTORS, name)]
    others = {
        term(one.sector): one.decided
        for one in entries
        if one.decided and one.decided.games >= ENOUGH_GAMES and one.sector != name
    }
    if own is None or not others or own.games < ENOUGH_GAMES:
        return _comparison(entries, "", name)
    above = [sector for sector, other in others.items() if other.high < own.low]
    below = [sector for sector, other in others.items() if other.low > own.high]
    finding = joined(
        [
            say("It decides more often than {sectors}.", sectors=listed(above)) if above else "",
            say("It decides less often than {sectors}.", sectors=listed(below)) if below else "",
        ]
    )
    return _comparison(entries, finding or say("It does not clearly differ from them."), name)


def _named(entry: SectorEnd) -> Cell:
    return text_cell(term(entry.sector), SectorLink(entry.sector))


def _most_decisive(entries: Sequence[SectorEnd]) -> tuple[str, str]:
    """The answer, and how sure it is."""
    rated = {
        one.sector: one.decided for one in entries if one.decided and one.sector in SPECIAL_SECTORS
    }
    if not rated:
        return say("No game notes both the final scores and who held a special sector."), ""
    if not any(one.count for one in rated.values()):
        games = max(one.games for one in rated.values())
        return say("No special sector has been the margin of victory yet."), certainty(games)
    ranked = {name: one for name, one in rated.items() if one.games >= COMPARABLE}
    if len(ranked) < 2 or not any(one.count for one in ranked.values()):
        name = max(rated, key=lambda name: (rated[name].count, rated[name].games))
        top = rated[name]
        count = say(
            "{sector} was the margin of victory in {games}.",
            sector=term(name),
            games=out_of(top.count, top.games),
        )
        return joined([count, say("There are too few games to rank the sectors.")]), certainty(
            top.games
        )
    first = tops({name: one.rate for name, one in ranked.items()})
    top = ranked[first[0]]
    if len(first) > 1:
        each = [
            say(
                "{sector} ({games})",
                sector=term(name),
                games=out_of(ranked[name].count, ranked[name].games),
            )
            for name in first
        ]
        level = say(
            "Of the special sectors, {sectors} are level as the commonest margin of victory.",
            sectors=listed(each),
        )
        return level, certainty(min(ranked[name].games for name in first))
    second = max((name for name in ranked if name != first[0]), key=lambda name: ranked[name].rate)
    answer = say(
        "Of the special sectors, {sector} was the margin of victory most often, in {games}. "
        "Next is {second}, in {theirs}.",
        sector=term(first[0]),
        games=out_of(top.count, top.games),
        second=term(second),
        theirs=out_of(ranked[second].count, ranked[second].games),
    )
    if top.games < ENOUGH_GAMES:
        return answer, certainty(top.games)
    clear = all(one.high < top.low for name, one in ranked.items() if name != first[0])
    return answer, say("That lead is more than luck.") if clear else say("That lead may be luck.")


def _comparison(entries: Sequence[SectorEnd], finding: str, marked: str) -> Section:
    return Section(
        "beside",
        say("Beside the other sectors") if marked else say("At the end of the game"),
        finding,
        "decided",
        ANY_LOG,
        (say("Sector"), *END_COLUMNS),
        [[_named(one), *end_cells(one, one.sector)] for one in entries],
        NOTE_HOLDERS,
        say(
            "In a win by one point, every sector that the winner holds decides. "
            "Each sector is counted over its own games."
        ),
        Plot("dots", (1, 2), say("Share of games"), marked),
        table=False,
    )
