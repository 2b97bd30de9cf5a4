"""Signing a browser in and out."""

import re
import secrets
from datetime import timedelta

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from analyzer.words import say
from dashboards.api.openapi import api
from dashboards.auth.access import COOKIE, count_failed_signin, member, public, too_many_signins
from dashboards.auth.users import Role, User
from dashboards.web.context import current_site, current_user
from dashboards.web.guards import is_https

blueprint = Blueprint("account", __name__)

# Browsers read `//host` and `/\host` as another site, and drop tabs and line ends first.
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f\x7f]*")


@blueprint.app_template_global()
def new_attempt() -> str:
    """Names one showing of a form, by which a double tap or a reload is told from a new wish."""
    return secrets.token_hex(16)


@blueprint.get("/signin")
@public
def signin_page() -> str:
    return render_template("auth/signin.html", next=_next())


@blueprint.post("/signin")
@public
def signin() -> ResponseReturnValue:
    site = current_site()
    if not site.settings.needs_token:
        return redirect(_next(), 303)
    if wait := site.signin_rate.wait(request.remote_addr or ""):
        raise too_many_signins(wait)
    # People paste the whole link as readily as the token in it.
    secret = request.form.get("token", "").rpartition("#")[2].strip()
    other = site.tokens.holder(secret)
    if other and _would_displace(other) and not request.form.get("switch"):
        problem = say(
            "This link is for {other}, and you are signed in as {name}. Nothing was changed, so "
            "you can still pass the link on.",
            other=other.name,
            name=current_user().name,
        )
        # The form keeps the secret: one that came from a QR code cannot be pasted again.
        page = render_template(
            "auth/signin.html", next=_next(), problem=problem, other=other, secret=secret
        )
        return page, 409, {"Cache-Control": "no-store"}
    kept = site.tokens.sign_in(secret, request.form.get("attempt", ""))
    if kept is None:
        count_failed_signin(secret)
        problem = say(
            "That token is wrong or was revoked, or the invitation was used or has run out. "
            "Ask an admin for a new one."
        )
        return render_template("auth/signin.html", next=_next(), problem=problem), 401
    response = redirect(_next(), 303)
    response.set_cookie(
        COOKIE, kept, max_age=timedelta(days=400), secure=is_https(), httponly=True, samesite="Lax"
    )
    return response


@blueprint.post("/signout")
@public
def signout() -> ResponseReturnValue:
    last = current_site().tokens.is_last_admins(request.cookies.get(COOKIE, ""))
    if last and not request.form.get("sure"):
        return render_template("auth/account.html", last_admin=True), 409
    response = redirect("/signin", 303)
    response.delete_cookie(COOKIE, secure=is_https(), httponly=True, samesite="Lax")
    return response


@blueprint.get("/account")
@member
def account() -> str:
    return render_template("auth/account.html")


@blueprint.get("/api/me")
@member
@api("Say whose token this is", {"name": str, "role": Role})
def me() -> dict[str, str]:
    user = current_user()
    return {"name": user.name, "role": user.role}


def _would_displace(other: User) -> bool:
    user = current_user()
    return user.is_member and (other.name != user.name or (user.is_admin and not other.is_admin))


def _next() -> str:
    wanted = request.values.get("next", "")
    return wanted if _OWN_PATH.fullmatch(wanted) else "/"
