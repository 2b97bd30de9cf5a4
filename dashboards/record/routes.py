"""Recording at the table: the set-up, the recorder, and the form for a result alone."""

from io import BytesIO
from itertools import chain
from typing import Any, Final

import msgspec
from flask import (
    Blueprint,
    Response,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue

from analyzer.formats import write_text
from analyzer.game.map import map_of
from analyzer.problems import Refusal
from analyzer.service.recording import doubts, drafts, finishing, groups, live_links
from analyzer.service.recording.draft import Draft
from analyzer.service.recording.tap import Tap
from analyzer.service.recording.taps import change_set_up, take
from analyzer.service.report import GameReport
from analyzer.stats.league.records import records_broken
from analyzer.words import say
from dashboards.auth.access import member, public, require_owner
from dashboards.board import board_svg
from dashboards.record import table_forms
from dashboards.record.form_pages import as_last_time, result_page, set_up_page, to_ask
from dashboards.record.screen import render_screen
from dashboards.upload.outcome import flash_warnings
from dashboards.web.context import (
    current_limits,
    current_store,
    current_user,
    request_int,
    request_json,
)
from dashboards.web.refusals import Denied

blueprint = Blueprint("record", __name__, url_prefix="/record")

TAPS_AT_ONCE: Final = 200


class _Sync(msgspec.Struct):
    """`revision` is that of the screen which the phone shows."""

    taps: list[Any] = []
    revision: int = -1
    turn: int | None = None


@blueprint.errorhandler(drafts.Finished)
def _go_to_the_game(finished: drafts.Finished) -> ResponseReturnValue:
    game = url_for("replay.game", game_id=finished.game)
    return {"finished": game} if request.endpoint == "record.taps" else redirect(game, 303)


@blueprint.get("")
@member
def index() -> str:
    return set_up_page(**as_last_time())


@blueprint.post("")
@member
def start() -> ResponseReturnValue:
    try:
        header = groups.checked(table_forms.set_up_from(request.form), current_limits())
    except Refusal as refusal:
        return set_up_page(request.form, problem=refusal.message), 422
    if asked := to_ask(doubts.about_the_map(header, current_store().default_pack())):
        return set_up_page(request.form, doubts=asked)
    draft = drafts.start(current_store(), header, current_user().name)
    return redirect(url_for(".play", draft_id=draft.id), 303)


@blueprint.get("/map")
@member
def preview() -> str:
    return board_svg(map_of(*table_forms.map_from(request.args)))


@blueprint.get("/worker.js")
@public
def worker() -> Response:
    """Served from here, because a worker may serve only the pages beside it."""
    return current_app.send_static_file("record/worker.js")


@blueprint.get("/result")
@member
def result() -> str:
    return result_page(**as_last_time())


@blueprint.post("/result")
@member
def store_result() -> ResponseReturnValue:
    store, by = current_store(), current_user().name
    try:
        header, midway, final = table_forms.result_from(request.form)
        groups.check_players(header.players)
        pack = store.default_pack()
        scores = [doubts.about_the_scores(header, sheet, pack) for sheet in (final, midway)]
        if asked := to_ask(chain(*scores, doubts.about_the_map(header, pack))):
            return result_page(request.form, doubts=asked)
        entry = finishing.store_result(store, header, midway, final, by, current_limits())
    except Refusal as refusal:
        return result_page(request.form, problem=refusal.message), 422
    return _open_game(entry)


@blueprint.get("/<draft_id>")
@member
def play(draft_id: str) -> ResponseReturnValue:
    draft = drafts.load(current_store(), draft_id)
    if not current_user().may_change(draft.by):
        if link := live_links.of_draft(current_store(), draft.id):
            return redirect(url_for("live.watch", key=link.key))
        message = say(
            "{name} is recording this game. To watch it, ask them to tap Share live.", name=draft.by
        )
        raise Denied(403, "not-yours", message)
    turn = request_int("turn", 0) or None
    if turn and turn >= draft.log().turn_count:
        return redirect(url_for(".play", draft_id=draft.id))
    screen = render_screen(current_store(), draft, turn)
    return render_template("record/play.html", draft=draft, turn=turn, screen=screen)


@blueprint.post("/<draft_id>/taps")
@member
def taps(draft_id: str) -> dict[str, object]:
    """Takes the taps that are new, and answers with the screen if it has changed."""
    store = current_store()
    sync, sent, notices = _read_taps()
    with drafts.held(store, draft_id) as draft:
        known = set(_own(draft).taps)
        new = [tap for tap in sent if tap.id not in known]
        elsewhere = len(new) == len(sent) > 0 and sync.revision != draft.revision
        refused, remarks = take(draft, new, store.default_pack(), current_limits())
        if new:
            drafts.save(store, draft)
    notices += remarks
    for tap, why in refused:
        what = (tap.card or tap.text)[:80]
        notices.append(
            say("Not recorded ({what}): {why}", what=what, why=why)
            if what
            else say("Not recorded: {why}", why=why)
        )
    if elsewhere and not remarks and len(refused) < len(new):
        notices.append(say("This game was also changed elsewhere meanwhile. Check the last turns."))
    turn = sync.turn and min(max(1, sync.turn), draft.log().turn_count)
    return {
        "revision": draft.revision,
        "html": render_screen(store, draft, turn or None)
        if sync.revision != draft.revision
        else "",
        "notices": notices,
        "typed": "; ".join(tap.text for tap, _ in refused if tap.do in ("act", "rewrite")),
    }


@blueprint.get("/<draft_id>/set-up")
@member
def set_up(draft_id: str) -> str:
    draft = _own(drafts.load(current_store(), draft_id))
    return set_up_page(table_forms.filled_in(draft.header), draft)


@blueprint.post("/<draft_id>/set-up")
@member
def save_set_up(draft_id: str) -> ResponseReturnValue:
    store = current_store()
    with drafts.held(store, draft_id) as draft:
        _own(draft)
        try:
            header = groups.checked(table_forms.set_up_from(request.form), current_limits())
            change_set_up(draft, header, store.default_pack())
        except Refusal as refusal:
            return set_up_page(request.form, draft, problem=refusal.message), 422
        drafts.save(store, draft)
    return redirect(url_for(".play", draft_id=draft.id), 303)


@blueprint.get("/<draft_id>/log.txt")
@member
def as_text(draft_id: str) -> Response:
    store = current_store()
    text = write_text(finishing.so_far(_own(drafts.load(store, draft_id)), store.default_pack()))
    name = "tortuga-unfinished.txt"
    return send_file(BytesIO(text.encode()), "text/plain", as_attachment=True, download_name=name)


@blueprint.post("/<draft_id>/finish")
@member
def finish(draft_id: str) -> ResponseReturnValue:
    store = current_store()
    with drafts.held(store, draft_id) as draft:
        seats = range(len(_own(draft).header.players))
        if request.form.get("revision") != str(draft.revision):
            # The form holds the scores of an older screen. The page opens it again, with the new.
            return redirect(url_for(".play", draft_id=draft.id, _anchor="finish-again"), 303)
        try:
            final = table_forms.scores_from(request.form.getlist("score")[: len(seats)])
            winners = table_forms.winners_from(request.form, seats)
            entry = finishing.finish(store, draft, final, winners, current_limits())
        except Refusal as refusal:
            flash(refusal.message, "error")
            return redirect(url_for(".play", draft_id=draft.id), 303)
    return _open_game(entry)


@blueprint.post("/<draft_id>/discard")
@member
def discard(draft_id: str) -> ResponseReturnValue:
    with drafts.held(current_store(), draft_id) as draft:
        drafts.discard(current_store(), _own(draft))
        live_links.withdraw(current_store(), draft.id)
    flash(say("The recording was discarded."), "success")
    return redirect(url_for(".index"), 303)


def _own(draft: Draft) -> Draft:
    require_owner(draft.by)
    return draft


def _read_taps() -> tuple[_Sync, list[Tap], list[str]]:
    """A tap that cannot be read is reported by itself, so that it never holds up the rest."""
    try:
        sync = msgspec.convert(request_json(), _Sync)
    except msgspec.ValidationError as error:
        raise Refusal(
            "bad-taps", say("These are not the recorder's taps: {why}.", why=str(error))
        ) from None
    if len(sync.taps) > TAPS_AT_ONCE:
        raise Refusal(
            "too-many-taps", say("Send {most} taps at a time at most.", most=TAPS_AT_ONCE)
        )
    sent, notices = [], list[str]()
    for tap in sync.taps:
        try:
            sent.append(msgspec.convert(tap, Tap))
        except msgspec.ValidationError as error:
            notices.append(say("A tap was not recorded: {why}.", why=str(error)))
    return sync, sent, notices


def _open_game(entry: GameReport) -> ResponseReturnValue:
    if entry.status == "duplicate":
        flash(
            say(
                "The very same game is stored already, and this is it. To add a second one like "
                "it, upload it with a `ref` line."
            ),
            "warning",
        )
    elif entry.may_replace:
        flash(
            say(
                "Stored. Another game has the same date and players. If this one corrects it, "
                "History offers to replace it."
            ),
            "warning",
        )
    else:
        flash(say("The game is stored."), "success")
    if any(problem.code == "new-comments" for problem in entry.problems):
        flash(say("The title and place of this copy were not kept. Edit can add them."), "warning")
    flash_warnings(entry, "one-person-twice")
    if entry.id and entry.status == "stored":
        for record in records_broken(current_store(), [entry.id]).get(entry.id, ()):
            flash(record.text, "success")
    return redirect(url_for("replay.game", game_id=entry.id), 303)
