"""Win chances: a game's, a sector's, and the page about the model that gives them."""

from functools import lru_cache
from typing import Any

import msgspec
from flask import Blueprint, Response, jsonify, render_template, request

from analyzer.analysis.experiments.figures import signed
from analyzer.analysis.experiments.leading import pack_meant
from analyzer.analysis.win_chance import learning
from analyzer.analysis.win_chance.chances import Analysis, OtherHands, analysis, in_other_hands
from analyzer.analysis.win_chance.features import FEATURES
from analyzer.analysis.win_chance.model import Model
from analyzer.analysis.win_chance.scores import Evaluation
from analyzer.analysis.win_chance.swings import SectorSwings, sector_swings
from analyzer.game.log import Origin
from analyzer.game.names import SECTORS, SPECIAL_SECTORS, WRECK_BAY, sector_name
from analyzer.problems import NotFound, with_suggestion
from analyzer.stats.estimators.intervals import ENOUGH_GAMES
from analyzer.store import Filters, Store, StoredGame
from analyzer.words import say, term
from dashboards.analysis.background import refit_if_due, serving_model
from dashboards.analysis.charts import (
    calibration_chart,
    log_loss_chart,
    swing_chart,
    win_chance_chart,
)
from dashboards.api.openapi import api
from dashboards.auth.access import costly_work, reader
from dashboards.rules.routes import pack_labels
from dashboards.web.context import current_store, request_filters, request_int

blueprint = Blueprint("win_chances", __name__)


@blueprint.get("/api/games/<game_id>/analysis")
@reader
@api("A game's win chances and turning points", Analysis)
def game_analysis(game_id: str) -> Response:
    """`win_chance[t][s]` is seat s's chance after turn t. The greatest swing comes first."""
    return jsonify(_analysis(current_store().game(game_id)))


@blueprint.app_template_global()
def win_chance_panel(stored: StoredGame) -> dict[str, Any]:
    """For the replay page. A log that ends in its set-up has nothing to draw."""
    if not stored.log.turn_count:
        return {}
    found = _analysis(stored)
    on_map = dict(stored.log.header.sectors)
    special = [(name, term(name)) for name in SPECIAL_SECTORS if name in on_map]
    return {"analysis": found, "chart": win_chance_chart(found), "sectors": special}


def _analysis(stored: StoredGame) -> Analysis:
    return analysis(
        stored.replay(), serving_model(stored.log.header.origin, stored.pack), stored.id
    )


@blueprint.get("/api/games/<game_id>/other-hands")
@reader
@api(
    "The model's chances had a sector been in other hands",
    OtherHands,
    query={"sector": (str, "Wreck Bay by default."), "turn": (int, "The position after it.")},
)
def other_hands(game_id: str) -> Response:
    return jsonify(_other_hands(game_id))


def _other_hands(game_id: str) -> OtherHands:
    stored = current_store().game(game_id)
    sector, model = (
        request.args.get("sector") or WRECK_BAY,
        serving_model(stored.log.header.origin, stored.pack),
    )
    return in_other_hands(stored.replay(), model, request_int("turn", 0), sector)


@blueprint.get("/games/<game_id>/other-hands")
@reader
def other_hands_part(game_id: str) -> str:
    return render_template("analysis/other_hands.html", found=_other_hands(game_id))


@blueprint.get("/api/stats/sectors/<slug>/swings")
@reader
@api(
    "How the chances move when a sector changes hands",
    SectorSwings,
    filters=True,
)
def swings(slug: str) -> Response:
    """From the latest of the games that match: `games` of `matching`."""
    return jsonify(_asked_swings(slug))


def _asked_swings(slug: str) -> SectorSwings:
    sector, filters = sector_name(slug), request_filters("played")
    if sector is None:
        message = say('There is no sector "{sector}".', sector=slug)
        raise NotFound("unknown-sector", with_suggestion(message, slug, SECTORS))
    store = current_store()
    origin: Origin = "simulated" if filters.origin == "simulated" else "played"
    model = serving_model(origin, pack_meant(store, filters))
    return _swings(store, store.version, sector, filters, msgspec.json.encode(model))


@lru_cache(maxsize=64)
def _swings(
    store: Store, _version: str, sector: str, filters: Filters, model: bytes
) -> SectorSwings:
    with costly_work():
        return sector_swings(store, sector, filters, msgspec.json.decode(model, type=Model))


@blueprint.get("/stats/sectors/<slug>/swings")
@reader
def swings_part(slug: str) -> str:
    found = _asked_swings(slug)
    chart = swing_chart(found) if found.changes else None
    return render_template("analysis/swings.html", swings=found, chart=chart)


@blueprint.get("/api/model")
@reader
@api("The win-chance model, with its weights and held-out scores", learning.ModelReport)
def model() -> Response:
    """`trial` is the store's own model against the shipped one, on held-out played games."""
    refitting, store = refit_if_due(), current_store()
    serving, trial = learning.model_for(store, "played"), learning.last_trial(store)
    played = learning.played_games(store).games
    return jsonify(learning.ModelReport(serving.labelled(), played, refitting is not None, trial))


@blueprint.get("/model")
@reader
def model_page() -> str:
    refitting, store = refit_if_due(), current_store()
    serving, trial = learning.model_for(store, "played"), learning.last_trial(store)
    judged: list[tuple[str, str, Evaluation | None]] = []
    if trial:
        evaluation = trial.model.evaluation if trial.adopted else trial.shipped
        judged.append((say("Tried on this store's played games"), "played", evaluation))
    by_bots = learning.model_for(store, "simulated")
    title = say(
        "Tried on bots' games under the pack {pack}",
        pack=pack_labels().get(by_bots.pack_hash, by_bots.pack),
    )
    judged.append((title, "simulated", by_bots.evaluation))
    return render_template(
        "analysis/model.html",
        model=serving,
        trial=trial,
        refitting=refitting,
        played=learning.played_games(store).games,
        enough=ENOUGH_GAMES,
        features=FEATURES,
        signed=signed,
        judged=[
            (title, origin, one.overall, calibration_chart(one), log_loss_chart(one))
            for title, origin, one in judged
            if one
        ],
    )
