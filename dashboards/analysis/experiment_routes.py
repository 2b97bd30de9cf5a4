"""Starting an experiment, and what each one found."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.analysis.experiments import runs as experiments
from analyzer.analysis.experiments.labels import pack_names, title
from analyzer.analysis.experiments.leading import leading, pack_meant
from analyzer.analysis.experiments.result import Experiment, Experiments
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.service.experiment_command import command
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.bots import BOTS
from analyzer.sim.experiments.design import FEWEST_GAMES, LAST_ROUND, Design
from analyzer.sim.experiments.kinds import KINDS, Kind
from analyzer.store import Filters
from analyzer.words import say
from dashboards.analysis.background import jobs_of, start
from dashboards.analysis.design_form import MOST_GAMES, Asked, design_of, fields_of_form
from dashboards.analysis.experiment_view import Shown
from dashboards.api.openapi import PAGING, api
from dashboards.auth.access import member, reader, require_owner
from dashboards.jobs import starting as jobs
from dashboards.web.context import current_store, current_user, request_int, request_json
from dashboards.web.errors import status_of
from dashboards.web.language import current_language

blueprint = Blueprint("experiments", __name__)

_ON_A_SECTORS_PAGE: tuple[Kind, ...] = ("take", "market", "gift")
# What an address may fill in on the form.
_OFFERED = ("kind", "sector", "games", "players", "round", "pack")


@blueprint.get("/api/experiments")
@reader
@api("List the experiments' results", Experiments, query=PAGING)
def listing() -> Response:
    """Newest first. The last are those that ship with the product."""
    kept = experiments.kept(current_store())
    page = kept[request_int("offset", 0) :][: request_int("limit", 50)]
    return jsonify(Experiments(len(kept), [_in_language(one) for one in page]))


@blueprint.get("/api/experiments/<experiment_id>")
@reader
@api("An experiment's result", Experiment)
def result(experiment_id: str) -> Response:
    """Each of `differences` is the first arm minus the arm that it is keyed by."""
    return jsonify(_in_language(experiments.find(current_store(), experiment_id)))


@blueprint.post("/api/experiments")
@member
@api("Start an experiment", jobs.JOB, status=202, body=Asked)
def start_by_api() -> Response:
    """The keys are the options of `tortuga experiment`. The job's result is the experiment's."""
    return jobs.accepted(_start(request_json()))


@blueprint.get("/experiments")
@reader
def index() -> str:
    return _index({name: request.args.get(name) for name in _OFFERED})


@blueprint.post("/experiments")
@member
def start_by_form() -> ResponseReturnValue:
    fields = fields_of_form(request.form.to_dict(flat=False))
    try:
        job = _start(fields)
    except Refusal as refusal:
        return _index(fields, refusal.message), status_of(refusal)
    return redirect(url_for(".index", job=job.id), 303)


@blueprint.get("/experiments/<experiment_id>")
@reader
def page(experiment_id: str) -> str:
    found = experiments.find(current_store(), experiment_id)
    own = found.id not in experiments.shipped() and current_user().may_change(found.by)
    return render_template(
        "analysis/experiment.html", shown=Shown(found), may_delete=own, most_games=MOST_GAMES
    )


@blueprint.post("/experiments/<experiment_id>/delete")
@member
def delete(experiment_id: str) -> ResponseReturnValue:
    found = experiments.find(current_store(), experiment_id)
    if found.id in experiments.shipped():
        raise Refusal(
            "shipped", say("This result ships with the product, so it cannot be deleted.")
        )
    require_owner(found.by)
    experiments.forget(current_store(), found.id)
    flash(
        say("The result was deleted. This makes it again: {command}", command=found.command),
        "success",
    )
    return redirect(url_for(".index"), 303)


@blueprint.app_template_global()
def sector_experiments(sector: str, filters: Filters) -> list[Shown]:
    """For a sector's page."""
    found = (leading(current_store(), kind, sector, filters) for kind in _ON_A_SECTORS_PAGE)
    return [Shown(one) for one in found if one]


@blueprint.app_template_global()
def pack_of(filters: Filters) -> Pack:
    return pack_meant(current_store(), filters)


def _in_language(found: Experiment) -> Experiment:
    return experiments.in_language(current_store(), found, current_language())


def _start(fields: Mapping[str, Any]) -> jobs.Job:
    store, by = current_store(), current_user().name
    design = design_of(fields, store)

    def work(workers: Workers, watcher: Watcher) -> Experiment | None:
        found = experiments.run(design, workers, watcher, command(design))
        return None if watcher.stopped() else experiments.keep(store, found, by)

    # A second click would get a new seed, so a seed counts only if it was asked for.
    key = ("experiment", command(replace(design, seed=0)), fields.get("seed"))
    return start(title(design), work, key)


def _index(chosen: dict[str, Any], problem: str = "") -> str:
    store, asked = current_store(), request.args.get("job")
    shown = [job for job in jobs_of("experiment") if job.id == asked or not job.ended.is_set()]
    packs = {pack.hash: pack for pack in (store.default_pack(), *store.packs())}
    return render_template(
        "analysis/experiments.html",
        kinds=KINDS,
        pack_names=pack_names,
        chosen={name: value for name, value in chosen.items() if value},
        problem=problem,
        defaults=Design,
        limits=(FEWEST_GAMES, MOST_GAMES, LAST_ROUND),
        bots=list(BOTS),
        sectors=SPECIAL_SECTORS,
        packs=list(packs.values()),
        pack=packs.get(chosen.get("pack") or "", store.default_pack()),
        running=[job.to_json() for job in shown],
        asked=asked,
        results=[Shown(one) for one in experiments.kept(store)],
    )
