"""Playing through JSON. The page uses these routes too."""

from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, jsonify, request, url_for

from analyzer.analysis.play_on.alternatives import PLAYOUTS, alternatives, dealer_before
from analyzer.analysis.play_on.hints import hint
from analyzer.analysis.what_if.moves import check_playouts
from analyzer.problems import Refusal
from analyzer.service.play import sessions
from analyzer.service.play.playing import NotOffered, Practice
from analyzer.service.play.seating import Wish, seat_players
from analyzer.service.play.sessions import Session
from analyzer.words import say
from dashboards.analysis.background import start as start_job
from dashboards.api.openapi import api
from dashboards.auth.access import costly_work, member, require_owner, spend_work
from dashboards.jobs import starting as jobs
from dashboards.play.replies import Reply, position_of, recent_story, reply_to
from dashboards.play.screen import Onlooker, render_screen
from dashboards.web.context import current_limits, current_store, current_user, request_json
from dashboards.web.language import current_language

blueprint = Blueprint("play_api", __name__, url_prefix="/api")

_Body = TypeVar("_Body")
_SCREEN = {"screen": (bool, "Whether to add the page's HTML, as `screen` and `beats`.")}


class _Move(msgspec.Struct):
    choice: str


class _Turn(msgspec.Struct):
    turn: int
    playouts: int = PLAYOUTS


@blueprint.post("/play")
@member
@api("Start a practice game", Reply, status=201, body=Wish)
def start() -> Response:
    """Bots move until a person is to choose. With `from`, play goes on from a stored game.

    A table log's hands are dealt, and `invented` says what else had to be made up.
    """
    practice = begin(_body(Wish))
    response = jsonify(answer(practice))
    response.status_code = 201
    response.location = url_for(".position", play_id=practice.session.id)
    return response


@blueprint.get("/play/<play_id>")
@member
@api("A practice game's position and choices", Reply, query=_SCREEN)
def position(play_id: str) -> Response:
    return jsonify(answer(own_practice(play_id), screen=_wants_screen()))


@blueprint.post("/play/<play_id>")
@member
@api("Make a choice in a practice game", Reply, also={409: Reply}, query=_SCREEN, body=_Move)
def choose(play_id: str) -> tuple[Response, int]:
    """`choice` is the `id` of one of `choices`, or `undo`'s value. The answer comes once a person
    is to choose again; with several people, a choice of its own passes the device.

    Any other choice changes nothing, and gets 409 with `error` beside the present position.
    """
    practice = own_practice(play_id)
    onlooker = Onlooker(practice) if _wants_screen() else None
    try:
        practice.choose(str(request_json().get("choice")), current_limits(), costly_work)
    except NotOffered as refusal:
        reply = answer(own_practice(play_id), screen=_wants_screen())
        reply.error = {"code": refusal.code, "message": refusal.message}
        return jsonify(reply), 409
    return jsonify(answer(practice, screen=_wants_screen(), onlooker=onlooker)), 200


@blueprint.delete("/play/<play_id>")
@member
@api("Discard a practice game", {"id": str})
def discard(play_id: str) -> dict[str, Any]:
    """A game that was stored at its end stays stored."""
    sessions.discard(current_store(), own_session(play_id).id)
    return {"id": play_id}


@blueprint.post("/play/<play_id>/hint")
@member
@api("Ask what to do in a practice game", jobs.JOB, status=202)
def start_hint(play_id: str) -> Response:
    """Bots play on after each move, knowing only what the player knows. The job's result has
    `message`, and `moves` with the suggested one first."""
    practice = own_practice(play_id)
    session = practice.session
    if practice.passing or len(practice.choices) < 2:
        raise Refusal("nothing-to-choose", say("There is no choice to give a hint on just now."))
    work = partial(hint, practice.opening, session.actions)
    key = ("hint", session.id, session.revision)
    return jobs.accepted(start_job(say("Playing each move out"), work, key))


@blueprint.post("/games/<game_id>/alternatives")
@member
@api("Compare the sectors that a turn could have taken", jobs.JOB, status=202, body=_Turn)
def start_alternatives(game_id: str) -> Response:
    """For table logs: bots play on from dealt positions, so the answer rests on the pack.

    The job's result is what `tortuga analyse --alternatives N --json` prints.
    """
    stored, asked = current_store().game(game_id), _body(_Turn)
    check_playouts(asked.playouts)
    game = stored.replay()
    dealer_before(game, asked.turn)  # refused now, not after a wait in the queue
    work = partial(alternatives, game, asked.turn, asked.playouts)
    key = ("alternatives", stored.id, asked.turn, asked.playouts)
    return jobs.accepted(start_job(say("Playing each choice out"), work, key))


def begin(wish: Wish) -> Practice:
    spend_work()
    store, limits = current_store(), current_limits()
    session = seat_players(store, wish, current_user().name, limits, current_language().render)
    practice = Practice(store, session)
    practice.begin(limits, costly_work)
    return practice


def own_session(play_id: str) -> Session:
    session = sessions.load(current_store(), play_id)
    require_owner(session.by)
    return session


def own_practice(play_id: str) -> Practice:
    return Practice(current_store(), own_session(play_id))


def answer(practice: Practice, screen: bool = False, onlooker: Onlooker | None = None) -> Reply:
    shown, story = position_of(practice), recent_story(practice)
    reply = reply_to(practice, shown, story)
    if screen:
        reply.screen = render_screen(practice, reply, shown, story)
        reply.beats = onlooker.beats(shown) if onlooker else []
    return reply


def _wants_screen() -> bool:
    return request.args.get("screen", "").lower() in ("1", "true")


def _body(shape: type[_Body]) -> _Body:
    try:
        return msgspec.convert(request_json(), shape)
    except msgspec.ValidationError as error:
        message = say("The body is not what this route takes: {fault}.", fault=str(error))
        raise Refusal("bad-body", message) from None
