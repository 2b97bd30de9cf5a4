"""Sharing a recording, and watching it."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.problems import NotFound
from analyzer.service.recording import drafts, live_links
from analyzer.words import say
from dashboards.auth.access import member, public, require_owner
from dashboards.live.keys import to_the_replay
from dashboards.live.scene import Scene, scene_of
from dashboards.web.context import current_store
from dashboards.web.guards import public_url
from dashboards.web.settings import is_loopback

blueprint = Blueprint("live", __name__)

_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


@blueprint.get("/live/<key>")
@public
def watch(key: str) -> ResponseReturnValue:
    """Public, since the key is what admits."""
    try:
        return render_template("live/watch.html", key=key, scene=_scene(key)), _PRIVATE
    except drafts.Finished:
        link = live_links.of_key(current_store(), key)
        if link and (game := live_links.game_of(current_store(), link)):
            return to_the_replay(game.id, key)
    except NotFound:
        pass
    return render_template("live/watch.html", key=key, scene=None), 404, _PRIVATE


@blueprint.get("/live/<key>/scene")
@public
def scene(key: str) -> ResponseReturnValue:
    """Viewers ask every two seconds. A held connection would take one of the few threads each."""
    try:
        found = _scene(key)
    except drafts.Finished:
        return {"finished": True}
    return {} if found.tag == request.args.get("seen") else {"tag": found.tag, "html": found.html}


def _scene(key: str) -> Scene:
    link = live_links.of_key(current_store(), key)
    if link is None:
        raise NotFound("no-such-link", say("This link was withdrawn, or is not whole."))
    return scene_of(current_store(), link.draft)


@blueprint.get("/record/<draft_id>/live")
@member
def sharing(draft_id: str) -> ResponseReturnValue:
    store = current_store()
    require_owner(drafts.load(store, draft_id).by)
    shown: dict[str, object] = {}
    if link := live_links.of_draft(store, draft_id):
        address = public_url() + url_for(".watch", key=link.key).removeprefix(request.script_root)
        shown = {
            "address": address,
            "code": segno.make_qr(address, error="m").svg_data_uri(scale=6, light="white"),
            "only_here": is_loopback(urlsplit(address).hostname or ""),
        }
    return render_template("live/sharing.html", draft_id=draft_id, **shown), _PRIVATE


@blueprint.post("/record/<draft_id>/live")
@member
def share(draft_id: str) -> ResponseReturnValue:
    with drafts.held(current_store(), draft_id) as draft:
        require_owner(draft.by)
        live_links.share(current_store(), draft)
    return redirect(url_for(".sharing", draft_id=draft_id), 303)


@blueprint.post("/record/<draft_id>/live/withdraw")
@member
def withdraw(draft_id: str) -> ResponseReturnValue:
    """Also after the game is stored."""
    if link := live_links.of_draft(current_store(), draft_id):
        require_owner(link.by)
        live_links.withdraw(current_store(), draft_id)
    flash(say("The live link is withdrawn, and opens nothing now."), "success")
    return redirect(url_for(".sharing", draft_id=draft_id), 303)


@blueprint.errorhandler(drafts.Finished)
def _nothing_to_share(_finished: drafts.Finished) -> ResponseReturnValue:
    return redirect(url_for("record.index"), 303)
