"""Standings, records and a night, in words and plain tables."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Final, get_args

from analyzer.game.story.words import isolated
from analyzer.stats.league.night import MomentKind, Move, Night, NightGame, NightMoment
from analyzer.stats.league.records import Records
from analyzer.stats.league.seasons import Seasons
from analyzer.stats.league.standings import Line, Standings
from analyzer.stats.reports.parts import ANY_LOG, MISSING, Cell, Report, Section
from analyzer.store import Filters
from analyzer.words import date_words, either, joined, listed, number, percent, say, say_as, say_n

HOW_POINTS_COME: Final = say(
    "A player gets a point for each rival whom they finished ahead of, and half for a level "
    "finish. A shared win is split."
)
_MOST_NAMES: Final = 4
_MOST_MOMENTS: Final = 6
_TOP: Final = 5


def whole_year(filters: Filters) -> int | None:
    """The year that the filters' dates span exactly, if they do."""
    year = filters.since.year if filters.since else 1
    return (
        year if (filters.since, filters.until) == (date(year, 1, 1), date(year, 12, 31)) else None
    )


def season_name(filters: Filters) -> str:
    since, until = filters.since, filters.until
    if year := whole_year(filters):
        days: str = str(year)
    elif since and until:
        days = say("{first} to {last}", first=date_words(since), last=date_words(until))
    elif since:
        days = say("Since {date}", date=date_words(since))
    else:
        days = say("Until {date}", date=date_words(until)) if until else ""
    return joined([isolated(filters.tag or ""), days], ", ") or say("All time")


def standings_report(table: Standings) -> Report:
    leaders = [line for line in table.standings if line.place == 1]
    if not leaders:
        return Report(say("Standings"), _empty(table.scope.games, table.seasons), [])
    blanks = {
        "players": _names(line.player for line in leaders),
        "points": _league_points(leaders[0].points),
        "games": games_words(table.scope.games),
    }
    if leaders[1:]:
        answer = say("{players} share the lead with {points} each, after {games}.", **blanks)
    else:
        answer = say("{players} leads with {points}, after {games}.", **blanks)
    rows = [
        [
            *_cells(line),
            Cell(" ".join(str(one.place or MISSING) for one in line.form)),
            _figure(
                line.rating.mean if line.rating else None,
                "?" * bool(line.rating and line.rating.provisional),
            ),
        ]
        for line in table.standings
    ]
    columns = [*_COLUMNS, say("Latest places"), say("Rating")]
    order = {line.player: at for at, line in enumerate(table.standings)}
    meetings = [
        [Cell(one.player), Cell(one.rival), *map(_figure, (one.ahead, one.level, one.behind))]
        for one in sorted(table.head_to_head, key=lambda one: (order[one.player], order[one.rival]))
        if order[one.player] < order[one.rival]
    ]
    heads = [say("Player"), say("Rival"), say("Ahead"), say("Level"), say("Behind")]
    sections = [
        _section("standings", say("Standings"), columns, rows, HOW_POINTS_COME),
        _section("head-to-head", say("Head to head"), heads, meetings),
    ]
    return Report(say("Standings"), answer, sections)


def records_report(found: Records) -> Report:
    if not found.records:
        return Report(say("Records"), _empty(found.scope.games, found.seasons), [])
    first = found.records[0]
    answer = say(
        "{title}: {players}, with {figure}.",
        title=first.title,
        players=_names(first.players),
        figure=first.figure,
    )
    rows = [
        [
            Cell(one.title),
            Cell(one.figure, kind="count", value=one.value),
            Cell(listed(one.players)),
            Cell(joined([game[:8] for game in one.games[:10]] + ["…"] * bool(one.games[10:]))),
        ]
        for one in found.records
    ]
    columns = [say("Record"), say("Figure"), say_as("of a record", "Held by"), say("Games")]
    return Report(say("Records"), answer, [_section("records", say("Records"), columns, rows)])


def night_report(night: Night) -> Report:
    title = say("Game night, {date}", date=date_words(date.fromisoformat(night.date)))
    table = _section("night", say("The night"), _COLUMNS, [_cells(one) for one in night.table])
    remarks = [game_words(game) for game in night.games] + [one.text for one in highlights(night)]
    return Report(title, _night_answer(night), [table] if night.table else [], remarks)


