"""Gathers what the page of one game shows."""

from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from analyzer.analysis.debrief import debrief
from analyzer.analysis.play_on.table import SEAT_WORDS
from analyzer.game.actions import NOBODY, ScoreSheet
from analyzer.game.cards.secrecy import EVERYTHING
from analyzer.game.events import Warned
from analyzer.game.figures import sector_figure
from analyzer.game.names import SECTORS
from analyzer.game.replay import Replay
from analyzer.game.story import Line, tell
from analyzer.game.story.history import corrections, key_moments, ledger
from analyzer.game.story.summary import margin_sectors, summarise
from analyzer.game.story.timeline import Timeline
from analyzer.game.story.viewpoint import viewpoints
from analyzer.words import say, term
from dashboards.board import SectorFigure, board_svg
from dashboards.board.legend import LEGEND
from dashboards.replay.charts import control_strip, influence_race
from dashboards.replay.frames import Painter, scouted


class Passage(NamedTuple):
    round: int
    turn: int
    lines: list[Line]


def about(game: Replay) -> dict[str, Any]:
    """What the pages of replays and of results share."""
    noted = {event.code for event in game.events if isinstance(event, Warned)}
    figures = [game.pack.figures[sector_figure("influence", one)] for one in game.board.map.names]
    return {
        "header": game.log.header,
        "seated": [SEAT_WORDS.get(bot, bot) for bot in game.log.header.bots],
        "ships": [term(ship) for ship in game.log.header.ships],
        "pack": game.pack,
        "result": game.result,
        "summary": summarise(game),
        "margins": margin_sectors(game) or [],
        "value_sources": list(dict.fromkeys(figure.source for figure in figures)),
        # An action's warnings are told in the story.
        "warnings": [one.message for one in game.problems if one.code not in noted],
    }


def is_veiled(game: Replay, viewer: int) -> bool:
    """Whether the story ahead must be kept back: what a rival plays later is in their hand now."""
    return game.log.header.detail == "full" and viewer != EVERYTHING


def narrative(timeline: Timeline, viewer: int, step: int) -> dict[str, Any]:
    """What the story and the ledger are drawn from, at a step."""
    game = timeline.game
    view = next(word for word, one in viewpoints(game.log.header.players).items() if one == viewer)
    last = step if is_veiled(game, viewer) else timeline.last
    lines = [line for line in _lines(timeline, viewer) if line.step <= last]

    def address(step: int, view: str = view) -> str:
        turn, action = timeline.place_of(step)
        query = {"turn": turn, "action": action, "view": None if view == "all" else view}
        return "?" + urlencode({key: value for key, value in query.items() if value is not None})

    return {
        "timeline": timeline,
        "players": game.log.header.players,
        "step": step,
        "viewpoint": view,
        "veiled": is_veiled(game, viewer),
        "address": address,
        "story": [
            Passage(timeline.round_of(turn), turn, list(told))
            for turn, told in groupby(lines, lambda line: line.turn)
        ],
        "caption": [line for line in lines if line.step == step],
        "ledger": [entry for entry in ledger(game) if entry.step <= last],
    }


def replay_page(timeline: Timeline, step: int, viewer: int) -> dict[str, Any]:
    game = timeline.game
    header = game.log.header
    position, moments = timeline.position(step, viewer), key_moments(game)
    turn = [one for one in game.steps() if one.turn == position.state.turn and one.number <= step]
    shown = turn if position.state.turn else []
    return narrative(timeline, viewer, step) | {
        "stops": {
            "ends": timeline.ends,
            "rounds": timeline.round_ends(),
            "moments": [moment.step for moment in moments],
        },
        "moves": _moves(timeline, step),
        "position": position,
        "detail": header.detail,
        "parts": Painter(game.board, corrections(game)).replay_panels(position, timeline),
        "board": board_svg(
            game.board.map,
            position.state,
            [event for one in shown[-1:] for event in one.events],
            earlier=[event for one in shown[:-1] for event in one.events],
            scouted=scouted(position),
            label=say("The board. The tab “Position” gives it as text."),
        ),
        "legend": LEGEND,
        "debrief": debrief(game),
        "moments": moments,
        "race": influence_race(game),
        "strip": control_strip(game),
    }


def result_page(game: Replay) -> dict[str, Any]:
    header = game.log.header
    holds = game.result.holds if game.result else {}
    sheets = [
        (say("After round {round}", round=action.amount or 0), action.sheet)
        for action in game.log.actions()
        if action.verb == "after round" and action.sheet
    ]
    scores = game.result.scores if game.result else ()
    final = tuple([(seat, score) for seat, score in enumerate(scores) if score is not None])
    sheets.append((say("At the end"), ScoreSheet(final, tuple(holds.items()))))
    named = {one.sector for one in header.sectors} | {
        sector for _, sheet in sheets for sector, _ in sheet.holds
    }
    figures = {name: _holder_figure(holds.get(name)) for name in game.board.map.names}
    label = say("The map at the end. The table of sectors gives it as text.")
    return {
        "sheets": [(when, dict(sheet.scores), dict(sheet.holds)) for when, sheet in sheets],
        "sectors": [name for name in SECTORS if name in named],
        "board": header.sectors and board_svg(game.board.map, figures=figures, label=label),
        "comments": [comment.text for turn in game.log.turns for comment in turn.comments],
    }


def _lines(timeline: Timeline, viewer: int) -> list[Line]:
    """The story between an opening and the verdict. The set-up is one position, so only the
    opening has its step."""
    game = timeline.game
    told = list(tell(game, viewer))
    lines = [line._replace(step=-1) for line in told if not line.turn]
    lines.append(Line(timeline.first, 0, NOBODY, "action", say("Every ship starts in Tortuga.")))
    lines += [line for line in told if line.turn]
    ending = lines[-1]._replace(kind="sheet", changes=())
    return lines + [ending._replace(text=verdict) for verdict in summarise(game)[:1]]


def _holder_figure(holder: int | None) -> SectorFigure:
    if holder is None:
        return SectorFigure("?", say("not noted"))
    return SectorFigure("", say("nobody") if holder == NOBODY else "", holder=holder)


def _moves(timeline: Timeline, step: int) -> dict[str, int]:
    """Where each stepping link leads."""
    moves = {"first": timeline.first, "last": timeline.last}
    for unit, stops in {
        "action": range(timeline.first, timeline.last + 1),
        "turn": timeline.ends,
        "round": timeline.round_ends(),
    }.items():
        moves[f"previous-{unit}"] = max([one for one in stops if one < step], default=step)
        moves[f"next-{unit}"] = min([one for one in stops if one > step], default=step)
    return moves
