"""What the picture of a game, of a night and of the standings shows."""

from collections.abc import Sequence
from datetime import date

from analyzer.game.names import WRECK_BAY
from analyzer.game.replay import Replay
from analyzer.game.story.summary import summarise
from analyzer.game.story.timeline import Timeline
from analyzer.stats.league import reports, topics
from analyzer.stats.league.standings import Line
from analyzer.store import Filters, Store
from analyzer.store.query.listing import game_title
from analyzer.words import date_words, joined, number, say, say_n, term
from dashboards.pictures import small_map
from dashboards.pictures.drawing import MOST_ROWS, Poster, PosterRow


def of_game(store: Store, game_id: str, turn: int | None) -> Poster:
    """At its end, or after a turn. It shows only what the whole table could see."""
    stored = store.game(game_id)
    game, header = stored.replay(), stored.log.header
    day = date_words(header.date) if header.date else ""
    subtitle, result = joined(summarise(game)[:1]), game.result
    board = None
    if header.detail == "result" and turn is None and result:
        rows = _seats(game, result.scores, result.ranks)
        if header.sectors and result.holds:
            board = small_map.of_holders(game.board.map, result.holds, {})
    else:
        timeline = Timeline(game)
        timeline.step_of(turn)  # refuses a turn that the game lacks
        state = game.state(turn)
        board = small_map.of_state(game.board.map, state)
        scores = [player.influence for player in state.players]
        if result and turn in (None, timeline.turns):
            rows = _seats(game, scores, result.ranks)
        else:
            rows = _seats(game, scores, None)
            subtitle = say("After turn {turn} of {turns}", turn=state.turn, turns=timeline.turns)
    title = header.title or day or game_title("", header.players, None)
    notes = [
        day if header.title else "",
        header.place,
        say("retracted") if stored.retracted else "",
    ]
    bay, caption = board.tiles.get(WRECK_BAY) if board else None, ""
    if bay and bay.holder is not None:
        caption = say(
            "{sector}: {player}", sector=term(WRECK_BAY), player=header.players[bay.holder]
        )
    return Poster(title, subtitle, rows, header.origin, joined(notes, " · "), board, caption)


def of_night(store: Store, filters: Filters, day: date) -> Poster:
    answer = topics.about_night(store, filters, day)
    return _table(answer.report.title, answer.report.answer, answer.result.table, filters)


def of_standings(store: Store, filters: Filters) -> Poster:
    answer = topics.about_standings(store, filters)
    title = say("Standings: {season}", season=reports.season_name(filters))
    return _table(title, answer.report.answer, answer.result.standings, filters)


def _seats(
    game: Replay, scores: Sequence[float | None], places: Sequence[int] | None
) -> list[PosterRow]:
    """From the winner down or, while there are no `places` yet, from the leader."""
    order: Sequence[float] = places or [-(score or 0) for score in scores]
    rows = []
    for seat in sorted(range(len(scores)), key=order.__getitem__):
        score, won = scores[seat], bool(places and places[seat] == 1)
        figure = number(score, 2) if score is not None else say("won") if won else ""
        bar = score if any(scores) else float(won)
        rows.append(PosterRow(game.log.header.players[seat], figure, bar, won, seat))
    return rows


def _table(title: str, subtitle: str, lines: Sequence[Line], filters: Filters) -> Poster:
    rows = [
        PosterRow(
            line.player,
            number(line.points),
            line.points,
            first=line.place == 1,
            place=line.place,
            note=say("won {wins} of {games:,}", wins=number(line.wins), games=line.games),
        )
        for line in lines[:MOST_ROWS]
    ]
    more = len(lines) - len(rows)
    footer = say_n("and {n} more player", "and {n:,} more players", more) if more else ""
    return Poster(title, subtitle, rows, filters.origin, footer)
