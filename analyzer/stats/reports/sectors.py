"""Sectors side by side."""

from analyzer.game.names import SPECIAL_SECTORS, sector_slug
from analyzer.stats.estimators.intervals import ENOUGH_GAMES, Json
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EFFECT_AXIS,
    EFFECT_COLUMNS,
    RANKING_NOTE,
    Cell,
    Link,
    Plot,
    Section,
    StatsReport,
    effect_cells,
    few_games,
    games_link,
    rate_cell,
    standouts,
    text_cell,
)


def sector_link(name: str) -> Link:
    return Link(f"/stats/sectors/{sector_slug(name)}", {})


def end_cells(entry: Json, name: str, **filters: object) -> list[Cell]:
    return [
        rate_cell(entry["decided"], games_link("decided", name, n=0, **filters)),
        rate_cell(entry["winner_held"], games_link("winner-held", name, n=0, **filters)),
    ]


def sectors_sheet(report: Json) -> StatsReport:
    entries, at = report["sectors"], report["round"]
    effects = {one["sector"]: one["effect"] for one in entries}
    rows = [
        [_named(one), *effect_cells(one["effect"], games_link("held", one["sector"], n=at))]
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
    noted = max([one["winner_held"]["games"] for one in entries if one["winner_held"]], default=0)
    return StatsReport("Sectors", opening, [ends, ranking], few_games(noted))


def beside(report: Json) -> Section:
    name, own = report["sector"], report["decided"]
    entries = [one for one in report["sectors"] if one["sector"] in (*SPECIAL_SECTORS, name)]
    others = [one["decided"] for one in entries if one["decided"] and one["sector"] != name]
    if own is None or not others or own["games"] < ENOUGH_GAMES:
        finding = f"Too few games to tell {name} from the other sectors"
    else:
        above = sum(other["high"] < own["low"] for other in others)
        below = sum(other["low"] > own["high"] for other in others)
        clearly = [
            f"{word} often than {count}"
            for word, count in (("more", above), ("less", below))
            if count
        ]
        finding = f"{name} cannot be told from the special sectors beside it"
        if clearly:
            finding = f"{name} decides {' and '.join(clearly)} of the {len(others)} beside it"
    return _comparison(entries, finding, name)


def _named(entry: Json) -> Cell:
    return text_cell(entry["sector"], sector_link(entry["sector"]))


def _most_decisive(entries: list[Json]) -> str:
    rated = [one for one in entries if one["decided"] and one["sector"] in SPECIAL_SECTORS]
    if not any(one["decided"]["count"] for one in rated):
        return "No special sector has been the margin of victory yet"
    top = max(rated, key=lambda one: one["decided"]["rate"])
    words = f"{top['sector']} was the margin of victory in {rate_cell(top['decided']).basis}"
    if top["decided"]["games"] < ENOUGH_GAMES:
        return f"{words}, which is too few to rank the sectors by"
    rest = [one["decided"]["high"] for one in rated if one is not top]
    clear = all(high < top["decided"]["low"] for high in rest)
    return f"{words}: the most of any special sector{'' if clear else ', though not clearly'}"


def _comparison(entries: list[Json], finding: str, marked: str) -> Section:
    return Section(
        "beside",
        "Beside the other sectors" if marked else "At the end of the game",
        finding,
        "decided",
        ANY_LOG,
        ("Sector", "Decided", "Winner held"),
        [[_named(one), *end_cells(one, one["sector"])] for one in entries],
        "No game notes who held a sector at the end.",
        "In a one-point win, every sector that the winner holds decides. Each sector is counted "
        "over its own games.",
        Plot("dots", (1, 2), "Share of games", marked),
        table=False,
    )
