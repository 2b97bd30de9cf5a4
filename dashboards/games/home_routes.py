"""The home page: a group's own once it has played, and until then a welcome."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from analyzer.game.log import Placement
from analyzer.game.map import map_of
from analyzer.game.names import LABORATORY, MINES, SYSTEM_SHELL, WRECK_BAY
from analyzer.game.story.summary import summarise
from analyzer.service.examples import add_examples
from analyzer.stats.league import topics
from analyzer.stats.scope import without_waiting
from analyzer.stats.topics import sector_in_brief
from analyzer.store import Filters, Store
from analyzer.words import say, say_n
from dashboards.auth.access import member, reader
from dashboards.board import board_svg
from dashboards.league.routes import league_filters
from dashboards.live.listing import games_in_progress
from dashboards.web.context import current_store, current_user

blueprint = Blueprint("home", __name__)

_LATEST = 6
_USUAL_MAP = tuple(Placement(name) for name in (WRECK_BAY, LABORATORY, SYSTEM_SHELL, MINES))


@blueprint.get("/")
@reader
def home() -> str:
    store, filters = current_store(), league_filters()
    total, latest = store.games(filters, limit=_LATEST)
    shared = {"filters": filters, "total": total, "games": latest, "live": games_in_progress()}
    if total and filters.origin == "played":
        return render_template("games/home.html", **shared, **_group(store, filters))
    featured = next((row for row in latest if row["detail"] != "result"), None)
    if featured is None:
        board, verdict = board_svg(map_of(_USUAL_MAP, ()), label=say("An empty board")), ""
    else:
        game = store.game(featured["id"]).replay()
        board = board_svg(game.board.map, game.state(), label=say("The final position"))
        verdict = summarise(game)[0]
    return render_template(
        "games/welcome.html", **shared, featured=featured, board=board, verdict=verdict
    )


def _group(store: Store, filters: Filters) -> dict[str, Any]:
    with without_waiting():
        days = topics.nights(store, filters)
        return {
            "night": topics.about_night(store, filters, days[0]) if days else None,
            "standings": topics.about_standings(store, filters),
            "wreck_bay": sector_in_brief(store, filters, WRECK_BAY),
            "version": store.version,
        }


@blueprint.post("/examples")
@member
def examples() -> ResponseReturnValue:
    ids = add_examples(current_store(), by=current_user().name)
    said = say_n(
        "{n} invented example game is here. It never counts as played.",
        "{n} invented example games are here. They never count as played.",
        len(ids),
    )
    flash(said, "success")
    return redirect(url_for("games.games", origin="example"), 303)
