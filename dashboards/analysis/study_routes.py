"""One job that makes the simulated games, win chances and experiments follow a pack."""

from functools import partial
from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.analysis.experiments.leading import leading
from analyzer.analysis.win_chance.by_pack import pack_model
from analyzer.game.names import WRECK_BAY
from analyzer.game.pack import Pack
from analyzer.packs import stand_in
from analyzer.problems import Refusal
from analyzer.service.study import study
from analyzer.sim.fingerprint import BOTS_VERSION
from analyzer.sim.lineup import Lineup
from analyzer.store import Filters
from analyzer.words import say
from dashboards.analysis.background import jobs_of, start
from dashboards.analysis.experiment_view import Shown
from dashboards.api.openapi import api
from dashboards.auth.access import member
from dashboards.jobs import starting as jobs
from dashboards.web.context import current_store, current_user, request_json

blueprint = Blueprint("study", __name__)


class AskedStudy(msgspec.Struct, forbid_unknown_fields=True):
    """`pack` is an installed pack's name or hash. Without it, the store's default is meant."""

    pack: str = ""


class Standing(NamedTuple):
    """How far a pack's study has come: its latest `job`, and the `answer` once all is there."""

    job: jobs.Job | None
    answer: Shown | None


@blueprint.post("/api/studies")
@member
@api(
    "Simulate under a pack, fit its win chances and try Wreck Bay",
    jobs.JOB,
    status=202,
    body=AskedStudy,
)
def start_by_api() -> Response:
    """The job's result is what `tortuga experiment --study --json` prints."""
    try:
        asked = msgspec.convert(request_json(), AskedStudy)
    except msgspec.ValidationError as error:
        message = say("The request cannot be read: {reason}.", reason=str(error))
        raise Refusal("bad-study", message) from error
    return jobs.accepted(_start(_pack(asked.pack)))


@blueprint.post("/experiments/study")
@member
def start_by_form() -> ResponseReturnValue:
    pack = _pack(request.form.get("pack", ""))
    _start(pack)
    return redirect(url_for("experiments.index", pack=pack.hash), 303)


@blueprint.app_template_global()
def study_of(pack: Pack) -> Standing | None:
    """None for the stand-in pack, whose study ships with the product."""
    if pack.hash == stand_in().hash:
        return None
    store, earlier = current_store(), jobs_of("study", pack.hash)
    model, answer = pack_model(store, pack), None
    found = leading(store, "take", WRECK_BAY, Filters(pack=pack.hash))
    if model and model.bots_version == BOTS_VERSION and found and found.packs[0].hash == pack.hash:
        answer = Shown(found)
    return Standing(earlier[-1] if earlier else None, answer)


def _pack(name: str) -> Pack:
    return current_store().pack(name) if name else current_store().default_pack()


def _start(pack: Pack) -> jobs.Job:
    Lineup().checked(pack)  # a pack that bots cannot play is refused now, not after a wait
    work = partial(study, current_store(), pack, by=current_user().name)
    return start(say("Bots are playing with {pack}", pack=pack.name), work, ("study", pack.hash))
