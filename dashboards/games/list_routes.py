"""The list of games."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from analyzer.problems import Refusal
from analyzer.service.recording.groups import known_players
from analyzer.words import say
from dashboards.auth.access import member, reader
from dashboards.web.context import current_store, current_user, request_filters, request_int
from dashboards.web.template_globals import url_with

blueprint = Blueprint("games", __name__)

PER_PAGE = 50
SORTS = [
    ("date", say("Newest")),
    ("-date", say("Oldest")),
    ("added", say("Last added")),
    ("length", say("Longest")),
    ("-length", say("Shortest")),
    ("players", say("Most players")),
    ("-players", say("Fewest players")),
    ("comeback", say("Greatest comeback")),
]


@blueprint.get("/games")
@reader
def games() -> ResponseReturnValue:
    store = current_store()
    search, sort = request.args.get("q", ""), request.args.get("sort") or "date"
    shared = {"sorts": SORTS, "sort": sort, "per_page": PER_PAGE, "is_empty": store.is_empty}
    shared |= {"people": known_players(store), "retracted": store.retracted_games(limit=0)[0]}
    try:
        filters, page = request_filters("all"), request_int("page", 1, low=1)
        total, rows = store.games(filters, search, sort, PER_PAGE, (page - 1) * PER_PAGE)
    except Refusal as refusal:
        if refusal.code not in ("bad-filter", "bad-number"):
            raise
        # The form stays, so that the filter can be put right where it was typed.
        return render_template("games/list.html", **shared, problem=refusal.message), 400
    if total and not rows:
        return redirect(url_with(page=-(-total // PER_PAGE)))
    hints = [] if total else store.filter_hints(filters)
    # A batch of simulated games is newer than any game played, and would bury them all.
    has_bots = filters.origin == "all" and any(row["origin"] == "simulated" for row in rows)
    played = store.games(replace(filters, origin="played"), search, limit=1)[0] if has_bots else 0
    return render_template(
        "games/list.html",
        **shared,
        played=played,
        filters=filters,
        page=page,
        total=total,
        games=rows,
        hints=hints,
    )


@blueprint.get("/games/retracted")
@member
def retracted() -> ResponseReturnValue:
    store, page = current_store(), request_int("page", 1, low=1)
    total, rows = store.retracted_games(PER_PAGE, (page - 1) * PER_PAGE)
    if total and not rows:
        return redirect(url_with(page=-(-total // PER_PAGE)))
    own = {row["id"] for row in rows if current_user().may_change(store.game(row["id"]).by)}
    return render_template(
        "games/retracted.html", games=rows, own=own, total=total, page=page, per_page=PER_PAGE
    )
