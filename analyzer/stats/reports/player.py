"""One player's page."""

from typing import Final

from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.stats.labels import ORIGIN_NAMES, day_words, style_words
from analyzer.stats.questions.players import Player
from analyzer.stats.reports.links import GameLink, PlayerLink, SectorLink, games_link
from analyzer.stats.reports.parts import (
    ANY_LOG,
    EVERY_LOG,
    MISSING,
    WITH_TURNS,
    Picture,
    Plot,
    Report,
    Section,
    count_cell,
    mean_cell,
    out_of,
    rate_cell,
    text_cell,
)
from analyzer.stats.reports.players import RECORD_COLUMNS, RECORD_NOTE, rating_cell, record_cells
from analyzer.stats.reports.wording import (
    NOTE_TURNS,
    PAR_TICK,
    certainty,
    first_of,
    par_words,
    wins_dot,
)
from analyzer.words import joined, listed, say, say_as, term

_NO_GAMES: Final = say("No game of this player meets the filters.")


def player_report(result: Player) -> Report:
    name, gap = result.player, result.against_par
    sections = [
        _history(result),
        *_results(result),
        _rivals(result),
        *_favourites(result),
        _recent(result),
    ]
    if gap is None:
        return Report(name, _NO_GAMES, sections)
    won = say("{player} won {games}.", player=name, games=out_of(result.wins, result.games))
    sure = certainty(gap.games)
    if gap.games >= ENOUGH_GAMES:
        clear = gap.low > 0 or gap.high < 0
        sure = (
            say("That difference is more than luck.")
            if clear
            else say("That difference may be luck.")
        )
    dots = [wins_dot(say("All games"), gap)]
    dots += [
        wins_dot(say("{count} players", count=one.players), one.against_par)
        for one in result.by_players
        if one.against_par and len(result.by_players) > 1
    ]
    picture = Picture(say("Games won"), dots, PAR_TICK)
    return Report(name, joined([won, par_words(gap)]), sections, (), sure, picture)


def _history(result: Player) -> Section:
    rows = [
        [text_cell(str(one.number)), mean_cell(one.rating, GameLink(one.game))]
        for one in result.history
    ]
    now = rating_cell(result.rating)
    note = say("Each point is the rating as that game's day ended.")
    latest = say("These are the latest {shown} of {games}.", shown=len(rows), games=now.basis)
    return Section(
        "history",
        say("Rating"),
        say("Rated {rating} after {games}, where 25 is average.", rating=now.text, games=now.basis),
        "ratings",
        EVERY_LOG,
        (say("Game"), say("Rating")),
        rows,
        say("This player has too few games, among so many players, to be rated."),
        joined([note, latest if len(rows) < result.games else ""]),
        Plot("line", (1,), say("Rating"), most=len(rows)),
        table=False,
    )


def _results(result: Player) -> list[Section]:
    name = result.player
    counts = [
        [
            text_cell(say("{count} players", count=one.players)),
            *record_cells(one, games_link("player", name, size=one.players)),
        ]
        for one in result.by_players
    ]
    styles = [
        [
            text_cell(style_words(one.style)),
            *record_cells(one, games_link("player-style", name, one.style)),
        ]
        for one in result.styles
    ]
    return [
        Section(
            "par",
            say("Results against par"),
            "",
            "win-share-and-par",
            EVERY_LOG,
            (say("Players"), *RECORD_COLUMNS),
            counts,
            _NO_GAMES,
            RECORD_NOTE,
            conclusion=3,
        ),
        Section(
            "own-styles",
            say("Play styles"),
            "",
            "play-styles",
            WITH_TURNS,
            (say("Style"), *RECORD_COLUMNS),
            styles,
            NOTE_TURNS,
            RECORD_NOTE,
            conclusion=3,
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
        say("Head to head"),
        "",
        "head-to-head",
        EVERY_LOG,
        (say("Against"), say("Finished ahead"), say("Own wins"), say("Their wins")),
        rows,
        say("No named rival yet."),
        first_of(len(rows), result.all_rivals),
    )


def _favourites(result: Player) -> list[Section]:
    name = result.player
    sectors = [
        [
            text_cell(term(one.sector), SectorLink(one.sector)),
            rate_cell(one.held, games_link("player-sector", one.sector, name)),
        ]
        for one in result.sectors
    ]
    cards = [
        [
            text_cell(term(one.card)),
            rate_cell(one.bought, games_link("player-card", name, one.card)),
        ]
        for one in result.cards
    ]
    note = say("Over whole games: habits, not advice.")
    return [
        Section(
            "own-sectors",
            say("Favourite sectors"),
            "",
            "favourites",
            ANY_LOG,
            (say("Sector"), say("Held at the end")),
            sectors,
            say("Note who holds each sector at the end to fill this."),
            note,
        ),
        Section(
            "own-cards",
            say("Favourite cards"),
            "",
            "favourites",
            WITH_TURNS,
            (say("Card"), say("Ever bought")),
            cards,
            say("Record which cards are bought to fill this."),
            joined([note, first_of(len(cards), result.all_cards)]),
        ),
    ]


def _recent(result: Player) -> Section:
    rows = [
        [
            text_cell(one.title or listed(one.players), GameLink(one.id)),
            text_cell(day_words(one.day) if one.day else MISSING),
            text_cell(", ".join(one.players)),
            text_cell(ORIGIN_NAMES[one.origin]),
            count_cell(one.rank),
            text_cell(MISSING) if one.score is None else count_cell(one.score),
        ]
        for one in result.recent
    ]
    return Section(
        "recent",
        say("Latest games"),
        "",
        "head-to-head",
        EVERY_LOG,
        (
            say("Game"),
            say("Date"),
            say("Players"),
            say("Origin"),
            say_as("rank", "Place"),
            say("Influence"),
        ),
        rows,
        _NO_GAMES,
        first_of(len(rows), result.games),
        conclusion=4,
    )
