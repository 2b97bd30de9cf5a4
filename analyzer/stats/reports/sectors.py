"""Sectors side by side."""

from collections.abc import Sequence

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.questions.sector_results import AtTheEnd, Headline, SectorEnd, Sectors
from analyzer.stats.reports.links import SectorLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    RANKING_NOTE,
    Cell,
    Plot,
    Report,
    Section,
    effect_cells,
    few_games,
    rate_cell,
    standouts,
    text_cell,
)
from analyzer.words import listed


def end_cells(entry: AtTheEnd, name: str, **filters: object) -> list[Cell]:
    return [
        rate_cell(entry.decided, games_link("decided", name, n=0, **filters)),
        rate_cell(entry.winner_held, games_link("winner-held", name, n=0, **filters)),
    ]


def sectors_report(result: Sectors) -> Report:
    entries, at = result.sectors, result.round
    effects = {one.sector: one.effect for one in entries}
    rows = [
        [_named(one), *effect_cells(one.effect, games_link("held", one.sector, n=at))]
        for one in entries
    ]
    ranking = Section(
        "effects",
        f"Holding a sector after round {at}",
        standouts(effects, "sector"),
        "effect-adjusted",
        ANY_LOG,
        ("Sector", *EFFECT_COLUMNS),
        rows,
        f"No game notes who held a sector after round {at}.",
        RANKING_NOTE,
        Plot("dots", (1, 2), EFFECT_AXIS),
    )
    ends = _comparison(entries, _most_decisive(entries), "")
    opening = f"{ends.finding}." if ends.has_figures else "No game notes who held a sector yet."
    # Results from a play history note no sector, however many they are.
    noted = max([one.winner_held.games for one in entries if one.winner_held], default=0)
    return Report("Sectors", opening, [ends, ranking], few_games(noted))


def beside(result: Headline) -> Section:
    name, own = result.sector, result.decided
    entries = [one for one in result.sectors if one.sector in (*SPECIAL_SECTORS, name)]
    others = [one.decided for one in entries if one.decided and one.sector != name]
    if own is None or not others or own.games < ENOUGH_GAMES:
        finding = f"Too few games to tell {name} from the other sectors"
    else:
        above = sum(other.high < own.low for other in others)
        below = sum(other.low > own.high for other in others)
        clearly = [
            f"{word} often than {count}"
            for word, count in (("more", above), ("less", below))
            if count
        ]
        finding = f"{name} cannot be told from the special sectors beside it"
        if clearly:
            finding = f"{name} decides {listed(clearly)} of the {len(others)} beside it"
    return _comparison(entries, finding, name)


def _named(entry: SectorEnd) -> Cell:
    return text_cell(entry.sector, SectorLink(entry.sector))


def _most_decisive(entries: Sequence[SectorEnd]) -> str:
    rated = {
        one.sector: one.decided for one in entries if one.decided and one.sector in SPECIAL_SECTORS
    }
    if not any(one.count for one in rated.values()):
        return "No special sector has been the margin of victory yet"
    name = max(rated, key=lambda name: rated[name].rate)
    top = rated.pop(name)
    words = f"{name} was the margin of victory in {rate_cell(top).basis}"
    if top.games < ENOUGH_GAMES:
        return f"{words}, which is too few to rank the sectors by"
    clear = all(one.high < top.low for one in rated.values())
    return f"{words}: the most of any special sector{'' if clear else ', though not clearly'}"


def _comparison(entries: Sequence[SectorEnd], finding: str, marked: str) -> Section:
    return Section(
        "beside",
        "Beside the other sectors" if marked else "At the end of the game",
        finding,
        "decided",
        ANY_LOG,
        ("Sector", "Decided", "Winner held"),
        [[_named(one), *end_cells(one, one.sector)] for one in entries],
        "No game notes who held a sector at the end.",
        "In a one-point win, every sector that the winner holds decides. Each sector is counted "
        "over its own games.",
        Plot("dots", (1, 2), "Share of games", marked),
        table=False,
    )
