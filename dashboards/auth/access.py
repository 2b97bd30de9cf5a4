"""Who may use a route. Every route states one rule; a route that states none is never served.

| Rule     | No token asked | `--auth`       | `--private`    |
|----------|----------------|----------------|----------------|
| `public` | anyone         | anyone         | anyone         |
| `reader` | anyone         | anyone         | member, admin  |
| `member` | anyone         | member, admin  | member, admin  |
| `admin`  | anyone         | admin          | admin          |
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal, TypeVar

from flask import Request, current_app, g, request

from analyzer.words import say
from dashboards.auth.users import LOCAL, NOBODY, User
from dashboards.live.keys import key_opens_request
from dashboards.web.context import current_settings, current_site, current_user
from dashboards.web.refusals import Denied, TryLater

Rule = Literal["public", "reader", "member", "admin"]
View = TypeVar("View", bound=Callable[..., object])

COOKIE = "tortuga_token"


def _stating(rule: Rule, view: View) -> View:
    vars(view)["access_rule"] = rule
    return view


def public(view: View) -> View:
    """Open even on a private server, so it must show nothing from the store."""
    return _stating("public", view)


def reader(view: View) -> View:
    return _stating("reader", view)


def member(view: View) -> View:
    return _stating("member", view)


def admin(view: View) -> View:
    return _stating("admin", view)


def costly(view: View) -> View:
    """Beside a rule: the whole request is `costly_work`."""
    vars(view)["costly"] = True
    return view


def rule_of(endpoint: str, view: Callable[..., object]) -> Rule | None:
    return "public" if endpoint == "static" else getattr(view, "access_rule", None)


def require_owner(by: str) -> None:
    """Refuses unless the user is an admin, or the member who made this: pass `game.by`."""
    user = current_user()
    if not user.may_change(by):
        message = say("Only an admin may change this.")
        if by and by != LOCAL.name:
            message = say("Only {name}, who added this, or an admin may change it.", name=by)
        raise Denied(403, "not-yours", message)


def asker() -> str:
    """Whose share of the server a request uses: the member's, or else its address's."""
    return current_user().name or f"visitor at {request.remote_addr}"


def spend_work() -> None:
    """Counts one piece of costly work, once a request. A lone local user has no rate."""
    site = current_site()
    if not site.settings.needs_token or g.get("work_spent"):
        return
    g.work_spent = True
    if wait := site.work_rate.spend(asker()):
        raise TryLater(
            "too-many-requests",
            say(
                "One user's uploads, queries and jobs are limited to {per_minute} a minute "
                "(TORTUGA_WORK_RATE). Wait a little, then try again.",
                per_minute=site.work_rate.per_minute,
            ),
            wait,
        )


@contextmanager
def costly_work() -> Iterator[None]:
    """Work that can take seconds: it counts against the user's rate and waits for its turn."""
    site = current_site()
    spend_work()
    with site.turns.take(asker() if site.settings.needs_token else object()):
        yield


def count_failed_signin(secret: str) -> None:
    """One stale token sent again and again is not guessing, so each counts once."""
    if wait := current_site().signin_rate.spend(request.remote_addr or "", hash(secret)):
        raise too_many_signins(wait)


def too_many_signins(wait: float) -> TryLater:
    return TryLater(
        "too-many-signins",
        say(
            "This address has reached the limit on wrong tokens, {signin_rate} a minute "
            "(TORTUGA_SIGNIN_RATE). Wait a minute, then try again.",
            signin_rate=current_settings().signin_rate,
        ),
        wait,
    )


def admit() -> None:
    """Before each request: finds who is asking, and applies the route's rule."""
    if request.endpoint == "static":
        return
    secret = secret_of(request)
    g.user = user = _user(secret)
    if request.endpoint is None:
        return
    view = current_app.view_functions[request.endpoint]
    rule = rule_of(request.endpoint, view)
    if rule is None:
        raise RuntimeError(f"{request.endpoint} states no rule from dashboards.auth.access.")
    is_open = rule == "public" or (rule == "reader" and not current_settings().private)
    if not is_open and not user.is_member and not key_opens_request():
        raise _unknown(secret)
    if rule == "admin" and not user.is_admin:
        raise Denied(
            403,
            "admins-only",
            say("This needs an admin's token, and {name} is a member.", name=user.name),
        )
    if getattr(view, "costly", False):
        g.held = ExitStack()
        g.held.enter_context(costly_work())


def release(_error: BaseException | None) -> None:
    """After each request: hands a costly request's turn to the next."""
    if held := g.pop("held", None):
        held.close()


def secret_of(asking: Request) -> str:
    scheme, _, value = asking.headers.get("Authorization", "").strip().partition(" ")
    return value.strip() if scheme.lower() == "bearer" else asking.cookies.get(COOKIE, "")


def _user(secret: str) -> User:
    site = current_site()
    if not site.settings.needs_token:
        return LOCAL
    return (secret and site.tokens.user(secret)) or NOBODY


def _unknown(secret: str) -> Denied:
    if secret:
        count_failed_signin(secret)
        return Denied(
            401,
            "wrong-token",
            say("That token is wrong or was revoked. Ask an admin for a new one."),
        )
    return Denied(
        401,
        "token-needed",
        say(
            "This needs a token. Sign in at /signin, or send `Authorization: Bearer "
            "TOKEN`. An admin makes tokens with `tortuga token make NAME`."
        ),
    )