def recap(night: Night) -> str:
    """Plain text for a chat."""
    report = night_report(night)
    label = night.scope.label if night.scope.origin != "played" else ""
    games = [joined([f"{at}.", game_words(game)]) for at, game in enumerate(night.games, 1)]
    if more := night.total - len(night.games):
        games.append(say_n("And {n} more game.", "And {n:,} more games.", more))
    numbers = {game.id: at for at, game in enumerate(night.games, 1) if night.total > 1}
    moments = [
        say("• Game {number}: {moment}", number=numbers[one.game], moment=one.text)
        if one.game in numbers
        else joined(["•", one.text])
        for one in sorted(highlights(night), key=lambda one: numbers.get(one.game, 0))
    ]
    moves = [_move_words(one) for at, one in enumerate(night.standings) if at < _TOP or _moved(one)]
    parts: list[Sequence[str]] = [
        [report.title, label, report.answer],
        games,
        moments,
        [say("Standings"), *moves] if moves else [],
    ]
    return joined([joined(lines, "\n") for lines in parts], "\n\n")


def highlights(night: Night) -> list[NightMoment]:
    order = get_args(MomentKind)
    return sorted(night.moments, key=lambda one: order.index(one.kind))[:_MOST_MOMENTS]


def game_words(game: NightGame) -> str:
    """Such as `Ola 15, Marek 9`. A winner whom the scores do not show is named as such."""
    seats, scores = game.in_order(), game.scores
    clear = None not in scores and all(
        (scores[seat] == max(one or 0 for one in scores)) == (game.places[seat] == 1)
        for seat in seats
    )
    parts = []
    for seat in seats:
        score = scores[seat]
        part = joined([isolated(game.players[seat]), "" if score is None else number(score, 2)])
        won = game.counted and game.places[seat] == 1
        parts.append(say("{player} (won)", player=part) if won and not clear else part)
    results = joined(parts, ", ")
    return results if game.counted else say("{results} (unfinished)", results=results)


def games_words(games: int) -> str:
    return say_n("{n} game", "{n:,} games", games)


def points_words(points: float) -> str:
    return say_n("{n:,.10g} point", "{n:,.10g} points", points)


def _league_points(points: float) -> str:
    """Away from the table, bare points would read as influence."""
    return say_n("{n:,.10g} league point", "{n:,.10g} league points", points)


def _night_answer(night: Night) -> str:
    if not night.total:
        days = [date_words(date.fromisoformat(one)) for one in (night.previous, night.next) if one]
        nearest = say("Try {dates}.", dates=either(days)) if days else ""
        return joined([say("No game was played on this day."), nearest])
    if not night.winners:
        return say("Nobody won the night: no finished game has a known player.")
    blanks = {
        "players": _names(night.winners),
        "points": _league_points(night.table[0].points),
        "games": games_words(night.scope.games),
    }
    if night.winners[1:]:
        return say("{players} shared the night with {points} each, after {games}.", **blanks)
    return say("{players} won the night with {points}, after {games}.", **blanks)


def _moved(move: Move) -> bool:
    return bool(move.gained) and move.was != move.place


def _move_words(move: Move) -> str:
    line = say(
        "{place}. {player}, {points}",
        place=move.place,
        player=isolated(move.player),
        points=points_words(move.points),
    )
    if move.was is None:
        return say("{line} (new)", line=line)
    if move.was > move.place:
        return say("{line} (up {places})", line=line, places=move.was - move.place)
    if move.was < move.place:
        return say("{line} (down {places})", line=line, places=move.place - move.was)
    return line


def _empty(games: int, seasons: Seasons) -> str:
    if games:
        return say("No known player is in these games.")
    if seasons.nearest:
        return say("This season has no game. The nearest is {year}.", year=str(seasons.nearest))
    return say("No finished game counts here yet.")


def _names(names: Iterable[str]) -> str:
    return listed(map(isolated, names), _MOST_NAMES)


_COLUMNS: Final = (
    *(say("Player"), say("Place"), say("Points"), say("Games")),
    *(say("Wins"), say("Win rate"), say("Average score")),
)


def _cells(line: Line) -> list[Cell]:
    return [
        Cell(line.player),
        *map(_figure, (line.place, line.points, line.games, line.wins)),
        Cell(percent(line.win_rate), kind="rate", value=line.win_rate),
        _figure(line.average_score),
    ]


def _figure(value: float | None, mark: str = "") -> Cell:
    if value is None:
        return Cell(MISSING)
    return Cell(joined([number(value), mark], ""), kind="count", value=value)


def _section(
    key: str, title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]], note: str = ""
) -> Section:
    return Section(key, title, "", key, ANY_LOG, columns, rows, say("Nothing yet."), note)
