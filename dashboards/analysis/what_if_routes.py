"""What-if and the review of a full log, as background jobs."""

from functools import partial

from flask import Blueprint, Response, render_template

from analyzer.analysis.experiments.figures import gap
from analyzer.analysis.what_if import wording
from analyzer.analysis.what_if.moves import (
    FEWEST_PLAYOUTS,
    MOST_PLAYOUTS,
    PLAYOUTS,
    check_playouts,
    decision_at,
    decisions,
    what_if,
)
from analyzer.analysis.what_if.review import review
from analyzer.game.cards import CardGame
from analyzer.game.story.words import isolated
from analyzer.problems import NotFound, Refusal
from analyzer.store import StoredGame
from analyzer.words import say
from dashboards.analysis.background import jobs_of, start
from dashboards.api.openapi import api, number
from dashboards.auth.access import asker, member, reader
from dashboards.jobs import starting as jobs
from dashboards.web.context import current_store, request_json

blueprint = Blueprint("what_if", __name__)

_PLAYOUTS = {"playouts?": number(FEWEST_PLAYOUTS, MOST_PLAYOUTS)}


@blueprint.post("/api/games/<game_id>/what-if")
@member
@api(
    "Compare a move with the other legal ones",
    jobs.JOB,
    status=202,
    body={"action": int, **_PLAYOUTS},
)
def start_what_if(game_id: str) -> Response:
    """For full logs. `action` counts from 1; if chance made it, the choice before it is taken.

    The job's result is what `tortuga analyse --what-if N --json` prints.
    """
    stored, playouts = current_store().game(game_id), _whole("playouts", PLAYOUTS)
    check_playouts(playouts)
    game = stored.replay()
    action = decision_at(game, _whole("action", None)).number
    key = ("what-if", stored.id, action, playouts)
    work = partial(what_if, game, action, playouts)
    return jobs.accepted(_done(key) or start(say("Playing each move out"), work, key))


@blueprint.post("/api/games/<game_id>/review")
@member
@api("Find each player's costliest decisions", jobs.JOB, status=202, body=_PLAYOUTS)
def start_review(game_id: str) -> Response:
    """For full logs. The job's result is what `tortuga analyse --review --json` prints."""
    stored, playouts = current_store().game(game_id), _whole("playouts", PLAYOUTS)
    check_playouts(playouts)
    game, key = stored.replay(), ("review", stored.id, playouts)
    decisions(game)  # a table log is refused now, not after a wait in the queue
    work = partial(review, game, playouts)
    return jobs.accepted(_done(key) or start(say("Reviewing the game"), work, key))


@blueprint.get("/analysis/results/<job_id>")
@reader
def result_part(job_id: str) -> str:
    job = jobs.get(job_id)
    for kind, template in (("what-if", "analysis/moves.html"), ("review", "analysis/review.html")):
        if job in jobs_of(kind) and job.status == "done":
            return render_template(template, found=job.result, wording=wording, gap=gap)
    raise NotFound("no-result", say("That job is not a finished what-if or review."))


@blueprint.app_template_global()
def choices_of(stored: StoredGame) -> list[tuple[int, str]]:
    """The action's number and the move of each choice, so that the page names what it compares."""
    game, players = stored.replay(), stored.log.header.players
    if not isinstance(game.engine, CardGame):
        return []
    return [
        (
            one.number,
            say("{player}: {move}", player=isolated(players[one.seat]), move=one.words[one.made]),
        )
        for one in decisions(game)
    ]


@blueprint.app_template_global()
def latest_job(kind: str, game_id: str) -> dict[str, object] | None:
    """So that a page that is loaded again finds its work, finished or still running.

    A game has one review, but a comparison is shown again only to whoever asked for it.
    """
    found = [
        job
        for job in jobs_of(kind, game_id)
        if job.status != "failed"
        and not job.cancelling
        and (kind == "review" or job.owner == asker())
    ]
    latest = max(reversed(found), key=lambda job: not job.ended.is_set(), default=None)
    return latest.to_json() | {"result": None} if latest else None


def _done(key: tuple[str | int, ...]) -> jobs.Job | None:
    """The same question has the same answer, so one that is still in the queue's memory serves."""
    return next(
        (job for job in jobs_of(str(key[0])) if (job.key, job.status) == (key, "done")), None
    )


def _whole(name: str, default: int | None) -> int:
    value = request_json().get(name, default)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise Refusal("bad-number", say('The body needs "{key}" as a whole number.', key=name))
    return value
