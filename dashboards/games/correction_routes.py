"""Putting a stored game right: editing it, its history, retracting it, and purging it."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.formats import crib, pieces_of_bytes
from analyzer.problems import Refusal
from analyzer.service.revisions import changes_of, editable_text, revision_text
from analyzer.store import StoredGame, prepare
from analyzer.store.corrections import Conflict
from analyzer.words import say
from dashboards.auth.access import admin, costly, costly_work, member, reader, require_owner
from dashboards.games.replacing import replace_own
from dashboards.upload.marking import one_line_end, repaired
from dashboards.upload.outcome import TYPED, flash_warnings, outcome_of
from dashboards.web.context import current_limits, current_store, current_user
from dashboards.web.errors import status_of

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.context_processor
def _for_the_notations_guide() -> dict[str, object]:
    return {"crib": crib}


@blueprint.get("/edit")
@member
def edit(game_id: str) -> ResponseReturnValue:
    game = _own(game_id)
    if game.replaced_by:
        return redirect(url_for(".edit", game_id=game.replaced_by))
    earlier = request.args.get("from")
    text = revision_text(current_store(), game, earlier) if earlier else editable_text(game)
    return render_template("games/edit.html", game=game, text=text, opened=game.revision)


@blueprint.post("/edit")
@member
def save(game_id: str) -> ResponseReturnValue:
    game, text = _own(game_id), one_line_end(request.form.get("text", ""))
    storing = request.form.get("do") == "store"
    opened = request.form.get("opened", game.revision, type=int)
    editor = partial(render_template, "games/edit.html", game=game, opened=opened)
    try:
        if fix := request.form.get("fix"):
            text = repaired(text, fix)
        with costly_work():
            pieces = pieces_of_bytes(text.encode(), TYPED, current_limits())
            entry = replace_own(game.id, pieces, dry_run=not storing, revision=opened)
    except Conflict:
        problem = say(
            "This game was changed while you edited it, so nothing is saved yet. Look at the "
            "history in another tab. Saving again puts this text in place of that change."
        )
        latest = current_store().game(current_store().game(game.id).replaced_by or game.id)
        return editor(text=text, problem=problem, game=latest, opened=latest.revision), 409
    except Refusal as refusal:
        return editor(text=text, problem=refusal.message), status_of(refusal)
    if entry.status in ("stored", "duplicate"):
        kept = say("The correction is stored. The earlier version is in the history.")
        flash(kept if entry.status == "stored" else say("Nothing had changed."), "success")
        flash_warnings(entry, "joins-games", "one-person-twice")
        return redirect(url_for("replay.game", game_id=entry.id), 303)
    return editor(text=text, outcome=outcome_of([entry]))


@blueprint.get("/history")
@reader
def history(game_id: str) -> ResponseReturnValue:
    store = current_store()
    game = store.game(game_id)
    if game.replaced_by:
        return redirect(url_for(".history", game_id=game.replaced_by))
    (same_day,) = store.same_day_games([game.log]) if game.standing == "live" else [[]]
    changes = changes_of(store, game)
    earlier = map(store.game, dict.fromkeys(change.record.id for change in changes))
    return render_template(
        "games/history.html",
        game=game,
        changes=changes,
        replaced=[one for one in earlier if one.replaced_by == game.id],
        others=[store.game(other) for other in same_day if other != game.id],
    )


@blueprint.post("/join")
@member
def join(game_id: str) -> ResponseReturnValue:
    """This game was a correction of another stored one, and takes its place."""
    game = current_store().game(game_id)
    other = _own(request.form.get("replaces", ""))
    require_owner(game.by)
    current_store().add(
        prepare([(game.replay(), game.source)]), current_user().name, replaces=other.id
    )
    flash(say("The other game now leads to this one, and is no longer counted."), "success")
    return redirect(url_for(".history", game_id=game.id), 303)


@blueprint.post("/separate")
@member
def separate(game_id: str) -> ResponseReturnValue:
    current_store().separate(_own(game_id).id, current_user().name)
    flash(say("This game is listed and counted again, beside the one that replaced it."), "success")
    return redirect(url_for("replay.game", game_id=game_id), 303)


@blueprint.post("/retract")
@member
def retract(game_id: str) -> ResponseReturnValue:
    current_store().retract(_own(game_id).id, current_user().name)
    flash(
        say("The game is hidden from the list and the statistics. It can be restored."), "success"
    )
    return redirect(url_for(".history", game_id=game_id), 303)


@blueprint.post("/restore")
@member
def restore(game_id: str) -> ResponseReturnValue:
    current_store().restore(_own(game_id).id, current_user().name)
    flash(say("The game is listed and counted again."), "success")
    return redirect(url_for("replay.game", game_id=game_id), 303)


@blueprint.post("/purge")
@admin
@costly
def purge(game_id: str) -> ResponseReturnValue:
    game = current_store().game(game_id)
    if request.form.get("confirm") != game.id:
        raise Refusal("not-confirmed", say("Nothing was erased. Tick the box to confirm a purge."))
    current_store().purge(game.id, current_user().name)
    flash(
        say("The game and its earlier versions are erased. Older backups still hold them."),
        "success",
    )
    return redirect(url_for("games.games"), 303)


def _own(game_id: str) -> StoredGame:
    game = current_store().game(game_id)
    require_owner(game.by)
    return game
