"""The table of players, and one player's page."""

from typing import Final

from analyzer.stats.estimators.intervals import ENOUGH_GAMES, Json
from analyzer.stats.reports.parts import (
    ANY_LOG,
    MISSING,
    WITH_TURNS,
    Cell,
    Link,
    Plot,
    Section,
    StatsReport,
    count_cell,
    effect_cell,
    few_games,
    games_link,
    mean_cell,
    number,
    player_link,
    plural,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.sectors import sector_link

_EVERY_LOG: Final = "result, table and full logs"
_NO_GAMES: Final = "No game of this player meets the filters."
_RECORD: Final = ("Wins", "Par", "Against par")


def _record(entry: Json, link: Link) -> list[Cell]:
    return [
        count_cell(entry["wins"]),
        count_cell(entry["par"]),
        effect_cell(entry["against_par"], link),
    ]


def players_sheet(report: Json) -> StatsReport:
    entries = report["players"]
    rows = [
        [
            text_cell(one["player"], player_link(one["player"])),
            mean_cell(one["rating"], games_link("player", one["player"])),
            *_record(one, games_link("player", one["player"])),
        ]
        for one in entries
    ]
    empty = "No game that meets the filters names a player."
    finding = _top([one for one in entries if one["rating"]]) if entries else ""
    note = "Every place counts, not only wins. The order is by the low end of the interval."
    if report["rated_games"] < report["games"]:
        note += (
            f" Ratings use the latest {plural(report['rated_games'])}, and the other columns all."
        )
    section = Section(
        "ratings",
        "Ratings",
        finding,
        "ratings",
        _EVERY_LOG,
        ("Player", "Rating", *_RECORD),
        rows,
        empty,
        note,
        Plot("dots", (1,), "Rating", most=15),
    )
    return StatsReport(
        "Players", f"{finding}." if finding else empty, [section], few_games(report["games"])
    )


def _top(rated: list[Json]) -> str:
    if not rated:
        return "No named player is in the games that are rated"
    first, rating = rated[0]["player"], rated[0]["rating"]
    if rating["games"] < ENOUGH_GAMES:
        return f"{first} heads the table, on too few games to be called the best"
    if any(one["rating"]["high"] >= rating["low"] for one in rated[1:]):
        return f"{first} heads the table, but not clearly"
    return f"{first} heads the table, clear of the rest"


def player_sheet(report: Json) -> StatsReport:
    name, answer = report["player"], _NO_GAMES
    if report["games"]:
        gap = effect_cell(report["against_par"])
        answer = (
            f"{name} won {number(report['wins'])} of {plural(report['games'])}, where par is "
            f"{number(report['par'])}: {gap.text} percentage points against par ({gap.interval})."
        )
    sections = [
        _history(report),
        *_results(report),
        _rivals(report),
        *_favourites(report),
        _recent(report),
    ]
    return StatsReport(name, answer, sections, few_games(report["games"]))


def _game_link(game: str) -> Link:
    return Link(f"/games/{game}", {})


def _history(report: Json) -> Section:
    rows = [
        [text_cell(str(one["number"])), mean_cell(one["rating"], _game_link(one["game"]))]
        for one in report["history"]
    ]
    now = mean_cell(report["rating"])
    return Section(
        "history",
        "Rating",
        f"Rated {now.text} ({now.interval}) after {now.basis}",
        "ratings",
        _EVERY_LOG,
        ("Game", "Rating"),
        rows,
        "No game of this player is among those rated.",
        "",
        Plot("line", (1,), "Rating", most=len(rows)),
        False,
    )


def _results(report: Json) -> list[Section]:
    name = report["player"]
    counts = [
        [
            text_cell(f"{one['players']} players"),
            *_record(one, games_link("player", name, players=one["players"])),
        ]
        for one in report["by_players"]
    ]
    styles = [
        [text_cell(one["style"]), *_record(one, games_link("player-style", name, one["style"]))]
        for one in report["styles"]
    ]
    return [
        Section(
            "par",
            "Results against par",
            "",
            "win-share-and-par",
            _EVERY_LOG,
            ("Players", *_RECORD),
            counts,
            _NO_GAMES,
        ),
        Section(
            "own-styles",
            "Play styles",
            "",
            "play-styles",
            WITH_TURNS,
            ("Style", *_RECORD),
            styles,
            "No log notes this player's early rounds.",
        ),
    ]


def _rivals(report: Json) -> Section:
    rows = [
        [
            text_cell(one["player"], player_link(one["player"])),
            rate_cell(
                one["ahead"], games_link("met", report["player"], one["player"]), shared=True
            ),
            count_cell(one["wins"]),
            count_cell(one["their_wins"]),
        ]
        for one in report["head_to_head"]
    ]
    return Section(
        "rivals",
        "Head to head",
        "",
        "head-to-head",
        _EVERY_LOG,
        ("Against", "Finished ahead", "Own wins", "Their wins"),
        rows,
        "No named rival yet.",
    )


def _favourites(report: Json) -> list[Section]:
    name = report["player"]
    sectors = [
        [
            text_cell(one["sector"], sector_link(one["sector"])),
            rate_cell(one["held"], games_link("player-sector", one["sector"], name)),
        ]
        for one in report["sectors"]
    ]
    cards = [
        [
            text_cell(one["card"]),
            rate_cell(one["bought"], games_link("player-card", name, one["card"])),
        ]
        for one in report["cards"]
    ]
    note = "Over whole games: habits, not advice."
    return [
        Section(
            "own-sectors",
            "Favourite sectors",
            "",
            "favourites",
            ANY_LOG,
            ("Sector", "Held at the end"),
            sectors,
            "No game notes a sector in this player's hands at the end.",
            note,
        ),
        Section(
            "own-cards",
            "Favourite cards",
            "",
            "favourites",
            WITH_TURNS,
            ("Card", "Ever bought"),
            cards,
            "No log names a card that this player bought.",
            note,
        ),
    ]


def _recent(report: Json) -> Section:
    rows = [
        [
            text_cell(one["title"] or f"Game {one['id'][:8]}", _game_link(one["id"])),
            text_cell(one["day"] or MISSING),
            text_cell(", ".join(one["players"])),
            text_cell(one["origin"]),
            count_cell(one["rank"]),
            text_cell(MISSING) if one["score"] is None else count_cell(one["score"]),
        ]
        for one in report["recent"]
    ]
    return Section(
        "recent",
        "Latest games",
        "",
        "head-to-head",
        _EVERY_LOG,
        ("Game", "Date", "Players", "Origin", "Place", "Influence"),
        rows,
        _NO_GAMES,
    )
