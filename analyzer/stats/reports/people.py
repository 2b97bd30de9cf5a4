"""The table of players, and one player's page."""

from typing import Final

from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.estimators.ratings import Rating
from analyzer.stats.questions.players import Player, Players, Record
from analyzer.stats.reports.links import GameLink, Link, PlayerLink, SectorLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    MISSING,
    WITH_TURNS,
    Cell,
    Plot,
    Report,
    Section,
    count_cell,
    effect_cell,
    few_games,
    games_words,
    mean_cell,
    rate_cell,
    text_cell,
)
from analyzer.words import number

_EVERY_LOG: Final = "result, table and full logs"
_NO_GAMES: Final = "No game of this player meets the filters."
_RECORD: Final = ("Wins", "Par", "Against par")


def _record(entry: Record, link: Link) -> list[Cell]:
    return [
        count_cell(entry.wins),
        count_cell(entry.par),
        effect_cell(entry.against_par, link),
    ]


def players_report(result: Players) -> Report:
    entries = result.players
    rows = [
        [
            text_cell(one.player, PlayerLink(one.player)),
            mean_cell(one.rating, games_link("player", one.player)),
            *_record(one, games_link("player", one.player)),
        ]
        for one in entries
    ]
    empty = "No game that meets the filters names a player."
    finding = _top([(one.player, one.rating) for one in entries if one.rating]) if entries else ""
    note = "Every place counts, not only wins. The order is by the low end of the interval."
    if result.rated_games < result.games:
        note += (
            f" Ratings use the latest {games_words(result.rated_games)}, and the other columns all."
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
    return Report(
        "Players", f"{finding}." if finding else empty, [section], few_games(result.games)
    )


def _top(rated: list[tuple[str, Rating]]) -> str:
    if not rated:
        return "No named player is in the games that are rated"
    first, rating = rated[0]
    if rating.games < ENOUGH_GAMES:
        return f"{first} heads the table, on too few games to be called the best"
    if any(one.high >= rating.low for _, one in rated[1:]):
        return f"{first} heads the table, but not clearly"
    return f"{first} heads the table, clear of the rest"


def player_report(result: Player) -> Report:
    name, answer = result.player, _NO_GAMES
    if result.games:
        gap = effect_cell(result.against_par)
        answer = (
            f"{name} won {number(result.wins)} of {games_words(result.games)}, where par is "
            f"{number(result.par)}: {gap.text} percentage points against par ({gap.interval})."
        )
    sections = [
        _history(result),
        *_results(result),
        _rivals(result),
        *_favourites(result),
        _recent(result),
    ]
    return Report(name, answer, sections, few_games(result.games))


def _history(result: Player) -> Section:
    rows = [
        [text_cell(str(one.number)), mean_cell(one.rating, GameLink(one.game))]
        for one in result.history
    ]
    now = mean_cell(result.rating)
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


def _results(result: Player) -> list[Section]:
    name = result.player
    counts = [
        [
            text_cell(f"{one.players} players"),
            *_record(one, games_link("player", name, players=one.players)),
        ]
        for one in result.by_players
    ]
    styles = [
        [text_cell(one.style), *_record(one, games_link("player-style", name, one.style))]
        for one in result.styles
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


def _rivals(result: Player) -> Section:
    rows = [
        [
            text_cell(one.player, PlayerLink(one.player)),
            rate_cell(one.ahead, games_link("met", result.player, one.player), shared=True),
            count_cell(one.wins),
            count_cell(one.their_wins),
        ]
        for one in result.head_to_head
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


def _favourites(result: Player) -> list[Section]:
    name = result.player
    sectors = [
        [
            text_cell(one.sector, SectorLink(one.sector)),
            rate_cell(one.held, games_link("player-sector", one.sector, name)),
        ]
        for one in result.sectors
    ]
    cards = [
        [
            text_cell(one.card),
            rate_cell(one.bought, games_link("player-card", name, one.card)),
        ]
        for one in result.cards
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


def _recent(result: Player) -> Section:
    rows = [
        [
            text_cell(one.title or f"Game {one.id[:8]}", GameLink(one.id)),
            text_cell(one.day or MISSING),
            text_cell(", ".join(one.players)),
            text_cell(one.origin),
            count_cell(one.rank),
            text_cell(MISSING) if one.score is None else count_cell(one.score),
        ]
        for one in result.recent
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
