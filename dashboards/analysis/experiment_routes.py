"""Starting an experiment, and what each one found."""

from typing import Any

from flask import Blueprint, Response, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.analysis.experiments import runs as experiments
from analyzer.analysis.experiments.findings import gap, level, remarks, title
from analyzer.analysis.experiments.result import Experiment, Experiments
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.problems import Refusal
from analyzer.service.experiment_command import command
from analyzer.sim.batches import Watcher, Workers
from analyzer.sim.bots import BOTS
from analyzer.sim.experiments.design import FEWEST_GAMES, KINDS, LAST_ROUND, Design
from analyzer.store import Filters
from dashboards.analysis.background import jobs_of, start
from dashboards.analysis.charts import experiment_chart
from dashboards.analysis.design_form import MOST_GAMES, Asked, design_of, fields_of_form
from dashboards.api.openapi import PAGING, api
from dashboards.auth.access import member, reader, require_owner
from dashboards.jobs import starting as jobs
from dashboards.web.context import current_store, current_user, request_int, request_json
from dashboards.web.errors import status_of

blueprint = Blueprint("experiments", __name__)
blueprint.add_app_template_filter(level, "arm_level")
blueprint.add_app_template_filter(gap, "arm_gap")


@blueprint.get("/api/experiments")
@reader
@api("List the experiments' results", Experiments, query=PAGING)
def listing() -> Response:
    """Newest first. The last is the one that ships with the product."""
    kept = experiments.kept(current_store())
    page = kept[request_int("offset", 0) :][: request_int("limit", 50)]
    return jsonify(Experiments(len(kept), page))


@blueprint.get("/api/experiments/<experiment_id>")
@reader
@api("An experiment's result", Experiment)
def result(experiment_id: str) -> Response:
    """Each of `differences` is the first arm minus the arm that it is keyed by."""
    return jsonify(experiments.find(current_store(), experiment_id))


@blueprint.post("/api/experiments")
@member
@api("Start an experiment", jobs.JOB, status=202, body=Asked)
def start_by_api() -> Response:
    """The keys are the options of `tortuga experiment`. The job's result is the experiment's."""
    return jobs.accepted(_start(design_of(request_json(), current_store())))


@blueprint.get("/experiments")
@reader
def index() -> str:
    return _index({name: request.args.get(name) for name in ("kind", "sector")})


@blueprint.post("/experiments")
@member
def start_by_form() -> ResponseReturnValue:
    fields = fields_of_form(request.form.to_dict(flat=False))
    try:
        job = _start(design_of(fields, current_store()))
    except Refusal as refusal:
        return _index(fields, refusal.message), status_of(refusal)
    return redirect(url_for(".index", job=job.id), 303)


@blueprint.get("/experiments/<experiment_id>")
@reader
def page(experiment_id: str) -> str:
    found = experiments.find(current_store(), experiment_id)
    own = found.id != experiments.SHIPPED_ID and current_user().may_change(found.by)
    return render_template("analysis/experiment.html", **_shown(found), may_delete=own)


@blueprint.post("/experiments/<experiment_id>/delete")
@member
def delete(experiment_id: str) -> ResponseReturnValue:
    found = experiments.find(current_store(), experiment_id)
    if found.id == experiments.SHIPPED_ID:
        raise Refusal("shipped", "This result ships with the product, so it cannot be deleted.")
    require_owner(found.by, "experiment")
    experiments.forget(current_store(), found.id)
    flash(f"The result was deleted. This makes it again: {found.command}", "success")
    return redirect(url_for(".index"), 303)


@blueprint.app_template_global()
def sector_experiment(sector: str, filters: Filters) -> dict[str, Any]:
    """For a sector's page."""
    found = experiments.gift_of(current_store(), sector, filters.players, filters.pack or "")
    return {"possible": sector in SPECIAL_SECTORS, **(_shown(found) if found else {})}


def _shown(found: Experiment) -> dict[str, Any]:
    return {"result": found, "chart": experiment_chart(found), "remarks": remarks(found)}


def _start(design: Design) -> jobs.Job:
    store, by = current_store(), current_user().name

    def work(workers: Workers, watcher: Watcher) -> Experiment | None:
        found = experiments.run(design, workers, watcher, command(design))
        return None if watcher.stopped() else experiments.keep(store, found, by)

    return start(title(design), work, ("experiment", command(design)))


def _index(chosen: dict[str, Any], problem: str = "") -> str:
    store, asked = current_store(), request.args.get("job")
    shown = [job for job in jobs_of("experiment") if job.id == asked or not job.ended.is_set()]
    return render_template(
        "analysis/experiments.html",
        kinds=KINDS,
        chosen={name: value for name, value in chosen.items() if value},
        problem=problem,
        defaults=Design,
        limits=(FEWEST_GAMES, MOST_GAMES, LAST_ROUND),
        bots=list(BOTS),
        sectors=SPECIAL_SECTORS,
        packs=list(dict.fromkeys(pack.ref for pack in (store.default_pack(), *store.packs()))),
        running=[job.to_json() for job in shown],
        asked=asked,
        results=experiments.kept(store),
    )
