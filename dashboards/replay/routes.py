"""One game: its page, its positions, and its log to download."""

import json
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from io import BytesIO

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from analyzer.analysis.play_on.table import SEAT_WORDS
from analyzer.formats import write_text
from analyzer.formats.writing import file_stem
from analyzer.game.cards.effect_words import effect_words
from analyzer.game.story.lines import REMARKS
from analyzer.game.story.timeline import Timeline
from analyzer.game.story.viewpoint import log_seen_by, viewer_named
from analyzer.problems import NotFound, Refusal
from analyzer.store import Store, StoredGame
from analyzer.store.query.listing import game_title
from dashboards.auth.access import costly_work, reader
from dashboards.replay.frames import film
from dashboards.replay.page import about, is_veiled, narrative, replay_page, result_page
from dashboards.web.context import current_store, request_int, same_page_of
from dashboards.web.errors import status_of
from dashboards.web.language import current_language

blueprint = Blueprint("replay", __name__)
blueprint.add_app_template_filter(Counter, "tally")
blueprint.add_app_template_filter(effect_words)
blueprint.record_once(
    lambda state: state.app.jinja_env.globals.update(story_remarks=REMARKS, seat_words=SEAT_WORDS)
)


@blueprint.get("/games/<game_id>")
@reader
def game(game_id: str) -> ResponseReturnValue:
    try:
        stored = current_store().game(game_id)
    except NotFound as missing:
        _, latest = current_store().games(limit=5)
        page = render_template("replay/no_game.html", wanted=game_id, why=missing, latest=latest)
        return page, 404
    if stored.replaced_by:
        return same_page_of(stored.replaced_by)
    played, header = stored.replay(), stored.log.header
    shared = about(played) | {
        "stored": stored,
        "game_id": stored.id,
        "title": game_title(header.title, header.players, header.date),
        "file_stem": file_stem(header, stored.id),
    }
    if header.detail == "result":
        return render_template("replay/result.html", **shared, **result_page(played))
    timeline = Timeline(played)
    try:
        step = timeline.step_of(request_optional("turn"), request_optional("action"))
        viewer = request_viewer(stored)
    except Refusal as refusal:
        page = render_template("replay/no_turn.html", **shared, why=refusal, turns=timeline.turns)
        return page, status_of(refusal)
    return render_template("replay/game.html", **shared, **replay_page(timeline, step, viewer))


@blueprint.get("/games/<game_id>/frames")
@reader
def frames(game_id: str) -> ResponseReturnValue:
    stored = current_store().game(game_id)
    # Not the store's version, which every upload changes.
    edition = (stored.revision, stored.added, stored.pack.hash, current_language().code)
    body = _film(current_store(), stored.id, edition, request_viewer(stored))
    return Response(body, mimetype="application/json")


@lru_cache(maxsize=16)
def _film(store: Store, game_id: str, _edition: Hashable, viewer: int) -> bytes:
    """A long game takes seconds to draw, and a shared link is opened many times."""
    with costly_work():
        timeline = Timeline(store.game(game_id).replay())
        drawn = film(timeline, viewer)
        if is_veiled(timeline.game, viewer):
            # The page has these only as far as its own step.
            whole = narrative(timeline, viewer, timeline.last)
            drawn["panels"] = {
                name: render_template(f"replay/_{name}_lines.html", **whole)
                for name in ("story", "ledger")
            }
        return json.dumps(drawn).encode()


@blueprint.get("/games/<game_id>/log.txt")
@reader
def log(game_id: str) -> ResponseReturnValue:
    stored = current_store().game(game_id)
    if stored.replaced_by:
        return same_page_of(stored.replaced_by)
    text = write_text(log_seen_by(stored.log, request_viewer(stored)))
    name = f"{file_stem(stored.log.header, stored.id)}.txt"
    return send_file(BytesIO(text.encode()), "text/plain", as_attachment=True, download_name=name)


def request_optional(name: str) -> int | None:
    return request_int(name, 0) if request.args.get(name, "").strip() else None


def request_viewer(stored: StoredGame) -> int:
    return viewer_named(request.args.get("view") or "all", stored.log.header.players)
