"""The home page: the latest game, the latest few, and what to do next."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from analyzer.game.log import Placement
from analyzer.game.map import map_of
from analyzer.game.names import LABORATORY, MINES, SYSTEM_SHELL, WRECK_BAY
from analyzer.game.story.summary import summarise
from analyzer.service.examples import add_examples
from analyzer.stats.questions.sectors import headline
from analyzer.stats.reports.sector import answer
from analyzer.stats.scope import ask
from analyzer.store import Filters
from dashboards.auth.access import member, reader
from dashboards.board import board_svg
from dashboards.web.context import current_store, current_user

blueprint = Blueprint("home", __name__)

_LATEST = 8
_USUAL_MAP = tuple(Placement(name) for name in (WRECK_BAY, LABORATORY, SYSTEM_SHELL, MINES))


@blueprint.get("/")
@reader
def home() -> str:
    store = current_store()
    found = {
        origin: store.games(Filters(origin), limit=_LATEST)
        for origin in ("played", "example", "simulated")
    }
    origin = next((origin for origin, (total, _) in found.items() if total), "played")
    latest = found[origin][1]
    featured = next((row for row in latest if row["detail"] != "result"), None)
    if featured is None:
        feature: dict[str, str] = {
            "board": board_svg(map_of(_USUAL_MAP, ()), label="An empty board")
        }
    else:
        game = store.game(featured["id"]).replay()
        feature = {
            "board": board_svg(game.board.map, game.state(), label="The final position"),
            "verdict": summarise(game)[0],
        }
    counts = {origin: total for origin, (total, _) in found.items()}
    if counts["played"]:
        report = ask(store, Filters("played"), headline, WRECK_BAY, on_map=WRECK_BAY)
        feature["wreck_bay"] = answer(report)
    return render_template(
        "games/home.html", counts=counts, origin=origin, games=latest, featured=featured, **feature
    )


@blueprint.post("/examples")
@member
def examples() -> ResponseReturnValue:
    ids = add_examples(current_store(), by=current_user().name)
    flash(f"{len(ids)} invented example games are here. They never count as played.", "success")
    return redirect(url_for("games.games", origin="example"), 303)
