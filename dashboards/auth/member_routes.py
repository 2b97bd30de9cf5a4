"""The admin's page: invitations by QR code, tokens, and revoking them."""

from datetime import timedelta
from urllib.parse import urlsplit

import segno
from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from analyzer.problems import Refusal
from dashboards.auth.access import admin
from dashboards.auth.tokens import INVITATION, STATUSES, signin_link
from dashboards.web.context import current_limits, current_site, current_user
from dashboards.web.errors import status_of
from dashboards.web.guards import public_url
from dashboards.web.language import current_language
from dashboards.web.settings import is_loopback

blueprint = Blueprint("members", __name__)


@blueprint.get("/members")
@admin
def members() -> str:
    return _page()


@blueprint.post("/members")
@admin
def invite() -> ResponseReturnValue:
    try:
        token, secret = current_site().tokens.make(
            request.form.get("name", ""),
            "admin" if request.form.get("admin") else "member",
            current_user().name,
            current_limits(),
            None if request.form.get("kind") == "token" else INVITATION,
            request.form.get("attempt", ""),
        )
    except Refusal as refusal:
        return _page(problem=refusal.message), status_of(refusal)
    link = signin_link(public_url(), secret)
    page = _page(
        made=token,
        secret=secret,
        link=link,
        code=segno.make_qr(link, error="m").svg_data_uri(scale=6, light="white"),
        hours=INVITATION // timedelta(hours=1),
        only_here=is_loopback(urlsplit(link).hostname or ""),
    )
    return page, 201, {"Cache-Control": "no-store"}


@blueprint.post("/members/<token_id>/revoke")
@admin
def revoke(token_id: str) -> ResponseReturnValue:
    site = current_site()
    try:
        site.tokens.revoke(
            token_id,
            current_user().name,
            every_device=request.form.get("devices") == "all",
            keep_admin=site.settings.needs_token,
        )
    except Refusal as refusal:
        return _page(problem=refusal.message), status_of(refusal)
    return redirect("/members", 303)


def _page(**shown: object) -> str:
    by_name = current_language().sort_key
    tokens = sorted(current_site().tokens.all(), key=lambda token: by_name(token.name))
    members = {token.name: [one for one in tokens if one.name == token.name] for token in tokens}
    return render_template("auth/members.html", members=members, statuses=STATUSES, **shown)
