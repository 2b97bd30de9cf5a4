"""The pages of practice games: who plays, and the game itself. Both work without scripts."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from analyzer.analysis.play_on.alternatives import Alternatives, choice_words
from analyzer.analysis.play_on.hints import Hint
from analyzer.analysis.play_on.table import PERSON
from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.story.timeline import Timeline
from analyzer.problems import NotFound, Refusal
from analyzer.service.play import sessions
from analyzer.service.play.playing import NotOffered
from analyzer.service.play.seating import USUAL_SECTORS, Place, Seat, Wish
from analyzer.service.recording.groups import known_players
from analyzer.words import say
from dashboards.auth.access import costly_work, member, require_owner
from dashboards.jobs import starting as jobs
from dashboards.play.api_routes import answer, begin, own_practice, own_session
from dashboards.web.context import (
    current_limits,
    current_settings,
    current_store,
    current_user,
    request_int,
)
from dashboards.web.errors import status_of

blueprint = Blueprint("play", __name__, url_prefix="/play")


@blueprint.get("")
@member
def index() -> str:
    return _seating_page(None)


@blueprint.post("")
@member
def start() -> ResponseReturnValue:
    form = request.form
    kinds = [(seat, form.get(f"seat{seat}", "")) for seat in range(MAX_PLAYERS)]
    players = [
        Seat(name=form.get(f"name{seat}", "")) if kind == PERSON else Seat(bot=kind)
        for seat, kind in kinds
        if kind
    ]
    wish = Wish(
        players,
        place=_place(),
        pack=form.get("pack", ""),
        sectors=tuple(form.getlist("sector")),
        variant="great hunt" if form.get("great_hunt") else "standard",
    )
    try:
        practice = begin(wish)
    except Refusal as refusal:
        return _seating_page(form, refusal.message), status_of(refusal)
    return redirect(url_for(".game", play_id=practice.session.id), 303)


@blueprint.get("/<play_id>")
@member
def game(play_id: str) -> str:
    practice = own_practice(play_id)
    screen = Markup(answer(practice, screen=True).screen)
    return render_template("play/game.html", practice=practice, screen=screen)


@blueprint.post("/<play_id>")
@member
def choose(play_id: str) -> ResponseReturnValue:
    try:
        own_practice(play_id).choose(request.form.get("choice", ""), current_limits(), costly_work)
    except NotOffered as refusal:
        flash(refusal.message, "warning")
    return redirect(url_for(".game", play_id=play_id), 303)


@blueprint.post("/<play_id>/discard")
@member
def discard(play_id: str) -> ResponseReturnValue:
    sessions.discard(current_store(), own_session(play_id).id)
    flash(say("The practice game was discarded."), "success")
    return redirect(url_for(".index"), 303)


@blueprint.get("/answers/<job_id>")
@member
def job_part(job_id: str) -> str:
    """A finished hint, or a turn's alternatives."""
    job = jobs.get(job_id)
    if isinstance(job.result, Hint):
        require_owner(job.owner)
        return render_template("play/hint.html", hint=job.result)
    if isinstance(job.result, Alternatives):
        return render_template("play/alternatives.html", found=job.result, words=choice_words)
    raise NotFound("no-result", say("That job is not a finished hint or comparison."))


def _place() -> Place | None:
    if not (game_id := request.args.get("game")):
        return None
    return Place(game_id, request_int("turn", 0), request_int("action", 0) or None)


def _seating_page(form: Mapping[str, str] | None, problem: str = "") -> str:
    store, user, place = current_store(), current_user(), _place()
    open_games = sessions.open_games(store, user.name)
    people = known_players(store)
    usual = {"seat0": PERSON, "name0": _own_name(open_games), "seat1": "middling"}
    stored = None if place is None else store.game(place.game)
    if stored is not None and place is not None:
        timeline, names = Timeline(stored.replay()), stored.log.header.players
        step = timeline.step_of(place.turn, place.action)
        if step == timeline.last:
            # Nothing is left to play at the end, so the last turn is played again.
            place = Place(place.game, max(0, timeline.turns - 1))
            step = timeline.ends[place.turn]
        turn = min(timeline.turn_of(step + 1), timeline.turns)
        mover = max(0, stored.log.turns[turn].seat)
        usual = {f"name{seat}": name for seat, name in enumerate(names)}
        usual |= {f"seat{seat}": "middling" for seat in range(len(names))}
        usual[f"seat{mover}"] = PERSON
    pack = stored.pack if stored else store.default_pack()
    return render_template(
        "play/index.html",
        form=usual if form is None else form,
        problem=problem,
        place=place,
        stored=stored,
        seats=len(stored.log.header.players) if stored else MAX_PLAYERS,
        people=people,
        packs=store.packs(),
        pack=pack,
        sectors=SPECIAL_SECTORS,
        chosen_sectors=USUAL_SECTORS if form is None else request.form.getlist("sector"),
        open_games=open_games,
        days_kept=sessions.DAYS_KEPT,
    )


def _own_name(open_games: list[sessions.Session]) -> str:
    for header in [one.header for one in open_games]:
        return header.players[header.bots.index(PERSON)]
    return current_user().name if current_settings().needs_token else ""
