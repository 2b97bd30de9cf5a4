"""A game's debrief and a player's habits, as JSON and as parts of other pages."""

from functools import lru_cache

from flask import Blueprint, Response, jsonify, render_template

from analyzer.analysis.debrief import Debrief, debrief
from analyzer.analysis.debrief.habits import ROUNDS, Habits, habits
from analyzer.problems import Refusal
from analyzer.store import Filters, Store
from analyzer.words import say
from dashboards.api.openapi import api
from dashboards.auth.access import costly_work, reader
from dashboards.web.context import current_store, request_filters

blueprint = Blueprint("debrief", __name__)


@blueprint.get("/api/games/<game_id>/debrief")
@reader
@api("What each player did well, and missed", Debrief)
def of_game(game_id: str) -> Response:
    return jsonify(debrief(current_store().game(game_id).replay()))


@blueprint.get("/api/habits")
@reader
@api("A player's first rounds, and what recurs in their debriefs", Habits, filters=True)
def of_player() -> Response:
    """`player` says whose."""
    return jsonify(_asked_habits())


@blueprint.get("/habits")
@reader
def habits_part() -> str:
    return render_template("debrief/habits.html", habits=_asked_habits(), rounds=ROUNDS)


def _asked_habits() -> Habits:
    store, filters = current_store(), request_filters("played")
    if not filters.player:
        raise Refusal("no-player", say('Say whose habits you want, with "player".'))
    return _habits(store, store.version, filters.player, filters)


@lru_cache(maxsize=64)
def _habits(store: Store, _version: str, player: str, filters: Filters) -> Habits:
    with costly_work():
        return habits(store, player, filters)
